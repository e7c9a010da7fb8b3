"""The columns of the Data step's tables."""

from collections.abc import Sequence
from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.chairs import Chairs
from peerdesk.model.workshop import Paper, Reviewer, Workshop, id_in_the_files, name_of
from peerdesk.workflow.data.editing import edit_entry
from peerdesk.workflow.data.extra_columns import ExtraColumns

_COUNTS = ("reviews_needed", "min_load", "max_load")
_MOST_EXTRAS = 30
_TYPE_HERE = "Double-click to type a number. Leave it empty for the number on the Assign step."


def _identifying(workshop: Workshop, side: str) -> list[Column]:
    entries, absent = workshop.with_the_absent(side), workshop.absent(side)
    columns = [Column(side.capitalize(), lambda row: entries[row].id)]
    if absent:
        rows = range(len(workshop.entries(side)), len(entries))
        emphases = dict.fromkeys(rows, Emphasis.FAIR)
        columns.append(Column("Withdrawn", dict.fromkeys(rows, "yes").get, emphasis=emphases.get))
    if any(
        each.identity.file_id not in ("", name_of(each)) and "@" not in each.identity.file_id
        for each in entries
    ):
        numbers = [None if each.identity.is_gone else id_in_the_files(each) for each in entries]
        hint = "The number that your list has now. PeerDesk's own id never changes."
        columns.append(Column("In your file", numbers.__getitem__, hint=hint))
    return columns


def _text_of(entries: Sequence[object], field: str, row: int) -> str | int | None:
    found: str | int | tuple[str, ...] | None = getattr(entries[row], field)
    if isinstance(found, bool):
        return "yes" if found else ""
    return "; ".join(found) if isinstance(found, tuple) else found


def _editable(desk: Desk, workshop: Workshop, side: str, titles: dict[str, str]) -> list[Column]:
    entries = workshop.with_the_absent(side[:-1])

    def edit(field: str, row: int, text: str) -> None:
        desk.change(
            f"Edit {side[:-1]}", lambda project: edit_entry(project, side, entries[row].id, field, text)
        )

    return [
        Column(
            title,
            partial(_text_of, entries, field),
            numeric=True,
            edit=partial(edit, field),
            placeholder="default",
            hint=_TYPE_HERE,
        )
        if field in _COUNTS
        else Column(
            title,
            partial(_text_of, entries, "address" if field == "email" else field),
            edit=partial(edit, field),
            stretch=field in ("title", "name"),
        )
        for field, title in titles.items()
    ]


def _tallies(workshop: Workshop, axis: int) -> list[Column]:
    """Those who are withdrawn have none."""
    conflicts = dict(enumerate(workshop.conflict_mask.sum(axis=axis)))
    columns = [Column("Conflicts", conflicts.get, numeric=True)]
    if workshop.bids is not None:
        willing = dict(enumerate((workshop.willing_mask & ~workshop.conflict_mask).sum(axis=axis)))
        columns.insert(
            0,
            Column(
                "Yes or maybe",
                willing.get,
                numeric=True,
                hint="Bids of yes or maybe, apart from those with a conflict",
            ),
        )
    return columns


def _extra_columns(entries: Sequence[Paper | Reviewer]) -> list[Column]:
    extras = ExtraColumns(entries)

    def text(number: int, row: int) -> str:
        return extras.cells(entries[row])[number]

    hint = "PeerDesk does not use this column. You can choose to have it in the exported workbooks."
    return [
        Column(title[:40], partial(text, n), hint=hint)
        for n, title in enumerate(extras.header[:_MOST_EXTRAS])
    ]


def paper_columns(desk: Desk, workshop: Workshop, chairs: Chairs) -> Contents:
    ids = [*workshop.paper_positions, *workshop.withdrawn]
    in_charge = [Column("In charge", lambda row: chairs.who_has(ids[row]) or "you")]
    details = {
        "track": "Track",
        "topics": "Topics",
        "authors": "Authors",
        "affiliations": "Their institutions",
        "author_emails": "Their emails",
        "abstract": "Abstract",
    }
    if any(paper.collaborators for paper in workshop.papers):
        details["collaborators"] = "Their collaborators"
    return [
        *_identifying(workshop, "paper"),
        *(in_charge if any(map(chairs.is_anothers, ids)) else []),
        *_editable(desk, workshop, "papers", {"title": "Title", "reviews_needed": "Reviews needed"}),
        *_tallies(workshop, 1),
        *_editable(desk, workshop, "papers", details),
        *_extra_columns(workshop.with_the_absent("paper")),
    ], ids


def reviewer_columns(desk: Desk, workshop: Workshop) -> Contents:
    details = {
        "senior": "Senior",
        "email": "Email",
        "affiliation": "Affiliation",
        "topics": "Topics",
        "tracks": "Tracks",
        "declarations": "Declared conflicts",
    }
    if any(reviewer.collaborators for reviewer in workshop.reviewers):
        details["collaborators"] = "Collaborators"
    members = [
        each.stands_in_for and workshop.reviewer_name(each.stands_in_for)
        for each in workshop.with_the_absent("reviewer")
    ]
    return [
        *_identifying(workshop, "reviewer"),
        *([Column("Substitute for", members.__getitem__)] if any(members) else []),
        *_editable(
            desk, workshop, "reviewers", {"name": "Name", "min_load": "Min load", "max_load": "Max load"}
        ),
        *_tallies(workshop, 0),
        *_editable(desk, workshop, "reviewers", details),
        *_extra_columns(workshop.with_the_absent("reviewer")),
    ], [*workshop.reviewer_positions, *workshop.former_reviewers]
