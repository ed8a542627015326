"""What a check needs in a notebook: display, progress, and cells that did not run."""
