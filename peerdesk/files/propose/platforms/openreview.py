"""The exports of OpenReview's console, and the files of its matcher."""

import json
import re
from functools import partial
from itertools import groupby, islice

from peerdesk.files.propose.headers import plain_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading, Row
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import bid_for, is_number
from peerdesk.files.writing.uploads import Assignment, Upload

_SAMPLE_ROWS = 200
_NO_REVIEWS = (
    "It holds only counts and averages of the ratings, and no single reviews, so nothing can be ranked "
    "from it."
)
_CONSTRAINTS = {"-1": ("no", "yes"), "0": ("no", "no"), "1": ("yes", "no")}


def recognise(heading: Heading) -> Layout | None:
    if heading.has("number", "forum", "title"):
        return _submissions(heading)
    if heading.has("id", "name", "institution domain"):
        roles = {"id": "reviewer", "name": "name", "email": "email", "institution name": "affiliation"}
        return heading.layout("reviewers", {**roles, "institution domain": "domains"})
    return _matcher_file(heading)


def _submissions(heading: Heading) -> Layout:
    """The affinity scores and the uploads know a paper by the end of its forum link."""

    def as_list(key: str, row: Row) -> str:
        return row[key].replace("|", ";")

    lists = {"authors": "authors", "keywords": "topics"}
    derived = {key: (role, partial(as_list, key)) for key, role in lists.items() if heading.has(key)}
    return heading.layout(
        "papers",
        {"number": "other_id", "title": "title", "abstract": "abstract"},
        {
            "forum": ("paper", lambda row: re.sub(r"^.*[?&]id=|&.*", "", row["forum"])),
            "link": ("link", lambda row: row["forum"] if "://" in row["forum"] else ""),
            **derived,
        },
        remark=_NO_REVIEWS if heading.has("average rating") else "",
    )


def _matcher_file(heading: Heading) -> Layout | None:
    """These have no headers, so their shape and name must tell."""
    cells, name = heading.cells, heading.name
    if not heading.is_first or len(cells) not in (2, 3) or not all(cells) or any(map(plain_role, cells)):
        return None
    person = cells[-2]
    is_named = re.search(r"\b(score|affinit|constraint|conflict|limit|max|load|quota)", name)
    is_an_account = (person.startswith("~") or "@" in person) and " " not in cells[0]
    if not (is_an_account or is_named):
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
    constraints = Layout("assignment", -1, ("paper", "reviewer", "keep", "conflict"), rewrite=_constraint)
    scores = Layout("similarity", -1, ("paper", "reviewer", "similarity"))
    if (
        heading.chosen_kind == "assignment"
        or "constraint" in name
        or ("conflict" in name and "1" not in values)
    ):
        return constraints
    could_be_either = "conflict" in name or (
        values <= set(_CONSTRAINTS) and not re.search("score|affinit", name)
    )
    if could_be_either and heading.chosen_kind is None:
        return Layout("", is_unclear=True, alternatives=(constraints, scores))
    return scores


def _constraint(cells: list[str]) -> list[str]:
    """-1 is a conflict, 1 a pair to keep. Anything else is left to be reported."""
    code = cell_at(cells, 2)
    return [
        cell_at(cells, 0),
        cell_at(cells, 1),
        *_CONSTRAINTS.get(code.removesuffix(".0"), (code or "?", "no")),
    ]


def _upload(assignment: Assignment) -> str:
    panels = {
        paper: [{"aggregate_score": seat.fit, "user": seat.reviewer.id} for seat in panel]
        for paper, panel in groupby(assignment.seats, key=lambda seat: seat.paper)
    }
    return json.dumps(panels, indent=2)


UPLOAD = Upload("OpenReview", ".json", _upload)
