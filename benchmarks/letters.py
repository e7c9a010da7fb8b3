"""False alarms of the highlights, and the time that letters take: python -m benchmarks.letters"""

import csv
import random
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.measuring import SHARED, timed
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import RoundSettings
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.mail.highlights import Highlighter, language_identifier
from peerdesk.workflow.mail.view import mail_view, proofs_of, without_a_highlight
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.round_settings import set_round_settings
from tests.support import csv_rows, project_of

COMMITTEE, PAPERS = 60, 1500
MOST_MARKED = 0.05
# Common ones, since a rare name raises no false alarm.
_FIRST_NAMES = (
    "Anna David Maria Wei John Sara Mark Li Paul Elena Ahmed Grace Peter Yuki Laura Raj Will Emma Jan Ben"
)
_SURNAMES = "Smith Wang Garcia Müller Kim Brown Chen Singh Rossi Lee White Martin Silva Young Khan Sato Li"


def real_texts() -> list[str]:
    return [row["text"] for row in csv_rows(SHARED / "reviews" / "f1000_texts.csv")]


def reviewed(folder: Path, texts: list[str], committee: int, seed: int) -> Project:
    """Each paper has three reviewers, and three of these texts."""
    rng = random.Random(seed)
    names = [f"{first} {last}" for first in _FIRST_NAMES.split() for last in _SURNAMES.split()]
    chair, *people = rng.sample(names, committee + 1)
    with (folder / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["paper", "reviewer", "grade (1-5)", "comments"])
        for start in range(0, len(texts), 3):
            panel = zip(rng.sample(people, 3), texts[start : start + 3], strict=False)
            rows.writerows([f"P{start // 3}", who, rng.randint(1, 5), text] for who, text in panel)
    (folder / "reviewers.csv").write_text(
        "\n".join(["reviewer,name", *(f"{each},{each}" for each in people)]), "utf-8"
    )
    project = project_of(folder / "reviewers.csv", folder / "reviews.csv")
    return set_round_settings(project, RoundSettings(chair=chair))


def share_marked(folder: Path, seed: int) -> float:
    project = reviewed(folder, real_texts(), COMMITTEE, seed)
    highlighter = Highlighter(project)
    return mean(any(highlighter.in_texts(each.paper, [each.comments])) for each in project.reviews)


def many_letters(folder: Path) -> Project:
    """Each sentence ends in a number of its own, so that nothing is remembered from an earlier review."""
    texts = real_texts()
    own = [texts[number % len(texts)].replace(". ", f" {number}. ") for number in range(3 * PAPERS)]
    project = reviewed(folder, own, 300, 0)
    return decide(project, project.workshop.paper_positions, "Accept")


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        loading = timed(language_identifier)[0]
        shares = [share_marked(Path(name), seed) for seed in range(20)]
        project = many_letters(Path(name))
    print(f"Real reviews with a highlight: {mean(shares):.1%} ({min(shares):.1%} to {max(shares):.1%})")
    listing = timed(partial(mail_view, project, Monitor()))[0]
    opening, proofs = timed(partial(proofs_of, project, list(project.workshop.paper_positions)))
    searching = timed(partial(without_a_highlight, project, proofs, proofs.letters, Monitor()))[0]
    print(f"Preparing {PAPERS:,} letters: {listing:.2f} s. Opening them to read: {opening:.2f} s.")
    print(f"The highlights of all: {searching:.1f} s, or {searching / PAPERS * 1000:.0f} ms a letter.")
    print(f"Loading the language model, once: {loading:.1f} s.")
    return 0 if mean(shares) <= MOST_MARKED else 1


if __name__ == "__main__":
    sys.exit(main())
