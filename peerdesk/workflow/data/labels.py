"""The labels of a column, such as the steps of a scale or the words for bids, and what each is read as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.checks.likely_values import NOT_GRADES, could_be_a_step, height_of, step_text
from peerdesk.files.grades import is_grade, parse_grade
from peerdesk.files.levels import level_of
from peerdesk.files.loads import parse_load
from peerdesk.files.mapping import BID_LISTS, FLAG_ROLES, TableMapping
from peerdesk.files.propose.scales import ends_of, is_alike, labels_in
from peerdesk.files.read.table import Table
from peerdesk.files.values import BadValue, bid_for, is_conflict_mark, is_number, value_key, yes_or_no
from peerdesk.files.words import role_name
from peerdesk.model.reviews import Ends, Review, Scale
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Bid
from peerdesk.workflow.ranking.confidence import confidences_of

_MOST_LABELS = 40
_YES_OR_NO = (("yes", "yes"), ("no", "no"), ("no answer", ""))
_PARTS = (
    "grade",
    "criterion",
    "confidence",
    "prediction",
    "comments",
    "confidential",
    "text",
    "conflict",
    "",
)
_LOADS = [str(count) for count in range(21)]
_OTHER_READINGS: dict[str, Sequence[str]] = {
    "status": ["withdrawn"],
    "max_load": _LOADS,
    "min_load": _LOADS,
    "prediction": [f"{share}%" for share in range(0, 101, 10)],
    **dict.fromkeys(("conflict", "track", "topics", *BID_LISTS), ()),
}
SCALE_ROLES = ("grade", "criterion", "confidence")


@dataclass(frozen=True)
class Label:
    text: str
    reading: str | None
    """What is read in its place. None if PeerDesk can't read it."""
    choices: Sequence[tuple[str, str]]
    """Each in the chair's words, with its reading."""
    is_a_step: bool = False
    """Of a scale in words, which can be put in order."""


def alike_columns(mapping: TableMapping, numbers: Sequence[int]) -> list[int]:
    chosen = [mapping.columns[n] for n in numbers[:_MOST_LABELS]]
    return [n for n, column in enumerate(mapping.columns) if any(is_alike(column, each) for each in chosen)]


def scale_in_use(table: Table, number: int) -> Ends:
    """As the ranking takes it, which for a confidence also goes by the words beside the numbers."""
    column = table.mapping.columns[number]
    if column.role != "confidence":
        return ends_of(table, number) or Ends(0, 1)
    texts = (record.text("confidence") for record in table.records())
    reviews = [Review("", "", None, confidence=text, confidence_header=column.name) for text in texts]
    return confidences_of(reviews, column.scale.ends, {}).ends or Ends(0, 1)


def labels_of(table: Table, numbers: Sequence[int]) -> list[Label]:
    """A scale's steps come first, from the best down. Empty where each row has a text of its own."""
    column = table.mapping.columns[numbers[0]]
    if (role := column.role) not in (*SCALE_ROLES, *FLAG_ROLES, *_OTHER_READINGS, "bid", "question"):
        return []
    texts = labels_in(table, alike_columns(table.mapping, numbers))
    readings = {text: column.values.get(value_key(text), text) for text in texts}
    if role in SCALE_ROLES:
        return _of_a_scale(
            {text: each for text, each in readings.items() if not is_number(text) or each != text}
        )
    if role == "prediction":
        readings = {text: each for text, each in readings.items() if not is_number(text)}
    if len(readings) > _MOST_LABELS:
        return []
    if role == "bid":
        bids = [(bid.word, bid.word) for bid in Bid]
        return [
            Label(text, None if (bid := bid_for(each)) is None else bid.word, bids)
            for text, each in readings.items()
        ]
    if role == "question":
        return [
            Label(text, each, [(role_name(part), part) for part in _PARTS]) for text, each in readings.items()
        ]
    if role in FLAG_ROLES or (role == "conflict" and (table.has_a_pair_a_row or column.is_grouped)):
        choices = (*_YES_OR_NO, ("a conflict", "conflict")) if role == "keep" else _YES_OR_NO
        return [Label(text, _as_a_flag(each, role), choices) for text, each in readings.items()]
    others = [*((each, each) for each in _OTHER_READINGS[role]), ("nothing", "")]
    return [Label(text, each, [(_as_written(text, role), text), *others]) for text, each in readings.items()]


def _as_written(text: str, role: str) -> str:
    if role not in ("max_load", "min_load"):
        return "as written"
    try:
        load = parse_load(text)
    except BadValue:
        return "unclear"
    return "the usual number" if load is None else counted(load, "paper")


def _as_a_flag(text: str, role: str) -> str | None:
    answer = yes_or_no(text)
    if role == "keep" and is_conflict_mark(text):
        return "conflict"
    if answer is None:
        return "yes" if role == "conflict" else None
    return ("yes" if answer else "no") if text else ""


def _of_a_scale(readings: Mapping[str, str]) -> list[Label]:
    steps = [
        text for text, each in readings.items() if could_be_a_step(text) and each not in ("", "conflict")
    ]
    count, labels = len(steps), []

    def height(text: str) -> float:
        reading = readings[text]
        grade = parse_grade(reading) if is_grade(reading) else None
        return grade.value if grade else height_of(text) or level_of(text) or 0

    for text in [*sorted(steps, key=height, reverse=True), *(each for each in readings if each not in steps)]:
        reading = readings[text]
        numbers = [(str(step), step_text(step, text)) for step in range(max(count, 5), 0, -1)]
        choices = [*numbers, *((each.label, each.reading) for each in NOT_GRADES)]
        if is_grade(text) and (grade := parse_grade(text)):
            choices.insert(0, (f"{grade.value:g}, as usual", text))
        if is_conflict_mark(reading) or (is_grade(reading) and not parse_grade(reading)):
            reading = "conflict" if is_conflict_mark(reading) else ""
        is_read = is_grade(reading) or reading == "conflict"
        labels.append(Label(text, reading if is_read else None, choices, text in steps and count > 1))
    return labels[:_MOST_LABELS]


def _with_readings(
    mapping: TableMapping, numbers: Sequence[int], readings: Mapping[str, str]
) -> TableMapping:
    values = {value_key(text): reading for text, reading in readings.items()}
    columns = {n: mapping.columns[n] for n in alike_columns(mapping, numbers)}
    return mapping.with_columns(
        {n: replace(each, values={**each.values, **values}) for n, each in columns.items()}
    )


def with_reading(table: Table, numbers: Sequence[int], text: str, reading: str) -> TableMapping:
    """Where the chair has put a scale in order, it closes up around an answer that is no grade after all."""
    steps = [each for each in labels_of(table, numbers) if each.is_a_step]
    is_in_order = all(each.reading == step_text(len(steps) - n, each.text) for n, each in enumerate(steps))
    others = [each.text for each in steps if each.text != text]
    mapping = _with_readings(table.mapping, numbers, {text: reading})
    leaves = reading in ("", "conflict") and 1 < len(others) < len(steps)
    return in_this_order(mapping, numbers, others) if is_in_order and leaves else mapping


def with_scale(mapping: TableMapping, numbers: Sequence[int], scale: Scale) -> TableMapping:
    alike = alike_columns(mapping, numbers)
    return mapping.with_columns({n: replace(mapping.columns[n], scale=scale) for n in alike})


def in_this_order(mapping: TableMapping, numbers: Sequence[int], steps: Sequence[str]) -> TableMapping:
    """`steps` are from the best down. Each gets a number of its own."""
    readings = {text: step_text(len(steps) - place, text) for place, text in enumerate(steps)}
    return with_scale(_with_readings(mapping, numbers, readings), numbers, Ends(1, len(steps)).scale)
