"""Makes the course's own version of an exercise refuse a student's code.

A guard takes the place of a function's code, so it also holds for names that were imported beforehand.
"""

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.crashes import is_ours, is_students

PACKAGE = "blackjack_course."
FORBIDDEN = ("engine", "plots", "game")
ALLOWED = ("game.cards", "game.rules")
# These hold no answer. Numba also reads the simulator's code, and must find it as it was written.
_KIT = ("checks.authoring.", "checks.diagnosis.", "checks.notebook.", "checks.running.")
_UNGUARDED = (*_KIT, "engine.simulator.", "cli.", "files.", "errors.", "mode.")
# Follows the name of a function that a student's tests must call, to name its use anywhere else.
OUTSIDE_A_TEST = " outside a test"
# In a worker, the file names of the lesson's own cells. Their code is not the student's.
given_cells: set[str] = set()


class ForbiddenCallError(RuntimeError):
    """Raised at a student's call of a function that would do the exercise's work."""


class ForbiddenCalls(NamedTuple):
    """The functions that an exercise's answer may not call. They are named like `game.cards.hand_total`."""

    name: str
    forbid: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()

    @classmethod
    def of(cls, exercise: Exercise) -> "ForbiddenCalls":
        return cls(exercise.name, tuple(exercise.forbid), tuple(exercise.allow))

    @functools.cache  # noqa: B019 (there is one instance for each exercise)
    def covers(self, function: str) -> bool:
        path = function + "."
        if path.startswith(_dotted(self.allow)):
            return False
        if path.startswith(_dotted(self.forbid)):
            return True
        if f".{self.name}." in path and not path.startswith(("checks.", "widgets.")):
            return True
        return path.startswith(_dotted(FORBIDDEN)) and not path.startswith(_dotted(ALLOWED))


@functools.cache
def _dotted(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{name}." for name in names)


class _Guard:
    def __init__(self, name: str, function: FunctionType) -> None:
        self.name, self._function = name, function
        self._original = FunctionType(
            function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
        )
        self._original.__kwdefaults__ = function.__kwdefaults__
        self._code = _calling_the_guard(len(function.__code__.co_freevars))

    def put_up(self) -> None:
        self._function.__code__, self._function.__kwdefaults__ = self._code, {"_guard": self}

    def take_down(self) -> None:
        self._function.__code__ = self._original.__code__
        self._function.__kwdefaults__ = self._original.__kwdefaults__

    def __call__(self, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        if _watches and _is_called_by_student(sys._getframe(1).f_back):
            _watches[-1].notice(self)
        return self._original(*args, **options)


@functools.cache
def _calling_the_guard(free_variables: int) -> CodeType:
    """Python only swaps code for code with as many free variables."""
    names = ", ".join(f"free{number}" for number in range(free_variables))
    source = (
        f"def outer({names}):\n"
        f"    def guarded(*args, _guard, **options):\n"
        f"        return _guard(args, options)\n"
        f"        [{names}]\n"
        f"    return guarded"
    )
    made: dict[str, Any] = {}
    exec(compile(source, "<frozen guard>", "exec"), made)
    return made["outer"](*[None] * free_variables).__code__


def _is_called_by_student(frame: FrameType | None) -> bool:
    while frame and not is_ours(frame) and not is_students(frame):
        frame = frame.f_back
    return frame is not None and not is_ours(frame) and frame.f_code.co_filename not in given_cells


def _functions_in(owner: Any, module: str) -> Iterator[FunctionType]:
    for member in list(vars(owner).values()):
        if isinstance(member, type):
            if isinstance(owner, ModuleType) and member.__module__ == module:
                yield from _functions_in(member, module)
            continue
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, classmethod | staticmethod):
            member = member.__func__
        elif hasattr(type(member), "cache_info"):
            member = member.__wrapped__
        if isinstance(member, FunctionType) and member.__module__ == module:
            yield member


def guarded_name(thing: Any) -> str:
    """The name that `covers` takes, of a function or a class's `__init__`. Empty if it never has a guard."""
    function = vars(thing).get("__init__") if isinstance(thing, type) else thing
    if hasattr(type(function), "cache_info"):
        function = function.__wrapped__  # type: ignore[union-attr]
    if not isinstance(function, FunctionType) or not str(function.__module__).startswith(PACKAGE):
        return ""
    name = f"{function.__module__.removeprefix(PACKAGE)}.{function.__qualname__}"
    return "" if name.startswith(_UNGUARDED) else name


@functools.cache
def _guard_for(function: FunctionType) -> _Guard:
    return _Guard(guarded_name(function), function)


@functools.cache
def _guards_in(module: ModuleType) -> Sequence[_Guard]:
    if f"{module.__name__}.".removeprefix(PACKAGE).startswith(_UNGUARDED):
        return ()
    functions = dict.fromkeys(_functions_in(module, module.__name__))
    return [_guard_for(function) for function in functions if function.__name__ != "__getattr__"]


@functools.lru_cache(maxsize=1)
def _package_modules(count: int, newest: str) -> list[ModuleType]:
    """Those that have guards. The arguments describe `sys.modules`, which is read again only if it has changed."""
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith(PACKAGE) and module]
    return list(filter(_guards_in, loaded))


class CallWatcher:
    """From `start` to `stop`, refuses student code what `forbidden` covers. With `everything`, also notes the rest."""

    def __init__(self, forbidden: ForbiddenCalls | None = None, *, everything: bool = False) -> None:
        self.forbidden, self._everything = forbidden, everything
        self.refused: set[str] = set()
        self.allowed: set[str] = set()
        self._guards: list[_Guard] = []

    def start(self) -> None:
        _watches.append(self)
        sys.meta_path.insert(0, self)
        for module in _package_modules(len(sys.modules), next(reversed(sys.modules))):
            self._guard(module)

    def stop(self) -> None:
        for guard in self._guards:
            guard.take_down()
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        _watches.remove(self)

    def refuses(self, name: str) -> bool:
        """Also notes the use."""
        is_forbidden = self.forbidden is not None and self.forbidden.covers(name)
        (self.refused if is_forbidden else self.allowed).add(name)
        return is_forbidden

    def notice(self, guard: _Guard) -> None:
        if self.refuses(guard.name) and self.forbidden:
            raise ForbiddenCallError(f"{PACKAGE}{guard.name} cannot be used for {self.forbidden.name}")
        guard.take_down()

    def notice_answer(self, answer: Any) -> None:
        """An answer may be the package's own function or class, under the exercise's name."""
        answer = getattr(answer, "func", answer)
        for thing in getattr(answer, "__mro__", [answer]):
            name = f"{getattr(thing, '__module__', '')}.{getattr(thing, '__qualname__', '')}"
            if (
                self.forbidden
                and name.startswith(PACKAGE)
                and self.forbidden.covers(name.removeprefix(PACKAGE))
            ):
                self.refused.add(name.removeprefix(PACKAGE))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """As an import hook: guards the modules that are first imported while we watch."""
        spec = PathFinder.find_spec(name, path) if name.startswith(PACKAGE) else None
        if spec and spec.loader:
            load: Callable[[ModuleType], None] = spec.loader.exec_module

            def load_and_guard(module: ModuleType) -> None:
                load(module)
                if self in _watches:
                    self._guard(module)

            spec.loader.exec_module = load_and_guard  # type: ignore[method-assign]
        return spec

    def _guard(self, module: ModuleType) -> None:
        for guard in _guards_in(module):
            if self._everything or (self.forbidden and self.forbidden.covers(guard.name)):
                guard.put_up()
                self._guards.append(guard)


_watches: list[CallWatcher] = []


def is_refused_outside_a_test(function: Callable[..., Any]) -> bool:
    """For `function` to ask, when no test has called it."""
    return bool(_watches) and _watches[-1].refuses(guarded_name(function) + OUTSIDE_A_TEST)


@contextmanager
def forbidding(forbidden: ForbiddenCalls) -> Iterator[CallWatcher]:
    watch = CallWatcher(forbidden)
    watch.start()
    try:
        yield watch
    finally:
        watch.stop()
