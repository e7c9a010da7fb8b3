"""Bids collected with Google Forms or Microsoft Forms: a row an answer, a column a paper."""

import re
from dataclasses import replace

from peerdesk.files.recognition.headers import role_of, speaks_of_conflicts
from peerdesk.files.recognition.layout import GRID, Layout
from peerdesk.files.recognition.platforms.heading import Heading
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import bid_for

_SORTABLE_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:")
_ID_THEN_TITLE = re.compile(r"(?:.*?\.(?=\S+\s*:))?#?(\S+?)\s*(?::|\s[-–]\s|$)")
_MICROSOFT_COLUMNS = ("id", "start time", "completion time", "last modified time")


def recognise(heading: Heading) -> Layout | None:
    is_google = heading.keys[0] == "timestamp"
    if not (is_google or heading.has("id", "start time", "completion time")) or "paper" in map(
        role_of, heading.cells
    ):
        return None
    body = list(heading.sheet.filled_rows(heading.row + 1))

    def texts(column: int) -> list[str]:
        return [cell_at(cells, column) for _, cells in body]

    named = [(role_of(cell.rstrip("0123456789")), column) for column, cell in enumerate(heading.cells)]
    people = [c for wanted in ("email", "name", "reviewer") for role, c in named if role == wanted]
    person = next((c for c in people if all(text not in ("", "anonymous") for text in texts(c))), None)
    if person is None:
        return Layout("", heading.row, remark="Not every answer has an email or a name.", is_doubtful=True)
    header, roles, unread = list(heading.cells), [""] * len(heading.cells), set()
    roles[person] = "reviewer"
    for column, cell in enumerate(heading.cells[1:], 1):
        if column in people or heading.keys[column] in _MICROSOFT_COLUMNS:
            continue
        question, bracket, label = cell.partition("[")
        is_grid_row = bool(bracket and is_google)
        paper = _ID_THEN_TITLE.match(label.removesuffix("]") if is_grid_row else cell)
        answers = [text for text in texts(column) if text]
        is_bids = sum(bid_for(text) is not None for text in answers) * 2 >= len(answers)
        if speaks_of_conflicts(question if is_grid_row else cell) and not (
            paper and not is_grid_row and ":" in cell
        ):
            roles[column] = "" if is_grid_row else "conflict"
            unread.add(column)
        elif is_grid_row or (paper and (is_bids or ":" in cell) and any(map(str.isdigit, paper[1]))):
            header[column], roles[column] = paper[1] if paper else label.removesuffix("]"), GRID
        else:
            unread.add(column)
    is_dated = all(map(_SORTABLE_TIME.match, texts(0 if is_google else 2)))
    in_order = sorted(body, key=lambda each: cell_at(each[1], 0 if is_google else 2)) if is_dated else body
    latest = {cell_at(cells, person).casefold(): number for number, cells in in_order}
    earlier = frozenset(number for number, _ in body) - set(latest.values())
    remark = "Some people answered more than once. Their latest answer was read." if earlier else ""
    if GRID not in roles and not is_google:
        return Layout(
            "",
            heading.row,
            remark='No column names a paper. Head the one that does "paper".',
            is_doubtful=True,
        )
    layout = heading.layout("bids", {}, skip=earlier, remark=remark)
    return (
        replace(layout, roles=tuple(roles), header=tuple(header), ignored=layout.ignored - unread)
        if GRID in roles
        else None
    )
