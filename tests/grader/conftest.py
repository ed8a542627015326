from support.instructor import marked  # noqa: F401
