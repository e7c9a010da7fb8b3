"""Microsoft CMT's exports and tab files."""

import re
from dataclasses import replace
from itertools import groupby
from xml.etree import ElementTree

from peerdesk.files.grades import is_grade
from peerdesk.files.propose.headers import kinds_named, plain_role, prose_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading, Row, yes_if
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import is_number
from peerdesk.files.writing.uploads import Assignment, Upload

_TOPICS = {"primary subject area": "topics", "secondary subject areas": "topics"}
_PAIR = {"paper id": "paper", "paper title": "title", "reviewer name": "name", "reviewer email": "email"}
_QUESTION = re.compile(r"q\d+\b")
_OVERALL = re.compile(r"overall|recommend|rating|accept|score")


def recognise(heading: Heading) -> Layout | None:
    if (
        heading.has("paper id", "paper title")
        and {"primary subject area", "track name"} & set(heading.keys)
        and not heading.has("reviewer email")
    ):
        return _papers(heading)
    if heading.has("paper id", "reviewer email") and any(map(_QUESTION.match, heading.keys)):
        return _reviews(heading)
    if heading.keys == ["paper id", "reviewer email"] and heading.cells[0].startswith("#"):
        return None if "assignment" in kinds_named(heading.name) else heading.layout("conflicts", _PAIR)
    if heading.has("first name", "middle initial optional", "e mail"):
        roles = {
            "first name": "first_name",
            "last name": "last_name",
            "e mail": "email",
            "organization": "affiliation",
        }
        return heading.layout("reviewers", {**roles, **_TOPICS, "domain conflicts": "domains"})
    return None


def _papers(heading: Heading) -> Layout:
    """Its Conflicts and Bids columns are only counts. The contact author has a trailing *."""

    def names(row: Row) -> str:
        return row.get("author names", "").replace("*", "") or re.sub(
            r"\s?\([^;]{0,300}\)|\*", "", row.get("authors", "")
        )

    derived = {
        "author names": ("authors", names),
        "author emails": ("author_emails", lambda row: row.get("author emails", "").replace("*", "")),
        "authors": (
            "affiliations",
            lambda row: "; ".join(re.findall(r"\(([^;]{0,300})\)", row.get("authors", ""))),
        ),
        "status": (
            "left_out",
            lambda row: yes_if(row.get("status", "").casefold() in ("withdrawn", "desk reject")),
        ),
    }
    return heading.layout(
        "papers", {**_PAIR, **_TOPICS, "abstract": "abstract", "track name": "track"}, derived
    )


def _reviews(heading: Heading) -> Layout:
    """A scored question takes two columns, label then number; the second may have no header of its own."""
    body = [cells for _, cells in heading.sheet.filled_rows(heading.row + 1)]
    header = [
        cell or heading.cells[max(column - 1, 0)] + " value" for column, cell in enumerate(heading.cells)
    ]
    if any(len(cells) > len(header) for cells in body):
        header.append(f"{header[-1]} value")
    heading = replace(heading, cells=header)
    layout = heading.layout("reviews", _PAIR)
    roles = list(layout.roles)
    scored = []
    for column, key in enumerate(heading.keys):
        texts = [text for cells in body if (text := cell_at(cells, column))]
        if not _QUESTION.match(key):
            continue
        if plain_role(key) == "prediction":
            roles[column] = "prediction"
        elif sum(map(is_number, texts)) * 2 > len(texts):
            scored.append(column)
        elif _is_label_of_next(heading, column):
            continue
        elif sum(map(_is_a_score_and_its_label, texts)) * 2 > len(texts):
            scored.append(column)
        else:
            # The export doesn't say who may see a question, so its wording must.
            roles[column] = prose_role(re.sub(r"^Q\d+\s*\((.*)\)$", r"\1", heading.cells[column]))
    confidence = [column for column in scored if "confiden" in heading.keys[column]]
    grades = sorted(
        (column for column in scored if column not in confidence),
        key=lambda c: not _OVERALL.search(heading.keys[c]),
    )
    for role, columns in (("confidence", confidence), ("grade", grades)):
        for column in columns[:1]:
            roles[column] = role
    for column in grades[1:]:
        roles[column] = "criterion"

    def with_label(cells: list[str]) -> list[str]:
        """The label tells which way the numbers run."""
        column = grades[0]
        number, words = cell_at(cells, column), cell_at(cells, column - 1)
        is_labelled = (
            is_number(number)
            and heading.keys[column - 1].split()[:1] == heading.keys[column].split()[:1]
            and words[:1].isalpha()
        )
        return [*cells[:column], f"{number}: {words}", *cells[column + 1 :]] if is_labelled else cells

    return replace(layout, roles=tuple(roles), rewrite=with_label if grades else None)


def _is_a_score_and_its_label(text: str) -> bool:
    """Such as "-1: weak reject"."""
    return is_grade(text) and not text[0].isalpha()


def _is_label_of_next(heading: Heading, column: int) -> bool:
    return cell_at(heading.keys, column + 1).split()[:1] == heading.keys[column].split()[:1]


def _upload(assignment: Assignment) -> str:
    root = ElementTree.Element("assignments")
    for paper, panel in groupby(assignment.seats, key=lambda seat: seat.paper):
        submission = ElementTree.SubElement(root, "submission", submissionId=paper)
        for seat in panel:
            ElementTree.SubElement(submission, "user", email=seat.email)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


UPLOAD = Upload("CMT", ".xml", _upload, needs_emails=True)
