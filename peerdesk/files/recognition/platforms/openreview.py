"""The files of OpenReview's matcher. They have no headers, so their shape and name must tell."""

import json
import re
from collections.abc import Sequence
from itertools import groupby, islice

from peerdesk.files.recognition.headers import role_of
from peerdesk.files.recognition.layout import Layout
from peerdesk.files.recognition.platforms.heading import Heading
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import bid_for, is_number
from peerdesk.files.writing.uploads import Seat, Upload

_SAMPLE_ROWS = 200
_CONSTRAINTS = {"-1": ("no", "yes"), "0": ("no", "no"), "1": ("yes", "no")}


def recognise(heading: Heading) -> Layout | None:
    cells, name = heading.cells, heading.name
    if not heading.is_first or len(cells) not in (2, 3) or not all(cells) or any(map(role_of, cells)):
        return None
    person = cells[-2]
    is_named = re.search(r"\b(score|affinit|constraint|conflict|limit|max|load|quota)", name)
    if not (person.startswith("~") or "@" in person or is_named):
        return None
    if len(cells) == 2:
        is_loads = cells[1].isdigit() and not re.search("conflict|constraint", name)
        return Layout("reviewers", -1, ("reviewer", "max_load"), is_partial=True) if is_loads else None
    if bid_for(cells[2]) is not None and "bid" in name:
        return Layout("bids", -1, ("paper", "reviewer", "bid"))
    if not is_number(cells[2]):
        return None
    if "limit" in name:
        return Layout("limits", -1, ("paper", "reviewer", "limit"))
    values = {
        cell_at(row, 2).removesuffix(".0") for _, row in islice(heading.sheet.filled_rows(), _SAMPLE_ROWS)
    }
    if "constraint" in name or ("conflict" in name and "1" not in values):
        return Layout("assignment", -1, ("paper", "reviewer", "keep", "conflict"), rewrite=_constraint)
    if "conflict" in name or (values <= set(_CONSTRAINTS) and not re.search("score|affinit", name)):
        remark = 'Its numbers could be scores or constraints. Put "scores" or "constraints" in its name.'
        return Layout("", remark=remark, is_doubtful=True)
    return Layout("similarity", -1, ("paper", "reviewer", "similarity"))


def _constraint(cells: list[str]) -> list[str]:
    """-1 is a conflict, 1 a pair to keep. Anything else is left to be reported."""
    code = cell_at(cells, 2)
    return [
        cell_at(cells, 0),
        cell_at(cells, 1),
        *_CONSTRAINTS.get(code.removesuffix(".0"), (code or "?", "no")),
    ]


def _upload(seats: Sequence[Seat]) -> str:
    panels = {
        paper: [{"aggregate_score": seat.fit, "user": seat.reviewer.id} for seat in panel]
        for paper, panel in groupby(seats, key=lambda seat: seat.paper)
    }
    return json.dumps(panels, indent=2)


UPLOAD = Upload("OpenReview", ".json", _upload)
