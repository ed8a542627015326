"""Runs a command so that bad input ends in one line, never in a traceback."""

import io
import sys
from typing import Annotated, NoReturn

import typer

from blackjack_course.errors import InputError


def new_app(summary: str) -> typer.Typer:
    app = typer.Typer(
        help=summary, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown"
    )

    @app.callback()
    def options(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
        ] = False,
    ) -> None:
        pass

    return app


def _show_version(context: typer.Context, wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        # An instructor installs the first of these, and a student the second.
        found = (
            each
            for name in ("blackjack-teach", "blackjack-course")
            for each in metadata.distributions(name=name)
        )
        print(context.info_name, next(found).version)
        raise typer.Exit


def run(app: typer.Typer) -> NoReturn:
    # jsonschema would spend a third of our start-up building a grammar for addresses, which no notebook holds.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # Windows gives redirected output an encoding that lacks our marks, and the letters of many names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = app(args=sys.argv[1:] or ["--help"], standalone_mode=False)
    except InputError as error:
        _fail(error.with_flags, 2)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 2)
    except (typer.Abort, KeyboardInterrupt):
        _fail("Stopped.", 130)
    except Exception as error:
        # Typer has no public name for the class of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        _fail(f"{error.format_message()} See --help.", 2)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(message: str, status: int) -> NoReturn:
    print(" ".join(message.split()), file=sys.stderr)
    sys.exit(status)
