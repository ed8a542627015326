"""Due dates, extensions and the late penalty."""
