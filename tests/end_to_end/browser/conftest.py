from support.lab import chromium, lab, stays_on_loopback  # noqa: F401
