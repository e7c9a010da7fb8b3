"""The `peerdesk` command: a subcommand, or else the window."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from peerdesk.model.version import VERSION

if TYPE_CHECKING:
    import argparse

_SUBCOMMANDS = {
    "assign": "draw an assignment from papers, reviewers and bids",
    "rank": "rank papers from review sheets",
    "fit": "write the grid of fit",
    "check": "say what was read, and solve nothing",
    "verify": "repeat the draw in a receipt",
    "export": "write the whole workshop as a workbook or a project",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] in _SUBCOMMANDS:
        from peerdesk.cli.main import run

        return run(arguments)
    options = _parser().parse_args(arguments) if arguments else None
    if options and options.self_test:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        from peerdesk.gui.self_test import self_test

        return self_test()
    if not _has_display():
        print(
            "There is no display for the window. See peerdesk --help for the command line.", file=sys.stderr
        )
        return 2
    from peerdesk.gui.application import run_window

    return run_window(options.files if options else [])


def _parser() -> "argparse.ArgumentParser":
    import argparse  # Not needed for a plain start, where milliseconds count.

    commands = "\n".join(f"  peerdesk {name:7} {purpose}" for name, purpose in _SUBCOMMANDS.items())
    parser = argparse.ArgumentParser(
        "peerdesk",
        description="Opens the PeerDesk window.",
        epilog=f"without the window (each has its own --help):\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files to open")
    parser.add_argument("--version", action="version", version=f"PeerDesk {VERSION}")
    parser.add_argument("--self-test", action="store_true", help="run the demo off screen, and report")
    return parser


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


if __name__ == "__main__":
    sys.exit(main())
