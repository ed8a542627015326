"""macOS's layer: a Seatbelt profile, loaded by the call that Chromium's sandbox uses."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from string import Template

from blackjack_grader.model import SECRET_PACKAGE
from blackjack_grader.sandbox.confinement.policy import Policy


def seatbelt(policy: Policy) -> Callable[[str], None]:
    start = ctypes.CDLL("/usr/lib/libSystem.B.dylib").sandbox_init_with_parameters
    paths = {f"PATH{number}": rule for number, rule in enumerate(policy.rules)}
    reading = "\n".join(
        f'({"allow" if allowed else "deny"} file-read-data (subpath (param "{name}")))'
        for name, (_, allowed) in paths.items()
    )
    template = Template(Path(__file__).with_name("seatbelt.sb").read_text("utf-8"))
    profile = template.substitute(reading=reading, secret_package=SECRET_PACKAGE)

    def apply(scratch: str) -> None:
        # Seatbelt sees a file by its real path, and the temporary folder lies behind the link /var.
        values = {name: path for name, (path, _) in paths.items()} | {"SCRATCH": Path(scratch).resolve()}
        words = [*(os.fsencode(word) for pair in values.items() for word in pair), None]
        error = ctypes.c_char_p()
        if start(
            profile.encode(), ctypes.c_uint64(0), (ctypes.c_char_p * len(words))(*words), ctypes.byref(error)
        ):
            raise OSError(f"Seatbelt refused the profile: {error.value!r}")

    return apply
