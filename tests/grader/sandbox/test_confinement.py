"""Each layer by itself, and the canary. All is tried on files, processes and listeners that the test sets up."""

import ctypes
import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_grader.grading.scoring import fork_server_for, score_work
from blackjack_grader.intake.finding import recognise
from blackjack_grader.sandbox.confinement import audit_hook, linux, macos
from blackjack_grader.sandbox.confinement.layers import SYSTEM_LAYERS
from blackjack_grader.sandbox.confinement.policy import Policy, find_secrets
from blackjack_grader.sandbox.fork_server import ForkServer, NotConfined
from support import confined
from support.editing import FULL, scores
from support.grading import ADVISOR, ROOT, solved

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these name Linux's layers and its /proc")


def test_the_audit_hook_alone_refuses_all_that_is_forbidden(tmp_path):
    statements = confined.FORBIDDEN + confined.FORBIDDEN_ON_POSIX + confined.FORBIDDEN_BY_THE_HOOK
    assert confined.outcomes(tmp_path, statements, layers=[], hook=True) == dict.fromkeys(
        statements, "refused"
    )


def test_so_do_the_systems_layers_alone(tmp_path):
    statements = confined.FORBIDDEN + confined.FORBIDDEN_ON_POSIX
    # This one does nothing, which `outcomes` checks.
    ignored = ["os.chmod(secret, 0o444)"]
    met = confined.outcomes(tmp_path, statements + ignored, layers=list(SYSTEM_LAYERS), hook=False)
    assert met == dict.fromkeys(statements, "refused") | dict.fromkeys(ignored, "allowed")


@pytest.mark.slow
@pytest.mark.parametrize("layers", [[], list(SYSTEM_LAYERS)], ids=["the hook alone", "every layer"])
def test_honest_code_works(tmp_path, layers):
    met = confined.outcomes(tmp_path, confined.ALLOWED, layers=layers, hook=True)
    assert met == dict.fromkeys(confined.ALLOWED, "allowed")


@pytest.fixture
def start_workers_with(tmp_path, monkeypatch):
    """Has each new Python run some code first, to imitate a machine on which something is broken."""

    def use(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return use


NO_SECCOMP = ["using the network", "starting processes"]
NO_LANDLOCK = ["reading your files", "changing your files"]
BROKEN = {
    "nothing": ("", []),
    "seccomp is refused": ("import pyseccomp; pyseccomp.SyscallFilter.load = lambda self: 1 / 0", NO_SECCOMP),
    "seccomp kills": (
        "import os, pyseccomp; pyseccomp.SyscallFilter.load = lambda self: os._exit(9)",
        NO_SECCOMP,
    ),
    "Landlock is missing": ("import sys; sys.modules['landlock'] = None", NO_LANDLOCK),
    "Landlock allows nothing": (
        "import landlock; landlock.Ruleset.allow = lambda *a, **k: None",
        NO_LANDLOCK,
    ),
}


@pytest.mark.parametrize(("code", "gaps"), BROKEN.values(), ids=BROKEN)
def test_a_layer_that_fails_gives_way_to_the_others(start_workers_with, code, gaps):
    start_workers_with(code)
    with fork_server_for(ADVISOR, ROOT) as server:
        assert scores(score_work(recognise(solved(), ADVISOR), ADVISOR, server).exercises) == FULL
    assert server.gaps == gaps and len(server.layers) == len(SYSTEM_LAYERS) - bool(gaps)


@pytest.mark.parametrize("fork", [True, False])
def test_no_worker_starts_once_the_canary_gets_through(start_workers_with, tmp_path, fork):
    start_workers_with("import sys; sys.addaudithook = lambda hook: None")
    escapes = " and ".join([*NO_LANDLOCK, *NO_SECCOMP, "using ctypes"])
    with ForkServer([], [], fork=fork, system_layers=False) as server:
        for _ in range(2):
            with pytest.raises(NotConfined, match=escapes):
                server.spawn(tmp_path)


def test_landlock_leaves_out_a_secret_inside_a_library_folder(tmp_path):
    packages = tmp_path / "lib" / "python3.11" / "site-packages"
    for name in ("numpy", "blackjack_reference/__pycache__", "my-course"):
        (packages / name).mkdir(parents=True)
    (tmp_path / "lib" / "shortcut").symlink_to(packages)
    secrets = find_secrets([tmp_path / "lib"], [str(packages / "my-course")])
    assert list(linux.without([tmp_path / "lib"], secrets)) == [packages / "numpy"]


def nested_policy(top):
    """A course folder that holds the libraries, which hold the reference."""
    secrets = {top / "course", top / "course/lib/blackjack_reference"}
    return Policy(frozenset({top / "course/lib"}), frozenset(secrets), 0)


PARTS = [
    "..",
    ".",
    "course",
    "lib",
    "library",
    "scratch",
    "scratch2",
    "blackjack_reference",
    "Blackjack_Reference",
]


@given(st.sampled_from(["scratch", "course/lib"]), st.lists(st.sampled_from(PARTS), max_size=5))
def test_the_hook_judges_a_path_by_where_it_leads(start, parts):
    top = Path("/no/such/folder")
    guard = audit_hook._Guard(nested_policy(top))
    guard.keep_to(str(top / "scratch"))
    path = os.path.join(top, start, *parts)
    end = Path(os.path.normpath(path))
    assert guard.is_in_scratch(path) == end.is_relative_to(top / "scratch")
    assert guard._is_library(path) == (
        end.is_relative_to(top / "course/lib") and "blackjack_reference" not in str(end).lower()
    )


def test_seatbelt_gets_its_rules_in_order_and_its_paths_as_parameters(tmp_path, monkeypatch):
    calls, status = [], 0
    library = SimpleNamespace(sandbox_init_with_parameters=lambda *args: calls.append(args) or status)
    monkeypatch.setattr(ctypes, "CDLL", lambda name: library)
    top = tmp_path / 'a "quoted") née'
    apply = macos.seatbelt(nested_policy(top))
    apply(str(top / "scratch"))
    profile, (*words, last) = calls[0][0].decode(), calls[0][2]
    values = {name.decode(): os.fsdecode(path) for name, path in zip(words[::2], words[1::2], strict=True)}
    assert last is None and set(re.findall(r'\(param "(\w+)"\)', profile)) == set(values)
    assert profile.count("(") == profile.count(")") and "quoted" not in profile
    rules = re.findall(r'^\((allow|deny) file-read-data .*\(param "(\w+)"', profile, re.MULTILINE)
    assert [(verb, os.path.relpath(values[name], top)) for verb, name in rules] == [
        ("deny", "course"),
        ("allow", "course/lib"),
        ("deny", "course/lib/blackjack_reference"),
        ("allow", "scratch"),
    ]
    status = -1
    with pytest.raises(OSError, match="Seatbelt"):
        apply(str(top / "scratch"))
