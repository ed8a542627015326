"""A limit on steps. Unlike a limit on time, it gives the same result on every machine and in every run."""

from types import FrameType
from typing import Any

from blackjack_course.checks.running.tracing import LineTracer
from blackjack_course.checks.running.watchdog import TooSlow

# A line of the student's is one step. A call into a library counts as about as many as would take the same time.
_CALL_STEPS = {"matplotlib": 20_000, "seaborn": 20_000, "pandas": 1500, "unittest": 200}
# In these, each call is a step, whoever makes it, so that work on a long list counts for more.
_CALL_STEPS |= {"blackjack_course": 1, "random": 1}
_OTHER_CALL_STEPS = 15
# A value that doubles with each pass would fill the memory within a few dozen steps, so sizes are looked at.
_STEPS_PER_LOOK, _MOST_ITEMS, _MOST_BITS = 16, 200_000, 2000
# The same, for each of the libraries' files that has been met.
_call_steps: dict[str, int] = {}


class OutOfSteps(TooSlow):
    pass


class StepLimit(LineTracer):
    """Raises OutOfSteps in the student's code after `limit` steps. `lines` are those of `file` that ran."""

    def __init__(self, limit: int, file: str = "") -> None:
        super().__init__(self._count, OutOfSteps)
        self.steps, self.lines = 0, set[int]()
        self._limit, self._file, self._next_look = limit, file, _STEPS_PER_LOOK

    @property
    def ran_out(self) -> bool:
        return self._stopping

    def _count(self, frame: FrameType) -> bool:
        self.steps += 1
        if frame.f_code.co_filename == self._file:
            self.lines.add(frame.f_lineno)
        if self.steps < self._next_look:
            return False
        self._next_look = self.steps + _STEPS_PER_LOOK
        return self.steps > self._limit or any(map(_is_enormous, frame.f_locals.values()))

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        file = frame.f_code.co_filename
        if file not in _call_steps:
            if tracer := self._on_line if file == self._file else super()._on_call(frame, event, arg):
                # A recursive call may double a value in one step, so calls bring the next look nearer.
                self._next_look -= _STEPS_PER_LOOK // 4
                return tracer
            library = str(frame.f_globals.get("__name__")).partition(".")[0]
            _call_steps[file] = _CALL_STEPS.get(library, _OTHER_CALL_STEPS)
        steps = _call_steps[file]
        if steps == 1 or (frame.f_back and frame.f_back.f_trace):
            self.steps += steps
        return None


def _is_enormous(value: Any) -> bool:
    kind = type(value)
    if kind is int:
        return bool(value.bit_length() > _MOST_BITS)
    if kind is tuple and any(type(item) is str and len(item) > _MOST_ITEMS for item in value[:4]):
        return True
    return (kind is list or kind is str or kind is tuple) and len(value) > _MOST_ITEMS
