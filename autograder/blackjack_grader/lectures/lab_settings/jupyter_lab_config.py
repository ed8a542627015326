"""Has JupyterLab load templates/custom.css, which sizes the slides for a projector."""

from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.LabApp.custom_css = True
c.ServerApp.tornado_settings = {"static_custom_path": [str(Path(__file__).parents[1] / "templates")]}
