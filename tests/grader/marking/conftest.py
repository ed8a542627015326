from support.marking import unmarked  # noqa: F401
