"""The flags that say how files are read: the import preview's choices, for the command line."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from peerdesk.files.choices import EVERY_SHEET, Choices, SheetChoice, role_key
from peerdesk.files.recognition.layout import ROLES, Table
from peerdesk.model.errors import InputError
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid

_IGNORE = "ignore"
_MEANINGS = {bid.word.replace(" ", "-"): bid for bid in Bid}


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="spreadsheets, exports, zips or folders"
    )
    group = parser.add_argument_group(
        "how files are read", "NAME is a file's name or FILE:SHEET. Each flag can be repeated."
    )
    for flag, form, purpose in (
        ("--read-as", "NAME=KIND", f"one of {', '.join(ROLES)}, {_IGNORE}"),
        ("--header-row", "NAME=N", "0 for no header"),
        (
            "--column",
            "[NAME::]HEADER=ROLE",
            f"a plain header such as paper, or {_IGNORE}; A, B, … where there is no header",
        ),
        ("--bid", "WORD=MEANING", f"one of {', '.join(_MEANINGS)}"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=form, help=purpose)


def choices_from(options: argparse.Namespace, choices: Choices) -> Choices:
    for name, kind in _split("--read-as", options.read_as, [*ROLES, _IGNORE]):
        choices = choices.plus(name, SheetChoice(kind="" if kind == _IGNORE else kind))
    for name, row in _split(
        "--header-row", options.header_row, [str(number) for number in range(1000)], "a row number"
    ):
        choices = choices.plus(name, SheetChoice(header_row=int(row) - 1))
    for column, role in _split("--column", options.column, sorted({_IGNORE}.union(*ROLES.values()))):
        name, _, header = column.rpartition("::")
        choices = choices.plus(name, SheetChoice(roles={header.casefold(): "" if role == _IGNORE else role}))
    for word, meaning in _split("--bid", options.bid, list(_MEANINGS)):
        choices = choices.plus(EVERY_SHEET, SheetChoice(bid_words={word.casefold(): _MEANINGS[meaning]}))
    return choices


def require_all_used(choices: Choices, tables: Sequence[Table]) -> None:
    """A mistyped name or header would otherwise be a choice that silently does nothing."""
    for name, choice in choices.by_name.items():
        meant = [table for table in tables if name in (EVERY_SHEET, table.sheet.file, table.sheet.label)]
        if not meant:
            raise InputError(f"There is no file or sheet named {quoted(name)}.")
        headers = {
            role_key(table.header, column) for table in meant for column in range(len(table.layout.roles))
        }
        for header in sorted(choice.roles.keys() - headers):
            raise InputError(f"No table that was read has a column headed {quoted(header)}.")


def _split(
    flag: str, texts: Iterable[str], allowed: Sequence[str], wanted: str = ""
) -> list[tuple[str, str]]:
    pairs = [
        (key.strip(), value.strip().casefold()) for key, _, value in (text.rpartition("=") for text in texts)
    ]
    for key, value in pairs:
        if not key or value not in allowed:
            raise InputError(
                f"{flag} takes something=value, where the value is "
                f"{wanted or 'one of ' + ', '.join(allowed)}."
            )
    return pairs
