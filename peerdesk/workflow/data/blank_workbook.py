"""The blank workbook."""

from pathlib import Path

from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import require_ending, write_tables

_SHEETS = {
    "papers": (
        "paper title abstract authors author_emails affiliations topics track reviews_needed",
        "Write one row for each paper. Only the first column is needed, with an id such as 1 or P1. "
        "Separate the items of a list with a semicolon.",
    ),
    "reviewers": (
        "reviewer name email affiliation topics senior min_load max_load tracks collaborators",
        "Write one row for each reviewer. Only the first column is needed. A max_load of 0 means no papers.",
    ),
    "bids": (
        "paper reviewer bid",
        "Write one row for each bid: yes, maybe, no or conflict. Leave out pairs with no answer.",
    ),
    "similarity": ("paper reviewer similarity", "Optional. Scores of fit from 0 to 1, if you have them."),
    "conflicts": ("paper reviewer reason", "Pairs that must never be assigned."),
    "limits": ("paper reviewer limit", "Optional. The highest chance, from 0 to 1, for one pair."),
    "publications": (
        "reviewer title abstract",
        "Optional. Reviewers' own papers, from which fit is computed.",
    ),
    "reviews": (
        "paper reviewer grade prediction confidence comments confidential",
        "Later, write one row for each review. For the prediction, ask each reviewer, before they see other "
        "reviews: What % of the other reviewers will recommend acceptance?",
    ),
    "assignment": ("paper reviewer", "Optional. Pairs that you have already decided on."),
}
_CHOICES = {"bid": ("yes", "maybe", "no", "conflict"), "senior": ("yes", "no")}
# As text, so that Excel leaves an id such as 007 or 1-2 alone.
_FORMATS = {"paper": "@", "reviewer": "@"}


def write_blank_workbook(path: Path) -> None:
    require_ending(path, [".xlsx"])
    advice = [(f"The {name} sheet", text) for name, (_, text) in _SHEETS.items()]
    advice.append(
        ("When you are done", "Save this file and drop it on PeerDesk. Sheets you don't need can stay empty.")
    )
    blanks = [
        OutputTable(name, header.split(), [], _FORMATS, _CHOICES) for name, (header, _) in _SHEETS.items()
    ]
    write_tables(path, [OutputTable("Read me", ["Where", "What to fill in"], advice), *blanks])
