"""Build hook that puts the lessons into the wheel."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PLACES = {
    "release": "blackjack_course/lessons",
    "source": "blackjack_reference/source",
    "lectures": "blackjack_reference/lectures",
}


class Notebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout; copies in site-packages would go stale.
        if version == "editable":
            return
        for folder, place in PLACES.items():
            for path in Path(self.root, folder).glob("**/*"):
                inside = path.relative_to(Path(self.root, folder))
                if path.is_file() and not any(part.startswith((".", "__")) for part in inside.parts):
                    build_data["force_include"][str(path)] = f"{place}/{inside.as_posix()}"
