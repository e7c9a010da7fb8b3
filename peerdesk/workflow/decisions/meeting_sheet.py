"""The sheet for a meeting that is held away from PeerDesk: written, and read back when it is filled in."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import id_key, words_of
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.decisions.agenda import Case, cases
from peerdesk.workflow.decisions.deciding import decide, decision_on, set_meta_review, set_note
from peerdesk.workflow.decisions.meeting import who_must_leave
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.words import grade_text, why_discuss
from peerdesk.workflow.reviews.common_scale import LONGEST_DROP_DOWN

_PAPER, _DECISION, _NOTE, _META_REVIEW = "Paper", "Decision", "Note", "Meta-review for the authors"
_CODE = "Code (leave as it is)"
"""It tells which cells nobody has changed, so that an old sheet can't undo a later decision."""
_STANDING = ("Rank", "Average", "Rank by average", "Grades", "To discuss")


def export_meeting_sheet(project: Project, ranking: Ranking, path: Path) -> None:
    workshop, leaving = project.workshop, who_must_leave(project)

    def line(case: Case) -> list[Cell]:
        standing: list[Cell] = [None] * len(_STANDING)
        if row := case.ranked:
            grades = "; ".join(map(grade_text, row.grades))
            standing = [row.rank, row.average, row.average_rank, grades, why_discuss(row)]
        decision, track = case.decision, workshop.tracks[case.paper]
        start = [case.paper, workshop.title_of(case.paper), "; ".join(leaving[case.paper]), case.words]
        texts = decision.label, decision.note, decision.meta_review
        return [*start, case.agenda_number, *standing, *texts, track, " ".join(map(_code_of, texts))]

    header = [
        _PAPER,
        "Title",
        "Must leave the room",
        "Situation",
        "Agenda",
        *_STANDING,
        _DECISION,
        _NOTE,
        _META_REVIEW,
        "Track",
        _CODE,
    ]
    labels = project.round.settings.labels
    fits_a_list = (
        not any("," in each or '"' in each for each in labels) and len(",".join(labels)) <= LONGEST_DROP_DOWN
    )
    choices = {_DECISION: labels} if fits_a_list else {}
    rows = map(line, cases(project, ranking))
    unprinted = header[header.index(_META_REVIEW) :]
    table = OutputTable(
        "Meeting",
        header,
        rows,
        {"Average": "0.00"},
        choices,
        spacious=[_NOTE],
        titles={"Rank": f"Rank by {METHODS[ranking.method].phrase}"},
        unprinted=unprinted,
    )
    write_tables(path, [table])


def read_meeting_sheet(project: Project, sheets: Sequence[Sheet]) -> Project:
    """An empty cell changes nothing. One bad cell refuses the sheet, so that no meeting is half read."""
    known = project.round.settings.labels
    # Marks count: "Accept?" is no decision, and "Accept*" may be another one.
    labels = {_plain(label): label for label in known} | {label: label for label in known}
    ids = {id_key(paper): paper for paper in project.workshop.paper_positions}
    problems, unknown, seen = [], [], set()
    for cells in _rows(sheets):
        (text, place), label_place = cells[_PAPER], cells[_DECISION][1]
        label, note, meta_review = _changed_texts(cells)
        if not (label or note or meta_review) or text in project.workshop.withdrawn:
            continue
        if (paper := ids.get(id_key(text))) is None or paper in seen:
            fault = "is in this sheet twice" if paper else "is not in this project"
            problems.append(Problem(f"The paper {quoted(text)} {fault}.", place))
            continue
        seen.add(paper)
        if project.chairs.is_anothers(paper):
            continue
        meant = labels.get(label) or labels.get(_plain(label))
        if label and not meant:
            unknown.append((label, label_place))
        elif meant and meant != decision_on(project, paper).label:
            project = decide(project, [paper], meant)
        project = set_note(project, paper, note) if note else project
        project = set_meta_review(project, paper, meta_review) if meta_review else project
    if unknown:
        problems.insert(0, _not_decisions(unknown, known))
    if problems:
        raise InputError(problems)
    return project


def _not_decisions(cells: Sequence[tuple[str, Place]], known: Sequence[str]) -> Problem:
    (label, place), *others = cells
    message = f"{quoted(label)} is not one of your decisions."
    if others:
        message += (
            f" The same goes for {listed((f'{quoted(text)} in {at.cell}' for text, at in others), 12)}."
        )
    advice = f"Write {listed(known, most=20, last='or')}, or add a decision under Workshop settings."
    return Problem(f"{message} {advice}", place)


def _changed_texts(cells: dict[str, tuple[str, Place]]) -> list[str]:
    """The decision, the note and the meta-review. Each is empty if it is still as it was exported."""
    *texts, code = (
        cells[name][0] if name in cells else "" for name in (_DECISION, _NOTE, _META_REVIEW, _CODE)
    )
    codes = dict(enumerate(code.split()))
    return ["" if _code_of(text) == codes.get(number) else text for number, text in enumerate(texts)]


def _code_of(text: str) -> str:
    return hashlib.sha256(ascii(text.split()).encode()).hexdigest()[:6]


def _plain(label: str) -> str:
    """So that "rejected" is Reject."""
    return " ".join(label.casefold().split()).removesuffix("ed")


def what_the_sheet_changed(before: Project, after: Project) -> str:
    pairs = {paper: (decision_on(before, paper), new) for paper, new in after.round.decisions.items()}
    new = sum(now.label != old.label and not old.label for old, now in pairs.values())
    texts = sum((now.note, now.meta_review) != (old.note, old.meta_review) for old, now in pairs.values())
    overruled = [
        f"{after.workshop.paper_phrase(paper)} from {old.label} to {now.label}"
        for paper, (old, now) in pairs.items()
        if old.label not in ("", now.label)
    ]
    replaced = [
        f"the {name} of {after.workshop.paper_phrase(paper)}"
        for paper, (old, now) in pairs.items()
        for name, was, text in (
            ("note", old.note, now.note),
            ("meta-review", old.meta_review, now.meta_review),
        )
        if was.strip() not in ("", text.strip())
    ]
    changed = f" It changed {listed([*overruled, *replaced], 8)}." if overruled or replaced else ""
    if after.chairs.charges:
        changed += " Only the rows of your own papers were read. Your co-chair can read the same sheet."
    return (
        f"The sheet gave {counted(new, 'new decision')}, and new text for {counted(texts, 'paper')}.{changed}"
    )


def _rows(sheets: Sequence[Sheet]) -> Iterator[dict[str, tuple[str, Place]]]:
    """The cells of the columns that are read back, by their header."""
    has_found_one = False
    for sheet in sheets:
        columns: dict[str, int] = {}
        for row, cells in sheet.filled_rows():
            if _PAPER in columns and _DECISION in columns:
                yield {name: (cell_at(cells, at), sheet.place(row, at)) for name, at in columns.items()}
            else:
                # From the right, so that a column that somebody added does not displace the sheet's own.
                named = reversed(list(enumerate(map(_column_called, cells))))
                columns = {name: at for at, name in named if name}
        has_found_one |= _PAPER in columns and _DECISION in columns
    if not has_found_one:
        raise InputError(f'This is not a meeting sheet: it has no columns "{_PAPER}" and "{_DECISION}".')


def _column_called(header: str) -> str:
    found = words_of(header)
    if re.fullmatch(r"meta ?reviews?( (for|to) (the )?authors?)?", found):
        return _META_REVIEW
    if {"note", "notes"} & set(found.split()):
        return _NOTE
    return next((name for name in (_PAPER, _DECISION, _CODE) if found == words_of(name)), "")
