"""A real JupyterHub on loopback, installed by docs/hub/install.sh, with system accounts made for the run."""

import json
import os
import pwd
import secrets
import shutil
import sys
import tempfile
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import websocket

from support.grading import ROOT
from support.installing import (
    LOCK,
    PATIENCE,
    background,
    clean_variables,
    free_ports,
    local_client,
    run,
    uv,
    wait_for,
)

ROLES = ("teach", "one", "two")


class Account:
    """One person at the hub. All that it does goes through the proxy, to the server that the hub spawned."""

    def __init__(self, name, home):
        self.name, self.home, self.password = name, home, secrets.token_hex(16)
        self.client, self._kernel = local_client(), None

    def log_in(self, hub_url):
        self.hub_url, self.url = hub_url, f"{hub_url}/user/{self.name}"
        login = {"auth": {"username": self.name, "password": self.password}}
        reply = self.client.post(f"{hub_url}/hub/api/users/{self.name}/tokens", json=login, timeout=PATIENCE)
        assert reply.ok, reply.text
        self.client.headers["Authorization"] = f"token {reply.json()['token']}"

    def at_hub(self, method, path=""):
        return self.client.request(
            method, f"{self.hub_url}/hub/api/users/{self.name}{path}", timeout=PATIENCE
        )

    def ask(self, method, path, **options):
        reply = self.client.request(method, f"{self.url}/{path}", timeout=PATIENCE, **options)
        assert reply.ok, f"{path}: {reply.status_code} {reply.text[:2000]}"
        return reply.json()

    def press(self, path, **options):
        """What a button of nbgrader's sends."""
        reply = self.ask("POST", path, **options)
        assert reply["success"], reply
        return reply

    def python(self, code):
        """Run this in the account's kernel. Returns what it printed, and then the name of any error."""
        self._kernel = self._kernel or self.ask("POST", "api/kernels")["id"]
        address = f"{self.url.replace('http', 'ws', 1)}/api/kernels/{self._kernel}/channels"
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": "execute_request",
            "session": "test",
            "version": "5.3",
        }
        request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        login, printed = {"Authorization": self.client.headers["Authorization"]}, ""
        with closing(
            websocket.create_connection(address, PATIENCE, header=login, http_no_proxy=["*"])
        ) as line:
            line.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
            while True:
                reply = json.loads(line.recv())
                if reply["parent_header"].get("msg_id") == header["msg_id"] and reply["channel"] == "iopub":
                    printed += reply["content"].get("text", "") + reply["content"].get("ename", "")
                    if reply["content"].get("execution_state") == "idle":
                        return printed.strip()

    def terminal(self, line):
        """What a command prints, when it is found on the server's own PATH."""
        options = "shell=True, capture_output=True, text=True"
        code = f"import subprocess; done = subprocess.run({line!r}, {options})"
        status, _, printed = self.python(
            f"{code}; print(done.returncode, done.stdout + done.stderr * bool(done.returncode))"
        ).partition(" ")
        assert status == "0", printed
        return printed


@dataclass(frozen=True)
class Hub:
    folder: Path
    process: object
    log: Path
    instructor: Account
    students: tuple[Account, Account]


@contextmanager
def system_account(name, homes):
    """useradd fails on a name that exists, so the account that is removed is always the one made here."""
    account = Account(name, homes / name)
    run("useradd", "--create-home", "--home-dir", account.home, "--shell", "/bin/sh", name)
    try:
        # As many systems make them. Closing them is the configuration's job.
        account.home.chmod(0o755)
        run("chpasswd", input=f"{name}:{account.password}")
        yield account
    finally:
        account.client.close()
        run("userdel", "--force", name)
        with suppress(KeyError):
            raise AssertionError(f"{pwd.getpwnam(name).pw_name} is still there")


@contextmanager
def running_hub(private):
    """`private` is a folder that only root can read. The accounts live in another, which all can."""
    assert os.geteuid() == 0, "The hub test makes system accounts, so run it as root."
    with ExitStack() as stack:
        top = Path(tempfile.mkdtemp(prefix="hub-", dir="/tmp"))
        stack.callback(shutil.rmtree, top)
        top.chmod(0o755)
        tag, folder = secrets.token_hex(3), top / "blackjack"
        accounts = [stack.enter_context(system_account(f"sample-{role}-{tag}", top)) for role in ROLES]
        instructor, *students = accounts

        uv("build", "--wheel", "--python", sys.executable, "--out-dir", private, ROOT)
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        env = clean_variables(PATH=path, UV_CONSTRAINT=LOCK, UV_COMPILE_BYTECODE=0)
        run("sh", ROOT / "docs/hub/install.sh", folder, instructor.name, *private.glob("*.whl"), env=env)
        (folder / "hub/students.txt").write_text("".join(f"{student.name}\n" for student in students))
        # Bytecode for what the servers import costs far less than bytecode for everything.
        servers = "import jupyterhub.singleuser, jupyterlab.labapp, nbgrader.apps, ipykernel.kernelapp"
        for environment in ("instructor", "students"):
            run(folder / environment / "bin/python", "-c", servers, cwd=private, umask=0o022)

        public, inner, proxy = (f"http://127.0.0.1:{port}" for port in free_ports(3))
        command = [
            *(folder / "hub/bin/jupyterhub", "--config", folder / "hub/jupyterhub_config.py"),
            f"--JupyterHub.bind_url={public}",
            f"--JupyterHub.hub_bind_url={inner}",
            f"--ConfigurableHTTPProxy.api_url={proxy}",
        ]
        log = private / "hub.log"
        stack.callback(lambda: print(log.read_text(errors="replace")[-20_000:]))
        process = stack.enter_context(background(command, log, cwd=private, env={"PATH": "/usr/bin:/bin"}))
        wait_for(lambda: instructor.client.get(f"{public}/hub/api", timeout=PATIENCE), process, log)
        for account in accounts:
            account.log_in(public)
            assert account.at_hub("POST", "/server").ok
        for account in accounts:
            wait_for(lambda account=account: is_ready(account), process, log)
        yield Hub(folder, process, log, instructor, tuple(students))


def is_ready(account):
    server = account.at_hub("GET").json()["servers"].get("")
    assert server, f"The server of {account.name} stopped."
    return server["ready"]
