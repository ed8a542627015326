"""Every library that a package imports is declared, and not just brought along by another."""

import ast
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.utils import canonicalize_name

from blackjack_grader.publish.student_package import name_of, requirements
from support.grading import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"blackjack_course", "blackjack_grader", "blackjack_reference"}
PROVIDERS = metadata.packages_distributions()


def imported_by(folder):
    modules = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {module.split(".")[0] for module in modules} - OURS - sys.stdlib_module_names
    return {canonicalize_name(PROVIDERS.get(module, [module])[0]) for module in outside}


def test_students_install_what_their_package_imports_and_jupyter():
    declared = set(map(name_of, requirements()))
    assert declared == imported_by("course/blackjack_course") | {"ipykernel", "jupyterlab"}


def test_the_project_needs_all_that_a_student_needs():
    assert set(requirements()) <= set(PROJECT["dependencies"])


@pytest.mark.parametrize("folder", ["autograder/blackjack_grader", "autograder/blackjack_reference"])
def test_the_instructors_packages_import_only_what_is_declared(folder):
    extras = [lines for name, lines in PROJECT["optional-dependencies"].items() if name != "test"]
    assert imported_by(folder) <= set(map(name_of, sum(extras, PROJECT["dependencies"])))


def test_every_dependency_is_locked():
    wanted = sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"])
    locked = (ROOT / "requirements.lock").read_text("utf-8").splitlines()
    assert set(map(name_of, wanted)) <= set(map(name_of, locked))
