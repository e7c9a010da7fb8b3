"""Runs a subcommand, and turns its failures into a few plain lines and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from peerdesk.cli import assign, check, export, fit, rank, verify
from peerdesk.cli.console import say
from peerdesk.model.errors import InfeasibleError, InputError, SolverError

_COMMANDS = {"assign": assign, "rank": rank, "fit": fit, "check": check, "verify": verify, "export": export}
_EXIT_STATUS = {InputError: 2, InfeasibleError: 3, SolverError: 4}
_INTERRUPTED = 130


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a redirected stream in a code page that lacks most people's letters.
            is_code_page = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="backslashreplace")
    command = _COMMANDS[arguments[0]]
    # No abbreviations: a flag added later would break a script that used one.
    parser = argparse.ArgumentParser(
        f"peerdesk {arguments[0]}", description=command.__doc__, allow_abbrev=False
    )
    command.add_arguments(parser)
    options = parser.parse_intermixed_args(arguments[1:])
    try:
        status: int = command.run(options)
        sys.stdout.flush()
    except (InputError, InfeasibleError, SolverError) as error:
        say(str(error))
        return next(code for kind, code in _EXIT_STATUS.items() if isinstance(error, kind))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except MemoryError:
        say("These files are too large for the memory that this computer has free.")
        return _EXIT_STATUS[InputError]
    except OSError as error:
        # Python would try to write the rest again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        say(f"{error.filename or 'The output'} can't be used: {error.strerror}.")
        return _EXIT_STATUS[InputError]
    return status
