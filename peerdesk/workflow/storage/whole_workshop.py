"""The whole workshop as one workbook: the chair's archive, which needs no PeerDesk to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import require_ending, write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.version import VERSION
from peerdesk.model.workshop import Bid, IdPair, Workshop
from peerdesk.workflow.chairs.naming import conflicts_in_words
from peerdesk.workflow.data.editing import with_nobody_withdrawn
from peerdesk.workflow.data.extra_columns import ExtraColumns
from peerdesk.workflow.decisions.deciding import decision_on
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.export import ranking_sheet
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.amendments import field_name, fields_of
from peerdesk.workflow.reviews.review_in_full import history_of
from peerdesk.workflow.reviews.review_status import Standing

# A cell holds 32,767 units, and one character can take two.
_LONGEST_PIECE = 16_000
_PAIR = ("Paper", "Title", "Reviewer", "Name")
_WITHDRAWN = "the paper is withdrawn"


def export_whole_workshop(project: Project, path: Path, monitor: Monitor) -> None:
    require_ending(path, [".xlsx"])
    everything, withdrawn = with_nobody_withdrawn(project), project.workshop.withdrawn
    standings = [*project.standings, *(each for each in everything.standings if each.key[0] in withdrawn)]
    history = [(each.time, each.title, each.details) for each in project.history]
    tables = [
        _about(project),
        _papers(project),
        _reviewers(project.workshop),
        _bids(everything.workshop),
        _conflicts(project.workshop, everything.workshop),
        _panels(project),
        _reviews(project.workshop, standings),
        _corrections(project, standings),
        _ranking(project, monitor),
        _decisions(project),
        _sent(project),
        OutputTable("History", ["When", "What", "Details"], history),
    ]
    write_tables(path, list(map(_with_long_texts_continued, tables)))


def _about(project: Project) -> OutputTable:
    rows = [
        ("Workshop", project.round.settings.workshop),
        ("Who may read it", "It names reviewers and holds confidential remarks. Keep it among the chairs."),
        ("Long texts", "A text that is too long for one cell goes on in the next row."),
        ("PeerDesk version", VERSION),
    ]
    if project.is_demo:
        rows.append(("Demo", "Every paper, person, bid and review is invented."))
    if sealed := sorted(project.chairs.sealed):
        papers = project.workshop.papers_phrase(sealed, len(sealed))
        rows.append(("Left out", f"Because of a conflict, this workbook says little about {papers}."))
    return OutputTable("About", ["What", "Answer"], rows)


def _papers(project: Project) -> OutputTable:
    workshop, chairs = project.workshop, project.chairs
    papers = workshop.with_the_absent("paper")
    extras = ExtraColumns(papers)
    rows = [
        [
            *(each.id, each.title, "yes" if each.id in workshop.withdrawn else "", each.track),
            *map("; ".join, (each.authors, each.author_emails, each.affiliations, each.collaborators)),
            *("; ".join(each.topics), each.reviews_needed, *extras.cells(each), each.abstract),
            chairs.people[chairs.charge_of(each.id).chair].name if chairs.people else "",
            conflicts_in_words(project, each.id),
        ]
        for each in papers
    ]
    header = ["Paper", "Title", "Withdrawn", "Track", "Authors", "Addresses", "Institutions", "Collaborators"]
    header += [
        "Topics",
        "Reviews needed",
        *extras.header,
        "Abstract",
        "Chair in charge",
        "A chair's conflict",
    ]
    return OutputTable("Papers", header, rows, links=("Link",))


def _reviewers(workshop: Workshop) -> OutputTable:
    people = workshop.with_the_absent("reviewer")
    extras = ExtraColumns(people)
    rows = [
        [
            *(each.id, each.name, each.address, each.affiliation),
            *("yes" if is_so else "" for is_so in (each.id in workshop.former_reviewers, each.senior)),
            *(each.min_load, each.max_load, each.stands_in_for),
            *map("; ".join, (each.topics, each.tracks, each.collaborators)),
            "; ".join((*(each.written or each.declarations), *each.domains)),
            *extras.cells(each),
        ]
        for each in people
    ]
    header = ["Reviewer", "Name", "Email", "Affiliation", "Withdrawn", "Senior", "Min load", "Max load"]
    header += ["Substitute for", "Topics", "Tracks", "Collaborators", "Declared conflicts", *extras.header]
    return OutputTable("Reviewers", header, rows)


def _named(workshop: Workshop, ids: IdPair) -> list[Cell]:
    return [ids[0], workshop.paper(ids[0]).title, ids[1], workshop.reviewer(ids[1]).name]


def _bids(workshop: Workshop) -> OutputTable:
    pairs = np.argwhere(workshop.answered_mask | workshop.bid_mask(Bid.CONFLICT)).tolist()
    rows = ([*_named(workshop, workshop.ids_of((p, r))), workshop.bid_word(p, r)] for p, r in pairs)
    return OutputTable("Bids", [*_PAIR, "Bid"], rows)


def _conflicts(workshop: Workshop, with_the_withdrawn: Workshop) -> OutputTable:
    def lines(each: Workshop) -> dict[IdPair, tuple[str, str]]:
        return {
            each.ids_of(pair): ("possible" if pair in each.possible else "certain", reason)
            for pair, reason in sorted(each.conflicts.items())
        }

    absent = {ids: line for ids, line in lines(with_the_withdrawn).items() if not workshop.pair_of(ids)}
    rows = [[*_named(workshop, ids), *line] for ids, line in (lines(workshop) | absent).items()]
    return OutputTable("Conflicts", [*_PAIR, "How sure", "Reason"], rows)


def _panels(project: Project) -> OutputTable:
    workshop, lost = project.workshop, set(Panels.of(project).lost if project.draw else ())
    order = {each.id: number for number, each in enumerate(workshop.with_the_absent("paper"))}
    rows = [
        [
            *_named(workshop, ids),
            project.seats[ids].value,
            "yes" if project.leads.get(ids[0]) == ids[1] else "",
            _WITHDRAWN if ids[0] in workshop.withdrawn else "",
        ]
        for ids in sorted(project.seats.keys() - lost, key=lambda ids: (order.get(ids[0], -1), ids))
    ]
    return OutputTable("Panels", [*_PAIR, "How it came about", "Lead", "Remark"], rows)


def _reviews(workshop: Workshop, standings: Sequence[Standing]) -> OutputTable:
    answers = [fields_of(each.review) for each in standings]
    fields = list(dict.fromkeys(field for own in answers for field, text in own.items() if text))
    rows = [
        [
            *_named(workshop, each.entry.ids),
            _WITHDRAWN if each.key[0] in workshop.withdrawn else each.words,
            *(own.get(field, "") for field in fields),
            "\n\n".join(f"{remark.where}: {remark.text}" for remark in each.entry.remarks),
        ]
        for each, own in zip(standings, answers, strict=True)
    ]
    return OutputTable("Reviews", [*_PAIR, "Status", *map(field_name, fields), "Other remarks"], rows)


def _corrections(project: Project, standings: Sequence[Standing]) -> OutputTable:
    rows = [
        [*_named(project.workshop, each.entry.ids), *line]
        for each in standings
        for line in (*history_of(project, each), *_changes_for_the_letter(project, each))
    ]
    return OutputTable("Corrections", [*_PAIR, "What", "Text"], rows)


def _changes_for_the_letter(project: Project, standing: Standing) -> list[tuple[str, str]]:
    return [
        (
            f"{field_name(each.part)}, changed for the letter",
            f"From: {each.before}\nTo: {each.after or '(nothing)'}",
        )
        for each in project.round.rewordings
        if each.key == standing.key
    ]


def _ranking(project: Project, monitor: Monitor) -> OutputTable:
    try:
        return ranking_sheet(rank_project(project, monitor), project.workshop, is_for_people=True)
    except InputError as error:
        # The rest of the archive is worth having at any stage of the round.
        return OutputTable("Ranking", ["Why there is no ranking"], [[str(error)]])


def _decisions(project: Project) -> OutputTable:
    workshop = project.workshop
    decisions = ((each, decision_on(project, each.id)) for each in workshop.with_the_absent("paper"))
    rows = [
        [
            each.id,
            each.title,
            it.label,
            "yes" if each.id in workshop.withdrawn else "",
            it.note,
            it.meta_review,
        ]
        for each, it in decisions
    ]
    return OutputTable("Decisions", ["Paper", "Title", "Decision", "Withdrawn", "Note", "Meta-review"], rows)


def _sent(project: Project) -> OutputTable:
    papers = {each.id for each in project.workshop.with_the_absent("paper")}
    rows = [
        [
            *(each.time, each.kind.value, project.workshop.entry(each.kind.side, each.about).label),
            *("; ".join(each.to), each.fate.value, each.remark),
            "; ".join(dict.fromkeys(about for _, about in each.told if about in papers)),
            *(each.subject, each.body),
        ]
        for each in project.sent.values()
    ]
    return OutputTable(
        "Sent", ["When", "Kind", "About", "To", "State", "Remark", "Papers", "Subject", "Text"], rows
    )


def _with_long_texts_continued(table: OutputTable) -> OutputTable:
    def rows() -> Iterator[list[Cell]]:
        for row in table.rows:
            yield [cell[:_LONGEST_PIECE] if isinstance(cell, str) else cell for cell in row]
            texts = [cell if isinstance(cell, str) else "" for cell in row]
            for start in range(_LONGEST_PIECE, max(map(len, texts)), _LONGEST_PIECE):
                yield [row[0], *(text[start : start + _LONGEST_PIECE] for text in texts[1:])]

    return replace(table, rows=rows())
