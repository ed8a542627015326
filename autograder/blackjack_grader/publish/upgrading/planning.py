"""Works out what an upgrade would change, and writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from blackjack_course.editions import folder
from blackjack_course.editions.merge import AnotherLesson
from blackjack_course.editions.notebook import as_bytes, parse
from blackjack_course.errors import InputError
from blackjack_grader.model.course import Course
from blackjack_grader.publish.new_course import LECTURES, installed_source, lesson_of, shipped_files
from blackjack_grader.publish.upgrading.source_notebook import merge_source


@dataclass
class Plan:
    """For one lesson, or for the lectures. With a `fault`, none of it is carried out.

    `writes` and `not_taken` hold files by their names in the archive. `delivered` is for the ledger.
    """

    name: str
    notebook: Path | None = None
    writes: dict[str, tuple[Path, bytes]] = field(default_factory=dict)
    not_taken: dict[str, bytes] = field(default_factory=dict)
    delivered: dict[str, str] = field(default_factory=dict)
    news: list[str] = field(default_factory=list)
    taken: str = ""
    conflicts: list[str] = field(default_factory=list)
    fault: str = ""


def plan_upgrade(course: Course, names: Sequence[str]) -> tuple[list[Plan], list[str]]:
    """The plans, and the shipped lessons that the course lacks and that were not named."""
    if course.source.resolve() == installed_source().resolve():
        raise InputError(
            "This folder is the project itself, whose lessons are the new ones. Go into your course."
        )
    files, ledger = shipped_files(), folder.read_ledger(course.root)
    shipped = {path.parent.name: path.name for path in sorted(installed_source().glob("[!.]*/[!.]*.ipynb"))}
    # An instructor may have renamed a lesson's folder, or its notebook.
    present = [
        (origin, plan)
        for lesson in course.lessons
        for origin, notebook in shipped.items()
        if (lesson.name == origin or lesson.path.name == notebook)
        and (plan := _lesson(lesson.path, f"source/{origin}/{notebook}", files, ledger))
    ]
    lacking = [origin for origin in shipped if origin not in dict(present)]
    named = {_full_name(course, name, lacking, [plan.name for _, plan in present]) for name in names}
    chosen = [(origin, plan) for origin, plan in present if not named or plan.name in named]
    added = [origin for origin in lacking if origin in named]
    chosen += [(origin, _new_lesson(course, origin, shipped[origin], files)) for origin in added]

    plans = [plan for _, plan in chosen]
    origins = {origin for origin, plan in chosen if not plan.fault}
    for name, content in files.items():
        origin, path = lesson_of(name), course.root / name
        if name.startswith(f"{LECTURES}/") and (
            origin in origins or origin not in shipped or (path.exists() and not named)
        ):
            plans.append(plan := Plan(name))
            # Naming a lesson that was dropped brings back its lecture too.
            _file(
                plan, name, path, content, None if origin in added and not path.exists() else ledger.get(name)
            )
    return plans, [origin for origin in lacking if origin not in named]


def _full_name(course: Course, name: str, lacking: Sequence[str], present: Sequence[str]) -> str:
    wanted, known = Path(name).name, sorted({*lacking, *(lesson.name for lesson in course.lessons)})
    found = [wanted] if wanted in known else [each for each in known if wanted.zfill(2) in each.split("-", 1)]
    if len(found) > 1:
        raise InputError(f"{name!r} could be {' or '.join(found)}. Give the whole name.")
    if not found:
        raise InputError(
            f"There is no lesson {name!r}. Choose from: {', '.join(sorted([*lacking, *present]))}."
        )
    if found[0] not in (*lacking, *present):
        raise InputError(f"{found[0]} is a lesson of your own, so there is no new version of it.")
    return found[0]


def _lesson(
    notebook: Path, origin: str, files: Mapping[str, bytes], ledger: Mapping[str, str]
) -> Plan | None:
    """None if the notebook only has the name of the shipped one."""
    plan, top = Plan(notebook.parent.name, notebook), PurePosixPath(origin).parent
    for shipped_name, content in files.items():
        if shipped_name.startswith(f"{top}/"):
            inside = notebook.name if shipped_name == origin else shipped_name.removeprefix(f"{top}/")
            name = f"source/{plan.name}/{inside}"
            if not _file(plan, name, notebook.parent / inside, content, ledger.get(name)):
                return None
    return plan


def _new_lesson(course: Course, origin: str, notebook: str, files: Mapping[str, bytes]) -> Plan:
    path = course.source / origin / notebook
    if any(path.parent.glob("[!.]*.ipynb")):
        return Plan(origin, fault=f"{origin} was not added: you have a lesson of your own with that name.")
    return _lesson(path, f"source/{origin}/{notebook}", files, {}) or Plan(origin)


def _file(plan: Plan, name: str, path: Path, new: bytes, delivered: str | None) -> bool:
    """Adds one file to the plan. False if the instructor's notebook of that name is another one."""
    plan.delivered[name] = folder.file_digest(new)
    try:
        if path.suffix == ".ipynb" and path.exists():
            if merged := merge_source(folder.read_notebook(path), parse(new), name):
                plan.writes[name] = path, as_bytes(merged.notebook)
                plan.news.append(merged.news or "The text of its cells is the same.")
                plan.taken += merged.taken
                plan.conflicts += merged.conflicts
        elif path.exists() or not delivered:
            _whole_file(plan, name, path, new, delivered)
    except AnotherLesson:
        plan.not_taken |= {} if plan.delivered[name] == delivered else {name: new}
        return False
    except (InputError, OSError) as error:
        plan.fault = f"{name} was left as it is: {error.strerror if isinstance(error, OSError) else error}."
    return True


def _whole_file(plan: Plan, name: str, path: Path, new: bytes, delivered: str | None) -> None:
    match folder.merge_file(path, new, delivered):
        case "take":
            plan.writes[name] = path, new
            plan.news.append(f"{path.name} {'changed' if path.exists() else 'is new'}.")
        case "conflict":
            plan.not_taken[name] = new
