"""The `spacy-mg` command. Exit status 0: fine; 1: `check` found something; 2: error."""

import io
import os
import sys
import traceback
from typing import Annotated

import typer

from .._errors import SpacyMgError
from .._version import __version__
from .check import check
from .download import download
from .rewrite import rewrite

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, name="spacy-mg"
)
app.command()(check)
app.command()(rewrite)
app.command()(download)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"spacy-mg {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find and fix masculine generics in French and English."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files get UTF-8 whatever the locale. A terminal shows what it can.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        app(prog_name="spacy-mg")
    except SpacyMgError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception:
        # Python's own status for a crash, 1, would read as "found something".
        traceback.print_exc()
        sys.exit(2)
