"""Plays the reviewers: fills in the sheets that PeerDesk wrote, and reads its drafts."""

import email
import email.policy
import io
import zipfile

from openpyxl import load_workbook

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.reviews.collecting import collect
from peerdesk.workflow.reviews.returned import read_returned


def fill_in(path, answer, target=None):
    """`answer(paper, reviewer)` gives cells by the first word of their header."""
    book = load_workbook(path)
    header = next(row for row in book.active.iter_rows() if row[0].value == "paper")
    for row in book.active.iter_rows(min_row=header[0].row + 1):
        answers = answer(row[0].value, row[-1].value)
        for title, cell in zip(header, row, strict=True):
            if (key := title.value.split()[0]) in answers:
                cell.value = answers[key]
    book.save(target or path)
    return target or path


def take(project, *paths):
    """The project with these files collected, and what PeerDesk said about them."""
    project, arrivals = collect(project, read_returned(paths, Monitor()), Monitor())
    return project, " ".join(arrival.outcome for arrival in arrivals)


def every_byte(data):
    """With zips unpacked, however deep."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(name.encode() + every_byte(archive.read(name)) for name in archive.namelist())


def read_draft(path):
    return email.message_from_bytes(path.read_bytes(), policy=email.policy.default)


def decoded(path):
    message = read_draft(path)
    parts = [every_byte(part.get_payload(decode=True)) for part in message.walk() if not part.is_multipart()]
    return b"".join([str(message.items()).encode(), *parts])
