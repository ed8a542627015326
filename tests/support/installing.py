"""Clean environments, builds of the project, and a look at a running `blackjack lab`."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.grading import ROOT

BIN = "Scripts" if os.name == "nt" else "bin"
LOCK = ROOT / "requirements.lock"
PATIENCE = 300  # seconds; every wait is on a condition, so only a failure takes this long


def name_of(requirement):
    return canonicalize_name(Requirement(requirement).name)


def clean_variables(**more):
    """Without whatever could lead a Python back to the checkout, or make it compile afresh at every start."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))
    }
    # The Python that is here serves every test, so uv need not wait for another.
    kept["UV_PYTHON_DOWNLOADS"] = "never"
    return kept | {name: str(value) for name, value in more.items()}


def run(*command, cwd=None, status=0, env=None, **options):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env or clean_variables(),
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE,
        **options,
    )
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def uv(*args, **options):
    return run(sys.executable, "-m", "uv", *args, **options)


def new_environment(folder, *wanted, cwd=None):
    """Returns its folder of programs."""
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, "--constraint", LOCK, *wanted, cwd=cwd or folder)
    return folder / BIN


def snapshot(folder):
    """A git repository of the work tree as it is now, committed or not."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "--no-verify", "--message", "Snapshot")):
        run("git", *settings, *step, cwd=folder)
    return folder


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def local_client():
    client = requests.Session()
    client.trust_env = False
    return client


def wait_for(condition, process, log):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.ConnectionError, json.JSONDecodeError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise AssertionError(log.read_text(errors="replace"))


def family(process):
    with suppress(psutil.NoSuchProcess):
        return [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return []


def listening(processes):
    """The addresses on which these processes take TCP connections."""
    found = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found |= {line.laddr for line in process.net_connections("tcp") if line.status == "LISTEN"}
    return found


@contextmanager
def background(command, log, **options):
    with log.open("w") as output:
        process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        yield process
    finally:
        started = family(process)
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        for each in started:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def open_lab(programs, *args, cwd, home):
    """Run `blackjack lab`, require a token and loopback, and return the page that it opens on."""
    runtime, log = Path(home, f"runtime-{time.monotonic_ns()}"), Path(home, "lab.log")
    home.mkdir(exist_ok=True)
    env = clean_variables(HOME=home, USERPROFILE=home, JUPYTER_RUNTIME_DIR=runtime)
    command = [programs / "blackjack", "lab", *args, "--no-browser", "--port", *free_ports(1)]
    with background(command, log, cwd=cwd, env=env) as process, local_client() as client:
        server = wait_for(
            lambda: next((json.loads(path.read_text()) for path in runtime.glob("jpserver-*.json")), None),
            process,
            log,
        )

        def get(path, **options):
            return client.get(server["url"] + path, timeout=PATIENCE, **options)

        assert wait_for(lambda: get("api"), process, log).ok
        assert {address.ip for address in listening(family(process))} == {"127.0.0.1"}
        assert get("api/contents").status_code == 403
        client.headers["Authorization"] = f"token {server['token']}"
        page = get("")
        assert page.ok and "<title>JupyterLab</title>" in page.text
        opened = page.url.removeprefix(server["url"] + "lab/tree/").partition("?")[0]
        assert get(f"api/contents/{opened}").json()["type"] == "notebook"
        return opened


def trying(**attempts):
    """An answer to `card_value` that first runs each statement, and prints how that went."""
    lines = ["import socket"]
    for name, statement in attempts.items():
        lines += [
            f"try:\n    {statement}\n    print({name!r}, 'was allowed')",
            f"except PermissionError:\n    print({name!r}, 'was blocked')",
        ]
    return "\n".join([*lines, "def card_value(rank):\n    return 0"])
