from support.lab import chromium, stays_on_loopback  # noqa: F401
