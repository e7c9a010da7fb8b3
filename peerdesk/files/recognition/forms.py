"""What is particular to the answers to a Google or Microsoft form."""

import re
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.recognition.layout import Layout, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import words_of
from peerdesk.model.people import person_key
from peerdesk.model.wording import listed, quoted

Moment = tuple[int, ...]
_TIME = re.compile(
    r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})"
    r"(?:[ T,]+(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?[.\d]*\s*([ap]m)?)?"
    r"(\s*(z|utc|gmt|[a-z]{3,4})?[+\-\d:]*)",
    re.IGNORECASE,
)
FIRST_HEADERS = ("timestamp", "start time", "respondent id")
"""How the downloads of Google Forms, Microsoft Forms and SurveyMonkey begin."""
_AFTER_A_QUESTION = re.compile(r"^.*?[^\d\s]\.(?=#?\S{0,30}\d\S{0,30}\s{0,9}(?::|\s[-–]\s))")


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def form_label(header: str) -> str:
    """The paper in "Your bids [12: A title]", as Google writes it, or in "Your bids.12: A title"."""
    _, bracket, inside = header.partition("[")
    if bracket and header.endswith("]"):
        return inside[:-1].strip()
    return _AFTER_A_QUESTION.sub("", header, count=1) if _AFTER_A_QUESTION.match(header) else header


def with_latest_answers(table: Table) -> Layout:
    """Whoever answers again adds a row. The later answer counts."""
    records = in_order_of_answering(list(table.records()))
    latest = {key: record for record in records if (key := _answer_key(record))}
    replaced = {
        record.row: latest[key].row
        for record in records
        if (key := _answer_key(record)) and latest[key] is not record
    }
    layout = replace(table.layout, is_form=True, replaced_rows=replaced)
    if not replaced:
        return layout
    who = dict.fromkeys(_who(record) for record in records if record.row in replaced)
    remark = f"{listed(who)} answered more than once. The latest answer was read."
    if table.kind in ("reviewers", "papers") and "conflict" in table.columns:
        remark += " The conflicts of every answer were kept."
    return replace(layout, remark=f"{layout.remark} {remark}".strip())


def sender_of(submission: Record) -> str:
    return person_key(submission.text("author_emails") or submission.text("authors"))


def _who(record: Record) -> str:
    person = record.person_name or record.identity("reviewer")[0] or record.text("author_emails")
    paper = record.text("title") or record.text("paper")
    return f"{person} (about {quoted(paper)})" if person and paper else person or paper


def _answer_key(record: Record) -> tuple[str, ...] | None:
    """What two rows share if one is a second answer to the same thing. None if that can't be told."""
    table = record.table
    person, paper = person_key(record.identity("reviewer")[0]), words_of(record.identity("paper")[0])
    key: tuple[str, ...]
    if table.kind == "papers":
        key = (sender_of(record), words_of(record.text("title")))
    elif table.kind == "reviewers" or (table.is_grid and table.kind == "bids") or _has_scored_all(record):
        key = (person, "all papers")
    elif table.kind in ("reviews", "bids") and table.has_a_pair_a_row:
        key = (person, paper, words_of(record.text("question")) or "all questions")
    else:
        # A second declaration of conflicts adds to the first.
        return None
    return key if all(key) else None


def _has_scored_all(record: Record) -> bool:
    """A judge may also send a form for all papers once for each, and then every row counts."""
    labels = record.table.layout.labels
    scored = {label for column, label in labels.items() if cell_at(record.cells, column)}
    return record.table.kind == "reviews" and len(scored) * 2 > len(set(labels.values()))


def in_order_of_answering(records: list[Record]) -> list[Record]:
    """By time, since a sheet may be sorted. If 1/2 could be January or February, the rows' order decides."""
    readings = list(_times_of(records).values())
    if not readings or any(times == sorted(times) for times in readings):
        return records
    return [records[index] for index in sorted(range(len(records)), key=readings[0].__getitem__)]


def latest_answers(tables: Sequence[Table]) -> list[Moment]:
    """When each download was last answered. All are empty unless their dates can be read in one way."""
    readings = [_times_of(list(table.records(with_replaced=True))) for table in tables]
    ways = [way for way in (False, True) if all(each.get(way) for each in readings)]
    ways.sort(key=lambda way: any(each[way] != sorted(each[way]) for each in readings))
    return [max(each[ways[0]]) if ways else () for each in readings]


def _times_of(records: Sequence[Record]) -> dict[bool, list[Moment]]:
    """Each possible reading of the rows' times, by whether the day comes first."""
    header = records[0].table.header if records else []
    columns = [*(c for c, text in enumerate(header) if words_of(text) in FIRST_HEADERS), *range(3)]
    column = next((c for c in columns if all(is_time(cell_at(each.cells, c)) for each in records)), None)
    if column is None:
        return {}
    readings = {way: [_moment(record.text_in(column), way) for record in records] for way in (False, True)}
    return {way: times for way, times in readings.items() if all(time[1] <= 12 for time in times)}


def _moment(text: str, is_day_first: bool) -> Moment:
    match = _TIME.fullmatch(text)
    assert match is not None
    first, second, third, hour, minute, seconds = (int(part or 0) for part in match.groups()[:6])
    if match[7]:
        hour = hour % 12 + (12 if match[7].lower() == "pm" else 0)
    if len(match[1]) == 4:
        return first, second, third, hour, minute, seconds
    month, day = (second, first) if is_day_first else (first, second)
    return third, month, day, hour, minute, seconds
