"""The layers that this system offers, and the audit hook beneath them."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

from blackjack_grader.sandbox.confinement import audit_hook, linux, macos, resource_limits, windows
from blackjack_grader.sandbox.confinement.policy import Policy

# A layer is prepared once, in the warm parent. What that returns confines a worker to a scratch folder.
Layer = Callable[[Policy], Callable[[str], None]]

_BY_SYSTEM: dict[str, dict[str, Layer]] = {
    "linux": {
        "resource limits": resource_limits.prepare,
        "Landlock": linux.landlock,
        "seccomp": linux.seccomp,
    },
    "darwin": {"resource limits": resource_limits.prepare, "Seatbelt": macos.seatbelt},
    "win32": {"job object": windows.job_object, "low integrity": windows.low_integrity},
}
SYSTEM_LAYERS = _BY_SYSTEM.get(sys.platform, {})


class Confinement:
    def __init__(self, policy: Policy) -> None:
        self.apply_audit_hook = audit_hook.prepare(policy)
        self._prepared: dict[str, Callable[[str], None]] = {}
        for name, prepare in SYSTEM_LAYERS.items():
            # The canary that asks for it will fail, and the grader will then go without it.
            with suppress(Exception):
                self._prepared[name] = prepare(policy)

    def apply_layers(self, names: Iterable[str], scratch: str) -> None:
        """Raises if one does not load: a student's worker never has fewer than the canary had."""
        for name in names:
            self._prepared[name](scratch)
