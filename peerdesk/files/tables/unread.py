"""Tells or asks about each sheet that was not read."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.choices import SheetChoice, role_key
from peerdesk.files.questions import Option, Question, kind_option, layout_question, skip_option
from peerdesk.files.recognition.candidate import PERSON_ROLES
from peerdesk.files.recognition.layout import ROLES, Table, Unread
from peerdesk.files.recognition.words import KIND_NAMES
from peerdesk.files.tables.findings import Findings
from peerdesk.model.wording import listed, quoted


def report_unread(tables: Sequence[Table], findings: Findings) -> None:
    useful_paths = {table.sheet.path for table in tables if table.kind or table.layout.alternatives}
    for table in tables:
        layout, place = table.layout, table.sheet.place()
        if table.kind or layout.unread is Unread.BY_CHOICE:
            continue
        gives_nothing = layout.unread is Unread.NO_TABLE and table.sheet.path not in useful_paths
        if layout.alternatives:
            findings.questions.append(_which_of(table))
        elif layout.unread in (Unread.UNCLEAR, Unread.UNRELATED) or gives_nothing:
            findings.questions.append(_what_is_it(table))
        elif layout.unread is Unread.REPLACED:
            findings.note(layout.remark, place)
        elif len(table.sheet) or table.sheet.remark:
            findings.note(f"Not read. {layout.remark}", place)


def _which_of(table: Table) -> Question:
    likeliest = table.layout.alternatives[0]
    options: dict[str, Option] = {}
    for layout in table.layout.alternatives:
        option = kind_option(table, layout.kind, layout.header_row)
        if layout.header_row < 0 and not table.layout.platform:
            roles = {role_key([], column): role for column, role in enumerate(layout.roles)}
            option = replace(option, answer=option.answer.plus(table.sheet.label, SheetChoice(roles=roles)))
        options.setdefault(layout.kind, option)
    header = table.header
    by = [
        quoted(header[c], 30)
        for c, role in enumerate(likeliest.roles)
        if header and header[c] and role in ("paper", "title", *PERSON_ROLES)
    ]
    text = f"This looks like {KIND_NAMES[likeliest.kind]}"
    if by:
        text += f", by {listed(by[:2])}"
    if rivals := [KIND_NAMES[kind] for kind in options if kind != likeliest.kind]:
        text += f", but it could also be {listed(rivals, last='or')}"
    rest = [kind_option(table, kind) for kind in ROLES if kind not in options]
    return layout_question(table, f"{text}. What is it?", [*options.values(), *rest, skip_option(table)])


def _what_is_it(table: Table) -> Question:
    if not any(table.sheet.packed_rows):
        return layout_question(table, f"This can't be read. {table.layout.remark}", [skip_option(table)])
    options = [skip_option(table), *(kind_option(table, kind) for kind in ROLES)]
    text = f"{table.layout.remark} What is this sheet?"
    return layout_question(table, text, options, is_proposed=table.layout.unread is Unread.UNRELATED)
