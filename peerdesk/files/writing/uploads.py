"""The files that platforms take in. They are for machines, so ids go out unchanged."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.cells import writable
from peerdesk.model.errors import InputError
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Reviewer


@dataclass(frozen=True)
class Seat:
    paper: str
    reviewer: Reviewer
    fit: float

    @property
    def email(self) -> str:
        if self.reviewer.email:
            return self.reviewer.email
        return self.reviewer.id if "@" in self.reviewer.id else ""


@dataclass(frozen=True)
class Assignment:
    papers: Sequence[str]
    """All whose reviewers it replaces, also those that now have none."""
    seats: Sequence[Seat]
    """A paper's seats come together."""
    leads: Sequence[Seat] | None = None
    """None leaves the platform's own leads alone."""


@dataclass(frozen=True)
class Upload:
    platform: str
    ending: str
    render: Callable[[Assignment], str]
    needs_emails: bool = False
    carries_leads: bool = False
    advice: str = ""
    """What the chair must know to upload it."""


def plain_csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def write_upload(upload: Upload, assignment: Assignment, path: Path) -> None:
    seats = [*assignment.seats, *(assignment.leads or ())]
    unknown = dict.fromkeys(seat.reviewer.label for seat in seats if not seat.email)
    if upload.needs_emails and unknown:
        raise InputError(
            f"{upload.platform} knows reviewers by email, but there is none for {listed(unknown)}."
        )
    write_for_platform(upload.render(assignment), path)


def write_for_platform(text: str, path: Path) -> None:
    save(path, lambda file: file.write(writable(text).encode()))
