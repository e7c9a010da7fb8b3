"""Why each column has its role, in a few words for the card."""

from dataclasses import replace
from itertools import islice

from peerdesk.files.mapping import TableMapping
from peerdesk.files.propose.headers import cues_for, plain_role
from peerdesk.files.propose.profile import SAMPLE_ROWS, Profile
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.model.wording import listed, quoted

_ALSO_SUGGESTED_BY = {
    "grade": {"score", "total"}, "bid": {"score"}, "similarity": {"score"}, "grades": {"total"},
    "paper": {"id", "team"}, "title": {"paper", "team", "name"}, "other_id": {"id", "team"},
    "reviewer": {"id", "name"}, "name": {"reviewer"}, "authors": {"name"},
    "author_emails": {"email"}, "affiliations": {"affiliation"},
}  # fmt: skip
_BY_ROLE = {
    "time": "It says when each answer was sent.",
    "comments": "Its header says that it is for the authors.",
    "confidential": "Its header or its place suggests that it is private.",
    "text": "It holds prose, and its header does not say for whom.",
    "criterion": "It holds grades, but not the overall one.",
    "question": "Each paper has several rows, which differ here.",
    "overall": "You chose another column to rank by.",
}


def with_reasons(table: Table) -> TableMapping:
    body = [row.cells for row in islice(table.rows(), SAMPLE_ROWS)]
    return table.mapping.with_columns(
        {n: replace(column, reason=_reason(table, n, body)) for n, column in enumerate(table.mapping.columns)}
    )


def _reason(table: Table, number: int, body: list[list[str]]) -> str:
    column, platform = table.mapping.columns[number], table.mapping.platform
    if column.is_chosen:
        return "You chose this."
    if column.reason or not table.kind:
        return column.reason
    if platform:
        return f"{platform} writes it here." if column.role else "PeerDesk does not need it."
    if column.is_grouped:
        side = "reviewer" if column.reviewer else "paper"
        return "Such columns repeat." if column.group else f"Its header names the {side}."
    meant = {column.role, *_ALSO_SUGGESTED_BY.get(column.role, ())}
    if column.role and plain_role(column.header) in meant:
        return "Its header says so."
    if column.role in _BY_ROLE:
        return _BY_ROLE[column.role]
    profile = Profile(number, column.header, [cell_at(cells, number) for cells in body])
    if not column.role:
        if profile.is_empty:
            return "It is empty."
        return (
            "It seems to be a total, a count or a date."
            if column.is_spare
            else "PeerDesk sees no use for it."
        )
    if cues := cues_for(column.header, meant):
        return f"Its header has {listed(map(quoted, cues), most=2)}, and its cells fit."
    return f"Its header is unclear, but it holds {_contents_of(profile)}."


def _contents_of(column: Profile) -> str:
    kinds = {
        "email addresses": column.holds_emails,
        "links": column.holds_links,
        "numbers": column.is_numeric,
        "bids or grades": column.holds_answers,
        "sentences": column.holds_sentences,
        "names": column.holds_names,
        "another text in each row": column.is_unique,
    }
    return next((kind for kind, holds in kinds.items() if holds), "texts that repeat")
