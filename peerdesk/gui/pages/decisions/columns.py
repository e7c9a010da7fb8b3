"""The columns of the Decisions step's table."""

from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.decisions.agenda import Verdict
from peerdesk.workflow.decisions.deciding import set_note
from peerdesk.workflow.decisions.places import tracks_of
from peerdesk.workflow.decisions.view import DecisionsView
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
        if cases[line].verdict is Verdict.BORDERLINE and not cases[line].decision.label:
            return Emphasis.FAIR
        return Emphasis.MUTED if cases[line].verdict in (Verdict.CLEARLY_IN, Verdict.CLEARLY_OUT) else None

    def of_the_decision(line: int) -> Emphasis | None:
        if cases[line].is_outdated:
            return Emphasis.ALERT
        return Emphasis.STRONG if cases[line].is_accepted else None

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
        Column("Average", partial(ranked, "average"), "{:.2f}".format, True),
        Column(
            "Rank by average",
            partial(ranked, "average_rank"),
            numeric=True,
            words=rank_by_average,
            hint="The rank before calibration. The sign = marks a tie.",
        ),
        Column(
            "Likely ranks",
            partial(ranked, "rank_range"),
            lambda ends: f"{ends[0]}–{ends[1]}",
            True,
            hint="With other reviewers, its rank would be in this range 9 times out of 10.",
        ),
        Column(
            "Agenda",
            lambda line: cases[line].agenda_number,
            numeric=True,
            hint="The order of discussion. The closest case comes first.",
        ),
        Column("Situation", lambda line: cases[line].words, emphasis=of_the_case),
        Column(
            "Decision",
            lambda line: flagged(cases[line].decision.label, cases[line].is_outdated),
            emphasis=of_the_decision,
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
    if tracks_of(view.project):
        columns.insert(2, Column("Track", lambda line: workshop.tracks[papers[line].id]))
    return columns, [case.paper for case in cases]
