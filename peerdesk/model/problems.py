"""What is wrong with an input, and where."""

from dataclasses import dataclass


def column_letters(column: int) -> str:
    """A spreadsheet's name for a column counted from 0."""
    letters = ""
    column += 1
    while column:
        column, remainder = divmod(column - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


@dataclass(frozen=True, slots=True)
class Place:
    """A file, a sheet, a row or a cell. Rows and columns count from 0."""

    file: str
    sheet: str = ""
    row: int | None = None
    column: int | None = None

    def is_on(self, other: "Place") -> bool:
        """Whether both are on one sheet."""
        return (self.file, self.sheet) == (other.file, other.sheet)

    @property
    def cell(self) -> str:
        if self.row is None:
            return ""
        if self.column is None:
            return f"row {self.row + 1}"
        return f"cell {column_letters(self.column)}{self.row + 1}"

    def __str__(self) -> str:
        sheet = f'sheet "{self.sheet}"' if self.sheet else ""
        return ", ".join(part for part in (self.file, sheet, self.cell) if part)


@dataclass(frozen=True, slots=True)
class Problem:
    """One cause of a refusal."""

    message: str
    place: Place | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message
