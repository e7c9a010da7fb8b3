"""A small round in which every free text can be swapped for another, such as a long run of one sign."""

import csv

from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.mail.view import mail_view, proofs_of, without_a_highlight
from tests.support import opened

RUNS = [*" \t\n.,;:-_([)]{<@/*#'\"!&=%1xAé漢", "a ", "A ", "1 ", ". ", ", ", "a.", "1-", "a@", "( ", "and "]
TABLES = {
    "papers": [
        ["paper", "title", "abstract", "authors", "author emails", "affiliations", "topics", "conflicts"],
        ["1", "Moss", "On moss", "Al Ash", "al@a.test", "Alder University", "moss", ""],
        ["2", "Ferns", "On ferns", "Bea Birch", "bea@b.test", "Bay College", "ferns", ""],
    ],
    "reviewers": [
        ["reviewer", "name", "email", "affiliation", "topics", "max load", "conflicts", "collaborators"],
        ["R1", "Ann Lee", "ann@c.test", "Cliff Institute", "moss", "2", "none", "Cy Dor"],
        ["R2", "Bo Ek", "bo@d.test", "Dale University", "ferns", "2", "none", "Di Eke"],
    ],
    "bids": [["paper", "R1", "R2"], ["1", "yes", "no"], ["2", "maybe", "yes"]],
    "reviews": [
        ["paper", "reviewer", "comments for the authors", "grade", "Novelty", "confidence", "confidential"],
        ["1", "R1", "Fine work.", "4", "3", "3", "None."],
        ["2", "R2", "Thin.", "2", "1", "4", "None."],
    ],
}
CELLS = [
    (name, row, column) for name, rows in TABLES.items() for row in (0, 1) for column in range(len(rows[0]))
]


def run_of(unit, length):
    return f"See {unit * (length // len(unit))} b"


def open_and_check(folder, text, cells):
    """Opens the round with this text in these cells, and checks its letters."""
    for name, rows in TABLES.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [text if (name, r, c) in cells else cell for c, cell in enumerate(row)]
                for r, row in enumerate(rows)
            )
    project = opened(folder)
    project = decide(project, project.workshop.paper_positions, "Accept")
    proofs = proofs_of(project, list(project.workshop.paper_positions))
    without_a_highlight(project, proofs, proofs.letters, Monitor())
    return project, mail_view(project, Monitor()).due(Kind.LETTER)
