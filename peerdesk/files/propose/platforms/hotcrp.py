"""HotCRP's downloads, and its uploads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from peerdesk.files.grades import is_grade
from peerdesk.files.mapping import ROLES
from peerdesk.files.propose.headers import plain_role, prose_role, suggested_roles
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading, Row, yes_if
from peerdesk.files.propose.profile import SAMPLE_ROWS
from peerdesk.files.values import is_number, parse_number, yes_or_no
from peerdesk.files.writing.uploads import Assignment, Upload, plain_csv
from peerdesk.model.errors import InputError
from peerdesk.model.reviews import Scale
from peerdesk.model.wording import listed, quoted

_NAMES = {"given name": "first_name", "first": "first_name", "family name": "last_name", "last": "last_name"}
_PAIR = {"paper": "paper", "title": "title", "email": "email", **_NAMES}
_CONFLICT_AT = -100
_PAPER_NUMBER = re.compile("[1-9][0-9]*")
_MERIT = ("overall merit", "ovemer")
_REVIEWS = {
    "primary",
    "secondary",
    "optional",
    "review",
    "primaryreview",
    "secondaryreview",
    "optionalreview",
    "pcreview",
}
_PREFERENCES = (
    "Each reviewer uses their own scale of preferences. A preference of at least half of that reviewer's "
    'highest counts as "yes". A smaller positive one counts as "maybe", and a negative one as "no". A '
    "preference of -100 or lower is a conflict."
)


def recognise(heading: Heading) -> Layout | None:
    has_names = heading.has("given name", "family name", "email") or heading.has("first", "last", "email")
    if has_names and heading.has("paper", "preference"):
        return _preferences(heading)
    if has_names and heading.has("paper", "conflicttype"):
        return heading.layout("conflicts", {**_PAIR, "conflicttype": "reason"})
    if has_names and heading.has("paper", "affiliation"):
        return _authors(heading)
    if has_names and heading.has("roles"):
        return _committee(heading)
    if heading.has("paper", "action", "email"):
        return _assignments(heading)
    is_per_review = heading.has("reviewername") or heading.has("review") or heading.has("ovemer")
    if heading.has("paper", "title") and any(map(heading.has, _MERIT)) and is_per_review:
        return _reviews(heading)
    is_paper_list = "# Reviews" in heading.cells or heading.has("ovemer")
    if heading.has("id", "title") and (is_paper_list or any(row["id"] == "N/A" for _, row in heading.rows())):
        return _papers(heading)
    return None


def _papers(heading: Heading) -> Layout:
    """The columns that were on screen. A grouped list has heading rows, whose ID is N/A."""
    skip = frozenset(number for number, row in heading.rows() if row["id"] == "N/A")
    roles = {key: key for key in ("title", "authors", "abstract", "topics", "collaborators", "status")}
    roles |= {"id": "paper", "pc conflicts": "conflict", "conflicts": "conflict", "ovemer": "grades"}
    return replace(heading.layout("papers", roles, skip=skip), scale=_scale(heading, "ovemer"))


def _authors(heading: Heading) -> Layout:
    """A mere contact, such as a secretary, gets the letter and has a conflict, but is named as no author."""

    def name_in(key: str, row: Row) -> str:
        # An author has "yes" or "no" here. The word for anybody else differs between HotCRP's versions.
        return "" if yes_or_no(row.get("iscontact", "")) is None else row[key]

    names = {key: (role, partial(name_in, key)) for key, role in _NAMES.items() if heading.has(key)}
    return heading.layout("authors", {**_PAIR, "affiliation": "affiliation"}, names)


def _reviews(heading: Heading) -> Layout:
    merit = next(filter(heading.has, _MERIT))
    roles = {"paper": "paper", "title": "title", "reviewername": "name", "email": "email", merit: "grade"}
    roles |= {"reviewer expertise": "confidence", "revexp": "confidence"}
    rows = [row for _, row in islice(heading.rows(), SAMPLE_ROWS)]
    for key, header in zip(heading.keys, heading.cells, strict=True):
        if key not in roles and key not in ("decision", "review"):
            is_scored = all(is_grade(row[key]) for row in rows) and any(row[key] for row in rows)
            plain = plain_role(header)
            roles[key] = (
                plain if plain in ROLES["reviews"] else "criterion" if is_scored else prose_role(header)
            )
    return replace(heading.layout("reviews", roles), scale=_scale(heading, merit))


def _scale(heading: Heading, key: str) -> Scale:
    """The default form's numbers are exported bare, and its 3 is "Weak accept"."""
    grades = {grade for _, row in heading.rows() for grade in row.get(key, "").split()}
    return Scale(1, 5, False, 3) if grades and grades <= set("12345") else Scale()


def _preferences(heading: Heading) -> Layout:
    def is_barred(row: Row) -> bool:
        """A member's liking for their own paper is no bid, and says nothing about their scale."""
        return row.get("conflict", "").casefold() == "conflict"

    highest: dict[str, float] = defaultdict(float)
    for _, row in heading.rows():
        if is_number(row["preference"]) and not is_barred(row):
            highest[row["email"].casefold()] = max(
                highest[row["email"].casefold()], parse_number(row["preference"], True)
            )

    def bid(row: Row) -> str:
        if not is_number(row["preference"]):
            return row["preference"]
        value = parse_number(row["preference"], True)
        if is_barred(row) and value > _CONFLICT_AT:
            return ""
        if value > 0:
            return "yes" if 2 * value >= highest[row["email"].casefold()] else "maybe"
        if value <= _CONFLICT_AT:
            return "conflict"
        return "no" if value < 0 else ""

    return heading.layout(
        "bids", {**_PAIR, "conflict": "conflict"}, {"preference": ("bid", bid)}, remark=_PREFERENCES
    )


def _committee(heading: Heading) -> Layout:
    topics = {
        key: cell.partition(":")[2].strip()
        for key, cell in zip(heading.keys, heading.cells, strict=True)
        if cell.startswith("topic:")
    }

    def interests(row: Row) -> str:
        return "; ".join(
            name for key, name in topics.items() if is_number(row[key]) and parse_number(row[key], True) > 0
        )

    def is_out(row: Row) -> str:
        is_member = bool({"pc", "chair"} & set(row["roles"].replace(",", " ").split()))
        return yes_if(not is_member or yes_or_no(row.get("disabled", "")) is not False)

    derived = {
        "topics": ("topics", interests),
        "disabled or not on the pc": ("left_out", is_out),
    }
    # Chairs add a column of their own to the download.
    loads = [key for key in heading.keys if "max_load" in (plain_role(key), *suggested_roles(key))]
    return heading.layout(
        "reviewers",
        {
            **dict.fromkeys([key for key in loads if key not in topics][:1], "max_load"),
            **_NAMES,
            "email": "email",
            "affiliation": "affiliation",
            "collaborators": "collaborators",
        },
        derived,
    )


def _assignments(heading: Heading) -> Layout:
    skip = frozenset(
        number
        for number, row in heading.rows()
        if row["email"].startswith("#") or row["action"].casefold() not in {*_REVIEWS, "conflict"}
    )
    derived = {
        "action": ("keep", lambda row: yes_if(row["action"].casefold() in _REVIEWS)),
        "is a conflict": ("conflict", lambda row: yes_if(row["action"].casefold() == "conflict")),
    }
    layout = heading.layout("assignment", _PAIR, derived, skip=skip)
    return replace(
        layout, remark="Only rows that assign a review or declare a conflict were read." if skip else ""
    )


def _require_numbers(papers: Iterable[str]) -> None:
    """HotCRP runs any other id as a search, so "2024-3" would stand for many papers."""
    if others := [quoted(paper) for paper in papers if not _PAPER_NUMBER.fullmatch(paper)]:
        raise InputError(
            f"Not saved. HotCRP needs its paper numbers, and these ids are not numbers: {listed(others)}. "
            "Download the list of papers from HotCRP, and open it in PeerDesk."
        )


def _upload(assignment: Assignment) -> str:
    """HotCRP only adds, so each paper is cleared first. It applies only the difference that results."""
    rows = {paper: [(paper, "clearprimaryreview", "any")] for paper in assignment.papers}
    for seat in assignment.seats:
        rows[seat.paper].append((seat.paper, "primary", seat.email))
    if assignment.leads is not None:
        leads = {seat.paper: seat.email for seat in assignment.leads}
        for paper in dict.fromkeys([*rows, *leads]):
            line = (paper, "lead", leads[paper]) if paper in leads else (paper, "clearlead", "any")
            rows.setdefault(paper, []).append(line)
    _require_numbers(rows)
    return plain_csv([("paper", "action", "email"), *(line for lines in rows.values() for line in lines)])


WHERE_TO_UPLOAD = "Upload it on HotCRP's page for bulk assignments."
_ADVICE = f"{WHERE_TO_UPLOAD} It replaces the primary reviewers that these papers have there now."
UPLOAD = Upload("HotCRP", ".csv", _upload, needs_emails=True, carries_leads=True, advice=_ADVICE)


def decisions_upload(labels: Mapping[str, str]) -> str:
    _require_numbers(labels)
    rows = [(paper, "decision", label) for paper, label in labels.items()]
    return plain_csv([("paper", "action", "decision"), *rows])
