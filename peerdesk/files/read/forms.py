"""The answers to a form, each with its time. Whoever answers again adds a row, and the later one counts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.read.table import Record, Table
from peerdesk.files.values import words_of
from peerdesk.model.people import compare_names, name_in, person_key
from peerdesk.model.wording import listed, quoted

Moment = tuple[int, ...]
_TIME = re.compile(
    r"(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})"
    r"(?:[ T,]+(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?[.\d]*\s*([ap]m)?)?"
    r"(\s*(z|utc|gmt|[a-z]{3,4})?[+\-\d:]*)",
    re.IGNORECASE,
)


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def minute_of(text: str) -> Moment | str:
    """The same whether a spreadsheet puts the day or the month first, and keeps the seconds or not."""
    if not is_time(text):
        return text
    year, month, day, hour, minute, _ = _moment(text, False)
    return year % 100, min(month, day), max(month, day), hour, minute


def with_latest_answers(table: Table) -> Table:
    records = in_order_of_answering(list(table.rows())) if table.is_form else []
    latest = {key: record for record in records if (key := _answer_key(record))}
    replaced = {
        record.row: latest[key].row
        for record in records
        if (key := _answer_key(record)) and latest[key] is not record and not _are_two(record, latest[key])
    }
    return replace(table, replaced_rows=replaced) if replaced else table


def _are_two(earlier: Record, later: Record) -> bool:
    """Two people may sign up under one address."""
    first, second = name_in(earlier.person_name), name_in(later.person_name)
    has_names = earlier.table.kind == "reviewers" and bool(first.words and second.words)
    return has_names and compare_names(first, second) is None


def who_answered_again(table: Table) -> str:
    who = dict.fromkeys(_who(table.row(row)) for row in table.replaced_rows)
    remark = f"{listed(who)} answered more than once. The latest answer was read."
    if table.kind in ("reviewers", "papers") and "conflict" in table.columns:
        remark += " The conflicts of every answer were kept."
    return remark


def sender_of(submission: Record) -> str:
    return person_key(submission.text("author_emails") or submission.text("authors"))


def _who(record: Record) -> str:
    person = record.person_name or record.called("reviewer") or record.text("author_emails")
    paper = record.text("title") or record.text("paper")
    return f"{person} (about {quoted(paper)})" if person and paper else person or paper


def _answer_key(record: Record) -> tuple[str, ...] | None:
    """What two rows share if one is a second answer to the same thing. None if that can't be told."""
    table = record.table
    person, paper = person_key(record.called("reviewer")), words_of(record.called("paper"))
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
    table = record.table
    has_blocks = table.kind == "reviews" and table.is_grid
    return has_blocks and len(list(table.unfolded(record))) * 2 > len(table.groups)


def in_order_of_answering(records: list[Record]) -> list[Record]:
    """By time, since a sheet may be sorted. If 1/2 could be January or February, the rows' order decides."""
    readings = list(_times_of(records).values())
    if not readings or any(times == sorted(times) for times in readings):
        return records
    return [records[index] for index in sorted(range(len(records)), key=readings[0].__getitem__)]


def latest_answers(tables: Sequence[Table]) -> list[Moment]:
    """When each download was last answered. All are empty unless their dates can be read in one way."""
    readings = [_times_of(list(table.rows(with_replaced=True))) for table in tables]
    ways = [way for way in (False, True) if all(each.get(way) for each in readings)]
    ways.sort(key=lambda way: any(each[way] != sorted(each[way]) for each in readings))
    return [max(each[ways[0]]) if ways else () for each in readings]


def _times_of(records: Sequence[Record]) -> dict[bool, list[Moment]]:
    """Each possible reading of the rows' times, by whether the day comes first."""
    texts = [record.text("time") for record in records]
    if not all(map(is_time, texts)):
        return {}
    readings = {way: [_moment(text, way) for text in texts] for way in (False, True)}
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
