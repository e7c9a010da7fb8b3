"""The sheets that go out to reviewers. Each is built from scratch, so it holds nobody else's data."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.folders import safe_stem, write_folder
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Paper
from peerdesk.workflow.panels.panels import sound_panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.scale import SettledScale
from peerdesk.workflow.reviews.pdfs import find_pdfs
from peerdesk.workflow.reviews.yardstick import Yardstick

PREDICTION = "What % of the other reviewers will recommend acceptance?"
Attachment = tuple[str, bytes]


def bidding_sheet(project: Project, reviewer: int) -> Attachment:
    """Papers that they have a conflict with are left out."""
    workshop = project.workshop
    advice = "For each paper that you have a view on, choose yes, maybe, no or conflict under bid."
    papers = [paper for p, paper in enumerate(workshop.papers) if (p, reviewer) not in workshop.conflicts]
    return "bids.xlsx", _sheet(
        project, reviewer, "Your bids", papers, {"bid": ["yes", "maybe", "no", "conflict"]}, [advice]
    )


def review_packet(
    project: Project, reviewer: int, papers: Sequence[int], pdfs: dict[str, Path] | None
) -> Attachment:
    settings, theirs = project.round.settings, [project.workshop.papers[p] for p in papers]
    yardstick = Yardstick.for_new_reviews(project.ledger)
    one_to_five = [str(number) for number in range(1, 6)]
    questions = {
        _grade_question(yardstick.scale): [*yardstick.grades, "abstain"] if yardstick.grades else [],
        "confidence (1 to 5)": one_to_five,
        PREDICTION: [f"{share}%" for share in range(0, 101, 5)],
        **{f"criterion: {name} (1 to 5)": one_to_five for name in settings.criteria},
        "comments for the authors": [],
        "confidential remarks": [],
    }
    advice = [
        "Fill in the shaded cells. Answer the % question on your own, before you see or discuss any "
        "other review.",
        "The authors will see your grade and your comments for them, without your name. Only the chairs "
        "see the rest.",
    ]
    workbook = _sheet(project, reviewer, "Your reviews", theirs, questions, advice)
    if pdfs is None:
        return "reviews.xlsx", workbook
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("reviews.xlsx", workbook)
        for number, paper in enumerate(theirs, 1):
            try:
                # A file's own name may give away its authors.
                archive.writestr(f"{number} - paper {safe_stem(paper.id)}.pdf", pdfs[paper.id].read_bytes())
            except OSError as error:
                raise InputError(f"{pdfs[paper.id]} can't be read: {error.strerror}.") from None
    return "reviews.zip", buffer.getvalue()


def _grade_question(scale: SettledScale) -> str:
    best = f", {scale.lowest:g} = best" if scale.lower_is_better else ""
    return f"grade ({scale.lowest:g} to {scale.highest:g}{best})"


def piles(project: Project) -> dict[int, list[int]]:
    """The papers of each reviewer who has any."""
    return {
        r: np.flatnonzero(pile).tolist()
        for r, pile in enumerate(sound_panels(project).chosen.T)
        if pile.any()
    }


def bidders(project: Project) -> list[int]:
    return [r for r, reviewer in enumerate(project.workshop.reviewers) if reviewer.max_load != 0]


def write_bidding_sheets(project: Project, parent: Path, monitor: Monitor) -> Path:
    sheets = ((r, bidding_sheet(project, r)) for r in monitor.over(bidders(project)))
    return write_folder(
        parent,
        "bidding sheets",
        ((project.workshop.reviewers[r].short_label, ".xlsx", data) for r, (_, data) in sheets),
    )


def write_packets(project: Project, pdf_folder: Path | None, parent: Path, monitor: Monitor) -> Path:
    pdfs = find_pdfs(project, pdf_folder)
    packets = (
        (r, review_packet(project, r, papers, pdfs))
        for r, papers in monitor.over(list(piles(project).items()))
    )
    return write_folder(
        parent,
        "review packets",
        ((project.workshop.reviewers[r].short_label, Path(name).suffix, data) for r, (name, data) in packets),
    )


def _sheet(
    project: Project,
    reviewer: int,
    name: str,
    papers: Sequence[Paper],
    questions: dict[str, list[str]],
    advice: list[str],
) -> bytes:
    """One sheet, with the reviewer's id on every row, to survive renaming, sorting and saving as CSV."""
    from peerdesk.files.writing.workbook import write_workbook

    settings, person = project.round.settings, project.workshop.reviewers[reviewer]
    details = ["title", "abstract"] if settings.double_blind else ["title", "authors", "abstract"]
    rows: list[list[Cell]] = []
    for paper in papers:
        texts = {"title": paper.title, "authors": "; ".join(paper.authors), "abstract": paper.abstract}
        rows.append([paper.id, *(texts[name] for name in details), *("" for _ in questions), person.id])
    preamble = [
        f"{name} for {settings.workshop}: {person.short_label}",
        *advice,
        f"Leave the other cells as they are, and send this file back by {settings.deadline}.",
    ]
    header = ["paper", *details, *questions, "reviewer"]
    choices = {question: answers for question, answers in questions.items() if answers}
    buffer = io.BytesIO()
    write_workbook(
        buffer,
        [OutputTable(name, header, rows, choices=choices, preamble=preamble, to_fill=tuple(questions))],
    )
    return buffer.getvalue()
