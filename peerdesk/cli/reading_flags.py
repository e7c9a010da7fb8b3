"""The flags that say how files are read: the answers to PeerDesk's questions, for the command line."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from peerdesk.files.choices import EVERY_SHEET, GROUPED_ROLES, CellKey, Choices, MappingEdit, Naming, role_key
from peerdesk.files.containers.decoding import known_encoding
from peerdesk.files.mapping import ROLES
from peerdesk.files.mapping_file import CELL, IGNORE, NAMINGS
from peerdesk.files.notices import name_answer
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import value_key
from peerdesk.model.errors import InputError
from peerdesk.model.problems import column_number
from peerdesk.model.settings import require_choice
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid

_MEANINGS = {bid.word.replace(" ", "-"): bid for bid in Bid}
_ROLES = sorted({IGNORE}.union(GROUPED_ROLES, *ROLES.values()))


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="spreadsheets, exports, zips or folders"
    )
    group = parser.add_argument_group(
        "how files are read", "NAME is a file's name or FILE:SHEET. Each flag can be repeated."
    )
    for flag, form, purpose in (
        ("--read-as", "NAME=KIND", f"one of {', '.join(ROLES)}, {IGNORE}"),
        ("--header-row", "NAME=N", "0 for no header"),
        (
            "--column",
            "[NAME::]HEADER=ROLE",
            f"a plain header such as paper, or {IGNORE}; A, B, … where there is no header",
        ),
        ("--bid", "WORD=MEANING", f"one of {', '.join(_MEANINGS)}"),
        ("--encoding", "[NAME=]ENCODING", "such as utf-8, cp1252 or mac-roman; default: detected"),
        ("--value", "[NAME::]ROLE:TEXT=NEW", "read NEW wherever a column with this role has TEXT"),
        ("--cell", "NAME::CELL=TEXT", "read TEXT in a cell such as C4"),
        ("--skip-row", "NAME=N", "leave a row out"),
        ("--keep-row", "NAME=N", "read a row that looks like a total or a remark"),
        ("--reviewer", "TEXT=ID", f"who a name means: a reviewer's id or name, new, or {IGNORE}"),
        ("--paper", "TEXT=ID", "the same for a paper"),
        ("--with-column", "HEADER", "let this unused column go into the workbook that --out writes"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=form, help=purpose)
    group.add_argument("--mapping", type=Path, metavar="FILE", help="as check --write-mapping writes it")
    group.add_argument(
        "--use-named", action="store_true", help="take a missing list from those that the conflicts name"
    )


def choices_from(options: argparse.Namespace, choices: Choices) -> Choices:
    for name, choice in _sheet_choices(options):
        choices = choices.plus(name, choice)
    for side in ("paper", "reviewer"):
        for text, target in _split(f"--{side}", getattr(options, side)):
            naming = NAMINGS.get(target, Naming.SAME)
            choices = choices.plus_all(
                name_answer(side, text, naming, target if naming is Naming.SAME else "")
            )
    return choices.plus_all(Choices(uses_named=options.use_named))


def _sheet_choices(options: argparse.Namespace) -> Iterator[tuple[str, MappingEdit]]:
    for name, kind in _split_among("--read-as", options.read_as, [*ROLES, IGNORE]):
        yield name, MappingEdit(kind="" if kind == IGNORE else kind)
    for name, row in _split("--header-row", options.header_row):
        yield (
            name,
            MappingEdit(header_rows=(number - 1,) if (number := _row_number("--header-row", row)) else ()),
        )
    for column, role in _split_among("--column", options.column, _ROLES):
        name, _, header = column.rpartition("::")
        yield name, MappingEdit(roles={header.casefold(): "" if role == IGNORE else role})
    for word, meaning in _split_among("--bid", options.bid, list(_MEANINGS)):
        yield EVERY_SHEET, MappingEdit(values={("bid", value_key(word)): _MEANINGS[meaning].word})
    for name, _, encoding in (text.rpartition("=") for text in options.encoding):
        yield name, MappingEdit(encoding=known_encoding(encoding))
    for key, new in _split("--value", options.value):
        name, _, what = key.rpartition("::")
        role, _, text = what.partition(":")
        require_choice("The role in --value", role, tuple(_ROLES))
        yield name, MappingEdit(values={(role, value_key(text)): new})
    for key, text in _split("--cell", options.cell):
        name, _, cell = key.rpartition("::")
        if not (name and (match := CELL.fullmatch(cell))):
            raise InputError("--cell takes NAME::CELL=TEXT, as in bids.csv::C4=yes.")
        yield name, MappingEdit(cells={CellKey(match[2], column_number(match[1])): text})
    for name, row in _split("--skip-row", options.skip_row):
        yield name, MappingEdit(left_out={str(_row_number("--skip-row", row)): True})
    for name, row in _split("--keep-row", options.keep_row):
        yield name, MappingEdit(left_out={str(_row_number("--keep-row", row)): False})


def _row_number(flag: str, text: str) -> int:
    if not text.isdecimal():
        raise InputError(f"{flag} takes something=value, where the value is a row number.")
    return int(text)


def require_all_used(choices: Choices, tables: Sequence[Table]) -> None:
    """A mistyped name or header would otherwise be a choice that silently does nothing."""
    for name, choice in choices.by_name.items():
        meant = [table for table in tables if name in (EVERY_SHEET, table.sheet.file, table.sheet.label)]
        if not meant:
            raise InputError(f"There is no file or sheet named {quoted(name)}.")
        headers = {
            key
            for table in meant
            for column in range(len(table.header))
            for key in (role_key(table.header, column), cell_at(table.header, column).casefold())
        }
        for header in sorted(choice.roles.keys() - headers):
            raise InputError(f"No table that was read has a column headed {quoted(header)}.")


def _split(flag: str, texts: Iterable[str]) -> list[tuple[str, str]]:
    pairs = [(key.strip(), value.strip()) for key, _, value in (text.rpartition("=") for text in texts)]
    if not all(key for key, _ in pairs):
        raise InputError(f"{flag} takes something=value.")
    return pairs


def _split_among(flag: str, texts: Iterable[str], allowed: Sequence[str]) -> list[tuple[str, str]]:
    pairs = [(key, value.casefold()) for key, value in _split(flag, texts)]
    if any(value not in allowed for _, value in pairs):
        raise InputError(f"{flag} takes something=value, where the value is one of {', '.join(allowed)}.")
    return pairs
