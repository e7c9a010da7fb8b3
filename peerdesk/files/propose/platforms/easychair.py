"""EasyChair's two exports: the assignment download, which has no headers, and the full one."""

import re
from collections.abc import Callable
from functools import partial

from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading, Row, yes_if
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import words_of
from peerdesk.files.writing.uploads import Assignment, Upload, plain_csv
from peerdesk.model.wording import counted

# The export joins a review and its confidential remarks with this heading. A reviewer's own words never cut.
_REMARKS_FOLLOW = re.compile(
    r"\(CONFIDENTIAL REMARKS [A-Z ]+\)"
    r"|(?im:(?:^|\()confidential remarks for the program(?:me)? committee[:)]*)"
)
_HEADERLESS = {
    "reviewer topic": ("topics", ("reviewer", "topics")),
    "submission topic": ("topics", ("paper", "topics")),
    "reviewer": ("reviewers", ("reviewer", "name", "email", "senior")),
    "bid": ("bids", ("reviewer", "paper", "bid")),
    "conflict": ("conflicts", ("reviewer", "paper")),
    "assignment": ("assignment", ("reviewer", "paper")),
}
_PERSON = {
    "first name": "first_name",
    "last name": "last_name",
    "email": "email",
    "affiliation": "affiliation",
}
_PAIR = {"submission #": "paper", "member #": "reviewer", "member name": "name"}


def recognise(heading: Heading) -> Layout | None:
    if heading.is_first and heading.cells[0].isdigit():
        return _headerless(heading)
    if heading.has("#", "person #", "role"):
        # Bids and reviews join on "#". "person #" is another series of numbers, and joins silently but
        # wrongly.
        senior = {"role": ("senior", lambda row: _is_senior(row["role"]))}
        return heading.layout("reviewers", {"#": "reviewer", **_PERSON}, senior)
    if heading.has("submission #", "person #", "email"):
        return heading.layout("authors", {"submission #": "paper", **_PERSON})
    if heading.has("#", "title", "authors", "submitted"):
        return _submissions(heading)
    if heading.has("submission #", "member #", "scores"):
        return _reviews(heading)
    if heading.has("submission #", "member #", "bid"):
        return heading.layout("bids", {**_PAIR, "bid": "bid"})
    if heading.has("topic") and heading.has("member #") != heading.has("submission #"):
        return heading.layout("topics", {**_PAIR, "topic": "topics"})
    return None


def _headerless(heading: Heading) -> Layout | None:
    for name, (kind, roles) in _HEADERLESS.items():
        if (
            re.match(rf"{name}( \d+)?( csv|$)", heading.name)
            and len(heading.cells) == len(roles)
            and all(
                cell.isdigit()
                for cell, role in zip(heading.cells, roles, strict=True)
                if role in ("paper", "reviewer")
            )
        ):
            remark = (
                "It has no header, so it was read as EasyChair writes it: the reviewer first, then the paper."
            )
            return Layout(
                kind,
                -1,
                roles,
                remark=remark if {"paper", "reviewer"} <= set(roles) else "",
                rewrite=_with_seniority if kind == "reviewers" else None,
            )
    return None


def _is_senior(role: str) -> str:
    return yes_if(bool(re.search("senior|chair|spc", role.casefold())))


def _with_seniority(cells: list[str]) -> list[str]:
    return [*cells[:3], *map(_is_senior, cells[3:4]), *cells[4:]]


def _submissions(heading: Heading) -> Layout:
    def is_out(row: Row) -> str:
        return yes_if(
            row.get("deleted", "").casefold() in ("yes", "✔")
            or words_of(row.get("decision", "")).startswith("desk reject")
        )

    derived = {
        "authors": ("authors", lambda row: "; ".join(re.split(r",\s*|\sand\s+", row["authors"]))),
        "keywords": (
            "topics",
            lambda row: (
                "; ".join(re.findall(r"'([^']+)'", row["keywords"]))
                if row.get("keywords", "").startswith("[")
                else row.get("keywords", "")
            ),
        ),
        "deleted or desk-rejected": ("left_out", is_out),
    }
    withdrawn = sum(row.get("decision") == "withdrawn" and is_out(row) == "no" for _, row in heading.rows())
    remark = (
        f'The decision is "withdrawn" for {counted(withdrawn, "paper")} that EasyChair has not deleted. '
        "Such papers are included."
        if withdrawn
        else ""
    )
    return heading.layout(
        "papers",
        {"#": "paper", "title": "title", "abstract": "abstract", "track name": "track"},
        derived,
        remark=remark,
    )


def _scores(row: Row) -> dict[str, str]:
    return {
        name.strip(): value.strip()
        for name, _, value in (line.partition(":") for line in row["scores"].splitlines())
        if value
    }


def _subreviewer(row: Row) -> str:
    return f"{row.get('reviewer first name', '')} {row.get('reviewer last name', '')}".strip()


def _reviews(heading: Heading) -> Layout:
    newest: dict[tuple[str, str], tuple[int, int]] = {}
    criteria: dict[str, str] = {}
    rows = list(heading.rows())
    for number, row in rows:
        version = int(row["version"]) if row.get("version", "").isdecimal() else 0
        key = row["submission #"], row["member #"]
        newest[key] = max(newest.get(key, (0, 0)), (version, number))
        criteria |= {
            name: "confidence" if "confidence" in name.casefold() else "criterion" for name in _scores(row)
        }
    plain = [name for name, role in criteria.items() if role == "criterion"]
    if grade := next((name for name in plain if "overall" in name.casefold()), "".join(plain[:1])):
        criteria[grade] = "grade"

    def score(name: str, row: Row) -> str:
        return _scores(row).get(name, "")

    def text(part: int, row: Row) -> str:
        return cell_at(_REMARKS_FOLLOW.split(row.get("text", ""), maxsplit=1), part).strip()

    derived: dict[str, tuple[str, Callable[[Row], str]]]
    derived = {name: (role, partial(score, name)) for name, role in criteria.items()}
    derived |= {
        "text": ("comments", partial(text, 0)),
        "confidential remarks": ("confidential", partial(text, 1)),
    }
    if heading.has("reviewer last name"):
        derived["subreviewer"] = "subreviewer", _subreviewer
    older = frozenset(number for number, _ in rows) - {number for _, number in newest.values()}
    return heading.layout(
        "reviews",
        _PAIR,
        derived,
        skip=older,
        remark="Only each review's newest version was read." if older else "",
    )


def _upload(assignment: Assignment) -> str:
    return plain_csv([(seat.reviewer.id, seat.paper) for seat in assignment.seats])


UPLOAD = Upload("EasyChair", ".csv", _upload)
