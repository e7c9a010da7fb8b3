"""The files that each platform takes an assignment in. They are for machines, so ids go out unchanged."""

import csv
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.cells import writable
from peerdesk.model.errors import InputError
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Reviewer

Seat = tuple[str, Reviewer, float]
"""A paper's id, one of its reviewers, and their fit. A paper's seats are together."""


def _email(reviewer: Reviewer) -> str:
    return reviewer.email or reviewer.id * ("@" in reviewer.id)


def _csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _hotcrp(seats: Sequence[Seat]) -> str:
    return _csv([("paper", "action", "email"), *((paper, "primary", _email(who)) for paper, who, _ in seats)])


def _easychair(seats: Sequence[Seat]) -> str:
    return _csv([(who.id, paper) for paper, who, _ in seats])


def _cmt(seats: Sequence[Seat]) -> str:
    root = ElementTree.Element("assignments")
    for paper, panel in groupby(seats, key=lambda seat: seat[0]):
        submission = ElementTree.SubElement(root, "submission", submissionId=paper)
        for _, who, _ in panel:
            ElementTree.SubElement(submission, "user", email=_email(who))
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def _openreview(seats: Sequence[Seat]) -> str:
    panels = groupby(seats, key=lambda seat: seat[0])
    return json.dumps(
        {
            paper: [{"aggregate_score": fit, "user": who.id} for _, who, fit in panel]
            for paper, panel in panels
        },
        indent=2,
    )


@dataclass(frozen=True)
class Upload:
    platform: str
    ending: str
    render: Callable[[Sequence[Seat]], str]
    needs_emails: bool = False


UPLOADS = {
    "hotcrp": Upload("HotCRP", ".csv", _hotcrp, needs_emails=True),
    "easychair": Upload("EasyChair", ".csv", _easychair),
    "cmt": Upload("CMT", ".xml", _cmt, needs_emails=True),
    "openreview": Upload("OpenReview", ".json", _openreview),
}


def write_upload(upload: Upload, seats: Sequence[Seat], path: Path) -> None:
    if upload.needs_emails and (
        unknown := dict.fromkeys(who.label for _, who, _ in seats if not _email(who))
    ):
        raise InputError(
            f"{upload.platform} knows reviewers by email, but there is none for {listed(unknown)}."
        )
    save(path, lambda file: file.write(writable(upload.render(seats)).encode()))


def write_hotcrp_decisions(labels: Mapping[str, str], path: Path) -> None:
    rows = [("paper", "action", "decision"), *((paper, "decision", label) for paper, label in labels.items())]
    save(path, lambda file: file.write(writable(_csv(rows)).encode()))
