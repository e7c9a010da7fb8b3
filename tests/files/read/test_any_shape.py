"""Seeded properties of reading: whatever the shape, the headers or the way of saving, nothing is lost."""

import csv
import io
import json
import random
from itertools import product

import pytest

from peerdesk.files.mapping import RowUse
from peerdesk.files.mapping_file import read_mapping
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import column_letters
from peerdesk.workflow.data.cards import card_in_lines, sample_values
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.project import Project
from tests.support import bids_of, conflicts_of, opened, project_of

TITLES = [
    "Total",
    "Average score",
    "Reviewer",
    "Notes:",
    "=1+1",
    "<b>Moss</b>",
    'A "quoted", title',
    "苔の研究",
    "007",
]
NAMES = ["Max Grant", "Min Li", "Mean", "Paper", "O'Neil, Zoë", "Score", "李 雷", "Sum", "@home"]
HEADERS = ["", "qq", "Total", "Timestamp", "paper", "Conflict", "Rank", "7", "Ünï", "title", "Score 1"]


def a_row_a_review(grades):
    columns = [{"role": "paper"}, {"role": "reviewer"}, {"role": "grade"}]
    return columns, [[paper, name, grade] for (paper, name), grade in grades.items()]


def a_grid(grades, side="paper", other="reviewer"):
    down, across = (list(dict.fromkeys(pair[n] for pair in grades)) for n in (0, 1))
    columns = [{"role": side}, *({"role": "grade", other: name} for name in across)]
    return columns, [[first, *(grades.get((first, second), "") for second in across)] for first in down]


def a_turned_grid(grades):
    return a_grid({pair[::-1]: grade for pair, grade in grades.items()}, "reviewer", "paper")


def blocks_of_criteria(grades):
    columns, rows = a_grid(grades)
    blocks = [{**each, "role": "criterion", "label": label} for each in columns[1:] for label in "ab"]
    spread = [[row[0], *(grade and grade + by for grade in row[1:] for by in (-1, 1))] for row in rows]
    return [columns[0], *blocks], spread


def panels_in(grades):
    panels = {}
    for (paper, name), grade in grades.items():
        panels.setdefault(paper, []).append((name, grade))
    return panels


def slots(grades):
    panels = panels_in(grades)
    numbers = range(max(map(len, panels.values())))
    columns = [{"role": role, "group": n + 1} for n in numbers for role in ("reviewer", "grade")]
    rows = [[paper, *(cell for review in panel for cell in review)] for paper, panel in panels.items()]
    return [{"role": "paper"}, *columns], rows


def lists_in_cells(grades):
    columns = [{"role": "paper"}, *({"role": role, "separator": "|"} for role in ("reviewer", "grade"))]
    rows = [
        [paper, " | ".join(name for name, _ in panel), "|".join(str(grade) for _, grade in panel)]
        for paper, panel in panels_in(grades).items()
    ]
    return columns, rows


def a_row_a_question(grades):
    columns = [{"role": role} for role in ("paper", "reviewer", "question", "grade")]
    columns[2]["values"] = {"Blorp": "grade", "Zeep": "text"}
    answers = ((pair, ("Blorp", grade), ("Zeep", "Fine.")) for pair, grade in grades.items())
    return columns, [[*pair, *answer] for pair, *both in answers for answer in both]


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "shape",
    [a_row_a_review, a_grid, a_turned_grid, blocks_of_criteria, slots, lists_in_cells, a_row_a_question],
)
def test_random_reviews_come_back_through_their_mapping(write, shape):
    chance = random.Random(shape.__name__)
    for _ in range(25):
        pairs = list(product(chance.sample(TITLES, chance.randint(1, 6)), chance.sample(NAMES, 4)))
        grades = {pair: chance.randint(2, 9) for pair in chance.sample(pairs, chance.randint(2, len(pairs)))}
        columns, rows = shape(grades)
        order = chance.sample(range(len(columns)), len(columns))
        above = [[chance.choice(HEADERS) for _ in order] for _ in range(chance.randint(0, 3))]
        body = [[row[n] if n < len(row) else "" for n in order] for row in rows]
        table = {
            "name": "f.csv",
            "kind": "reviews",
            "header_rows": list(range(1, len(above) + 1)),
            "columns": {column_letters(place): columns[n] for place, n in enumerate(order)},
        }
        choices = read_mapping(write("m.json", json.dumps({"format": 1, "tables": [table]})))
        text = as_text([*above, *body], chance.choice(",;\t"))
        project = open_files(Project(choices=choices), [write("f.csv", text)], Monitor())
        assert [str(each) for each in project.reading.questions] == [], text
        assert {(each.paper, each.reviewer): each.grade for each in project.reviews} == grades, text
        assert len(project.reviews) == len(grades)


def test_every_filled_row_and_column_of_an_untidy_sheet_is_read_or_listed(write):
    chance, read = random.Random(0), 0
    starts = [["Paper", "Ann", "Bo"], ["title", "authors"], ["Judge", "Project", "Score"], ["name", "email"]]
    for _ in range(120):
        header = [*chance.choice(starts), *chance.sample(HEADERS, chance.randint(0, 3))]
        rows = [header] + [
            [f"{chance.choice(TITLES)} {n}", *(chance.randint(1, 5) for _ in header[1:])] for n in range(6)
        ]
        for _ in range(chance.randint(0, 4)):
            stray = [chance.choice(["", "", 3, *NAMES, *TITLES]) for _ in range(chance.randint(0, 8))]
            rows.insert(chance.randint(0, len(rows)), stray)
        project = opened(write("f.csv", as_text(rows)))
        for table in project.reading.tables:
            if not table.kind:
                assert "Not read" in card_in_lines(table, project.workshop)[0]
                continue
            card, read = "\n".join(card_in_lines(table, project.workshop)), read + 1
            for row, cells in table.sheet.filled_rows():
                use = table.use_of(row)
                assert use in (RowUse.DATA, RowUse.HEADER) or f"  Row {row + 1}, " in card
                filled = [n for n, text in enumerate(cells) if text and use is RowUse.DATA]
                assert all(f"\n  {column_letters(n)} " in card and n in sample_values(table) for n in filled)
    assert read > 80


FORM = [
    ["Timestamp", "Your name", "Email address", "How many papers can you review?", "Your areas of expertise"],
    ["2027-01-01 09:00:00", "Zoë Müller", "zoe@a.test", "3", "mosses; ferns"],
    ["2027-01-02 09:00:00", "José Peña", "jose@b.test", "up to 4", "cacti"],
    ["2027-01-03 09:00:00", "Françoise Lefèvre", "fl@c.test", "2", "kelp"],
]
GRID = [
    ["Paper", "Zoë Müller", "José Peña", "Françoise Lefèvre"],
    ["Mosses, große und kleine", "yes", "conflict", "maybe"],
    ["Ferns; a déjà vu", "no", "yes", ""],
    ["Cacti", "maybe", "", "yes"],
]
REVIEWS = [["Paper", "Reviewer", "Overall score"], ["Cacti", "José Peña", 4], ["Cacti", "Zoë Müller", 2.5]]
CHANGES = {
    "as it is": lambda rows: rows,
    "upper case": lambda rows: [[cell.upper() if cell[0] != "Z" else cell for cell in rows[0]], *rows[1:]],
    "title rows": lambda rows: [["Moss days 2027"], ["Last changed in May"], [], *rows],
    "empty rows": lambda rows: [[], rows[0], [], rows[1], [""] * len(rows[0]), *rows[2:], [], []],
    "empty first column": lambda rows: [["", *row] for row in rows],
}


def result_of(*paths):
    project = project_of(*paths)
    workshop = project.workshop
    people = [(each.name.casefold(), each.email, each.max_load, each.topics) for each in workshop.reviewers]
    grades = [(each.paper, each.reviewer, each.grade) for each in project.reviews]
    return people, [each.id for each in workshop.papers], bids_of(workshop), conflicts_of(workshop), grades


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16"), ("|", "utf-8"), ("", "")],
)
def test_a_form_a_grid_and_a_workbook_give_the_same_however_they_are_saved(
    write, change, separator, encoding
):
    tables = {"Sign-up": FORM, "Bids": GRID, "Reviews": REVIEWS}
    clean = result_of(*(write(f"clean/{name}.csv", as_text(rows)) for name, rows in tables.items()))
    changed = {name: CHANGES[change](rows) for name, rows in tables.items()}
    if separator:
        paths = [
            write(f"{name}.csv", as_text(rows, separator).encode(encoding)) for name, rows in changed.items()
        ]
    else:
        paths = [write("all.xlsx", changed)]
    assert result_of(*paths) == clean
    assert [len(part) for part in clean] == [3, 3, 7, 1, 2]
