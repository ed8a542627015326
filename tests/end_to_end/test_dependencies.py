"""Every library that a package imports is declared, and not just brought along by another."""

import ast
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from blackjack_grader.publish.student_package import requirements
from support.grading import ROOT
from support.installing import LOCK, name_of, uv

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"blackjack_course", "blackjack_grader", "blackjack_reference"}
HANDOUT_PINS = ROOT / "autograder/blackjack_grader/publish/templates/handout/constraints.txt"
PROVIDERS = metadata.packages_distributions()


def imported_by(folder):
    modules = set()
    for path in (ROOT / folder).rglob("*.py"):
        if "in_pyodide" in path.parts or path.parent.name == "javascript":
            continue  # It runs in the browser, with what Pyodide and the site's kernel provide.
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {module.split(".")[0] for module in modules} - OURS - sys.stdlib_module_names
    return {canonicalize_name(PROVIDERS.get(module, [module])[0]) for module in outside}


def test_students_install_what_their_package_imports_and_jupyter():
    declared = set(map(name_of, requirements()))
    assert declared == imported_by("course/blackjack_course") | {
        "argon2-cffi-bindings",
        "ipykernel",
        "jupyterlab",
    }


def test_the_project_needs_all_that_a_student_needs():
    assert set(requirements()) <= set(PROJECT["dependencies"])


@pytest.mark.parametrize("folder", ["autograder/blackjack_grader", "autograder/blackjack_reference"])
def test_the_instructors_packages_import_only_what_is_declared(folder):
    extras = [lines for name, lines in PROJECT["optional-dependencies"].items() if name != "test"]
    assert imported_by(folder) <= set(map(name_of, sum(extras, PROJECT["dependencies"])))


def test_every_dependency_is_locked():
    wanted = sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"])
    locked = LOCK.read_text("utf-8").splitlines()
    assert set(map(name_of, wanted)) <= set(map(name_of, locked))


def test_the_handout_pins_the_versions_that_are_tested():
    def pins(path):
        return {line.partition(" ")[0] for line in path.read_text("utf-8").splitlines()}

    handed_out = pins(HANDOUT_PINS)
    assert handed_out <= pins(LOCK), "run: make lock"
    assert set(map(name_of, requirements())) <= set(map(name_of, handed_out)), "run: make lock"


@pytest.mark.parametrize(
    ("system", "python"),
    [
        ("x86_64-apple-darwin", "3.11"),
        ("x86_64-apple-darwin", "3.13"),
        ("aarch64-apple-darwin", "3.13"),
        ("x86_64-pc-windows-msvc", "3.13"),
    ],
)
@pytest.mark.slow
def test_nothing_has_to_be_compiled_on_other_systems(system, python):
    target = ("--python-platform", system, "--python-version", python, "--only-binary", ":all:")
    chosen = uv("pip", "compile", ROOT / "pyproject.toml", "--constraints", LOCK, *target).stdout
    assert "\nnumba==" in chosen


def test_pip_is_never_offered_a_numba_that_an_intel_mac_must_build():
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64", "python_version": "3.13"}
    numbas = [Requirement(line) for line in requirements() if name_of(line) == "numba"]
    (offered,) = (numba.specifier for numba in numbas if numba.marker.evaluate(mac))
    assert "0.62.1" in offered and "0.63.0" not in offered
    assert not any(numba.marker.evaluate(mac | {"python_version": "3.14"}) for numba in numbas)
