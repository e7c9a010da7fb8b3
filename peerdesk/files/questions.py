"""What PeerDesk asks when a file can be read in more than one way, or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce

from peerdesk.files.choices import CellKey, Choices, NameAnswer, Naming, SheetChoice, role_key, row_keys
from peerdesk.files.recognition.layout import Table
from peerdesk.files.recognition.words import KIND_NAMES
from peerdesk.model.problems import Place
from peerdesk.model.wording import listed, quoted


class QuestionKind(Enum):
    LAYOUT = "layout"
    VALUE = "value"
    WHO = "who"
    MISSING = "missing"


@dataclass(frozen=True)
class Option:
    label: str
    answer: Choices


@dataclass(frozen=True)
class Item:
    """One thing to settle: a word, a name, or the sheet as a whole."""

    text: str
    options: tuple[Option, ...] = ()
    is_proposed: bool = True
    """Whether the first option is proposed. Between two people with one first name, nothing is."""
    places: tuple[Place, ...] = ()
    """The first of its cells."""
    count: int = 1
    role: str = ""
    """If set, any text can be typed in its place. For a name, "paper" or "reviewer"."""
    about: str = ""
    """Tells apart the items that have one text, such as "Paper 7"."""

    @property
    def key(self) -> str:
        return f"{self.about}: {self.text}" if self.about else self.text


@dataclass(frozen=True)
class Question:
    """It covers every cell with one cause."""

    kind: QuestionKind
    text: str
    place: Place | None = None
    items: tuple[Item, ...] = ()
    stops_draw: bool = False
    """It may hide a conflict."""
    affects_ranking: bool = False

    def __str__(self) -> str:
        text = f"{self.place}: {self.text}" if self.place else self.text
        if self.kind is not QuestionKind.WHO:
            return text
        return f"{text} {listed(map(_proposal_for, self.items), most=3)}."

    @property
    def proposal(self) -> Choices:
        proposed = [item.options[0].answer for item in self.items if item.options and item.is_proposed]
        return reduce(Choices.plus_all, proposed, Choices())


def _proposal_for(item: Item) -> str:
    return f"{quoted(item.text, 40)} → {item.options[0].label if item.is_proposed else 'which one?'}"


def answer_for(table: Table, choice: SheetChoice) -> Choices:
    """An answer about this sheet, and about any later one with its header."""
    row = table.layout.header_row if choice.header_row is None else choice.header_row
    header = table.sheet.row(row) if 0 <= row < len(table.sheet) else []
    return Choices({table.sheet.label: replace(choice, header=tuple(header[:200]))})


def name_answer(side: str, text: str, naming: Naming, same_as: str = "") -> Choices:
    return Choices(names={(side, text.casefold()): NameAnswer(naming, same_as)})


def value_answer(table: Table, role: str, text: str, replacement: str) -> Choices:
    return answer_for(table, SheetChoice(values={(role, text.casefold()): replacement}))


def cell_answer(table: Table, row: int, column: int, text: str) -> Choices:
    return answer_for(table, SheetChoice(cells={CellKey(row_keys(table.sheet)[row], column): text}))


def rows_answer(table: Table, rows: Iterable[int], is_left_out: bool = True) -> Choices:
    return answer_for(table, SheetChoice(left_out={row_keys(table.sheet)[row]: is_left_out for row in rows}))


def role_answer(table: Table, column: int, role: str) -> Choices:
    return answer_for(table, SheetChoice(roles={role_key(table.header, column): role}))


def unused_option(table: Table, column: int) -> Option:
    return Option("Do not use this column", role_answer(table, column, ""))


def skip_option(table: Table) -> Option:
    return Option("Do not read it", Choices({table.sheet.label: SheetChoice(kind="")}))


def kind_option(table: Table, kind: str, header_row: int | None = None) -> Option:
    name = KIND_NAMES[kind]
    return Option(
        name[0].upper() + name[1:], answer_for(table, SheetChoice(kind=kind, header_row=header_row))
    )


def layout_question(
    table: Table,
    text: str,
    options: Sequence[Option],
    place: Place | None = None,
    *,
    is_proposed: bool = True,
) -> Question:
    """Until it is answered, anything on the sheet may be missing, a conflict included."""
    item = Item("", tuple(options), is_proposed)
    may_be_reviews = table.kind not in (
        "reviewers",
        "bids",
        "similarity",
        "limits",
        "assignment",
        "publications",
        "topics",
    )
    return Question(
        QuestionKind.LAYOUT,
        text,
        place or table.sheet.place(),
        (item,),
        table.kind != "reviews",
        may_be_reviews,
    )
