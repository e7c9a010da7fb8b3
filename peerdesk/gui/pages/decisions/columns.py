"""The columns of the Decisions step's table."""

from collections.abc import Sequence
from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import shortened
from peerdesk.workflow.decisions.agenda import Verdict
from peerdesk.workflow.decisions.deciding import set_note
from peerdesk.workflow.decisions.places import tracks_of
from peerdesk.workflow.decisions.submissions import columns_of_paper
from peerdesk.workflow.decisions.view import DecisionsView
from peerdesk.workflow.decisions.waiting_list import move_on_the_list
from peerdesk.workflow.ranking.ranked import AVERAGE
from peerdesk.workflow.ranking.words import why_discuss


def case_columns(desk: Desk, view: DecisionsView) -> Contents:
    workshop, cases = view.project.workshop, view.cases
    papers = [workshop.papers[workshop.paper_positions[case.paper]] for case in cases]

    def ranked(field: str, line: int) -> object:
        return getattr(cases[line].ranked, field, None)

    def rank_by_average(line: int) -> str:
        row = cases[line].ranked
        return str(row.positions[AVERAGE]) if row else ""

    def paper(line: int) -> str:
        row = cases[line].ranked
        return flagged(papers[line].label, bool(row and why_discuss(row)))

    def about_the_paper(line: int) -> str:
        row = cases[line].ranked
        return f"{papers[line].label}\n{why_discuss(row) if row else ''}".strip()

    def note(line: int, text: str) -> None:
        desk.change("Edit note", partial(set_note, paper=cases[line].paper, note=text))

    def of_the_case(line: int) -> Emphasis | None:
        case = cases[line]
        if (case.agenda_number or case.verdict.needs_people) and not case.decision.label:
            return Emphasis.FAIR
        return Emphasis.MUTED if case.verdict is Verdict.CLEAR or case.decision.label else None

    def wait_at(line: int, text: str) -> None:
        move = partial(move_on_the_list, waiting=view.waiting, paper=cases[line].paper, typed=text)
        desk.change("Reorder waiting list", move)

    def of_the_decision(line: int) -> Emphasis | None:
        if cases[line].is_outdated:
            return Emphasis.ALERT
        return Emphasis.STRONG if cases[line].is_accepted else None

    # The decision comes early, since the chair's own columns may push the last ones off the screen.
    columns = [
        Column("Rank", partial(ranked, "rank"), numeric=True),
        Column(
            "Paper",
            lambda line: papers[line].label,
            stretch=True,
            wraps=True,
            words=paper,
            tip=about_the_paper,
        ),
        Column(
            "Decision",
            lambda line: flagged(cases[line].decision.label, cases[line].is_outdated),
            emphasis=of_the_decision,
        ),
        Column("Situation", lambda line: cases[line].words, emphasis=of_the_case, wraps=True, stretch=True),
        Column(
            "Agenda",
            lambda line: cases[line].agenda_number,
            numeric=True,
            hint="The order in the meeting. The two papers at each line come first.",
        ),
        *submission_columns(view, [case.paper for case in cases]),
        Column("Average", partial(ranked, "average"), "{:.2f}".format, True),
        Column(
            "By average",
            partial(ranked, "average_rank"),
            numeric=True,
            words=rank_by_average,
            hint="The rank before calibration. The sign = marks a tie.",
        ),
        Column(
            "Note",
            lambda line: cases[line].decision.note,
            edit=note,
            stretch=True,
            wraps=True,
            hint="Double-click or press Enter to type. Authors never see it.",
        ),
    ]
    if places := {paper: number for number, paper in enumerate(view.waiting, 1)}:
        hint = "The order of the waiting list. Type another number to move a paper."
        waits = Column(
            "Waits as", lambda line: places.get(cases[line].paper), numeric=True, edit=wait_at, hint=hint
        )
        columns.insert(3, waits)
    return columns, [case.paper for case in cases]


def submission_columns(view: DecisionsView, papers: Sequence[str]) -> list[Column]:
    workshop, shared = view.project.workshop, view.shared_authors

    def text(header: str, line: int) -> str:
        return columns_of_paper(workshop.paper(papers[line])).get(header, "")

    def shared_authors(line: int) -> str:
        others = shared.get(papers[line], {})
        return flagged(
            "; ".join(f"paper {paper} ({author})" for paper, author in others.items()), bool(others)
        )

    columns = [Column("Track", lambda line: workshop.tracks[papers[line]])] if tracks_of(view.project) else []
    columns += [
        Column(shortened(name, 24), partial(text, name), hint=name, wraps=True) for name in view.columns
    ]
    if any(map(shared.get, papers)):
        hint = "An author of this paper has another paper that is accepted."
        columns.append(Column("Also accepted", shared_authors, hint=hint, wraps=True))
    return columns
