"""Invented, model-labelled files. The proposals were developed on them, so they show no more than that none
of them is misread."""

import json
from pathlib import Path
from statistics import fmean

import pytest

from peerdesk.files.choices import Choices
from peerdesk.files.mapping import RowUse
from peerdesk.files.mapping_file import read_mapping, write_mapping
from peerdesk.model.monitor import Monitor
from peerdesk.model.people import likeness
from peerdesk.workflow.assignment.checklist import checklist_of
from peerdesk.workflow.data.cards import ROW_USES, sample_values
from peerdesk.workflow.data.importing import answer, open_files
from peerdesk.workflow.data.warnings import notes_about
from peerdesk.workflow.data.words import bid_count
from peerdesk.workflow.project import Project
from tests.support import answered, confirmed, conflicts_of

CASES = Path(__file__).parent / "cases"
MOST_ANSWERS = 3


def cases(group):
    return pytest.mark.parametrize("case", sorted((CASES / group).iterdir()), ids=lambda path: path.name)


def open_case(case, purpose=None, choices=None):
    files = sorted(path for path in case.iterdir() if path.name not in ("expected.json", "mapping.json"))
    return open_files(Project(choices=choices or Choices()), files, Monitor(), purpose)


def expected_of(case):
    return json.loads((case / "expected.json").read_text(encoding="utf-8"))


def paper_called(project, text):
    papers = project.workshop.papers
    exact = [each for each in papers if text in (each.id, each.title, *dict(each.extras).values())]
    (paper,) = exact or [each for each in papers if text in f"{each.id} {each.title}"]
    return paper


def reviewer_called(project, text):
    def closeness(reviewer):
        return max(likeness(text, name) for name in (reviewer.id, reviewer.name, reviewer.email))

    reviewer = max(project.workshop.reviewers, key=closeness)
    assert closeness(reviewer) > 0
    return reviewer


def assert_as_expected(project, expected):
    workshop = project.workshop
    graded = [each.review for each in project.standings if each.review.grade is not None]
    counts = {
        "papers": len(workshop.papers),
        # Somebody who declines stays on the list, with a load of 0.
        "reviewers": len(workshop.reviewers) - expected.get("declined", 0),
        "reviews": len(graded),
        "bids": bid_count(workshop),
    }
    assert sum(reviewer.max_load == 0 for reviewer in workshop.reviewers) >= expected.get("declined", 0)
    assert counts == {key: expected.get(key, count) for key, count in counts.items()}
    for key in ("blocked", "free"):
        for paper, reviewer in expected.get(key, []):
            pair = paper_called(project, paper).id, reviewer_called(project, reviewer).id
            assert (pair in conflicts_of(workshop)) == (key == "blocked"), pair
    for name, load in expected.get("max_load", {}).items():
        assert reviewer_called(project, name).max_load == load
    for title, topics in expected.get("topics", {}).items():
        assert list(paper_called(project, title).topics) == topics
    for title, average in expected.get("averages", {}).items():
        grades = [each.grade for each in project.reviews if each.paper == paper_called(project, title).id]
        assert fmean(grade for grade in grades if grade is not None) == pytest.approx(average, abs=0.011)


def purpose_of(expected):
    return (
        "reviews"
        if "averages" in expected or "private" in expected or expected.get("reviews")
        else "similarity"
    )


@cases("mappings")
def test_a_hard_file_is_right_with_its_mapping_and_never_wrong_in_silence(case):
    expected = expected_of(case)
    project = open_case(case, purpose_of(expected))
    # The command line also asks when it finds nothing to rank.
    is_asked = project.reading.questions or (purpose_of(expected) == "reviews" and not project.reviews)
    if not is_asked and expected.get("unaided") != "any":
        assert_as_expected(project, expected)
    if (case / "mapping.json").exists():
        project = open_case(case, purpose_of(expected), read_mapping(case / "mapping.json"))
    assert not project.reading.questions
    assert_as_expected(project, expected)


@pytest.mark.parametrize("case", sorted(CASES.glob("*/*/")), ids=lambda path: path.name)
def test_a_written_mapping_gives_the_same_reading_and_lists_all_that_is_not_read(case, tmp_path):
    mapping = case / "mapping.json"
    first = open_case(case, choices=read_mapping(mapping) if mapping.exists() else None)
    for table in first.reading.tables:
        filled = {row for row, _ in table.sheet.filled_rows()}
        assert filled == {*table.data_rows, *table.rows_of(RowUse.HEADER, *ROW_USES)}
        assert {
            n for row in table.data_rows for n, text in enumerate(table.sheet.row(row)) if text
        } <= sample_values(table).keys()
    if not first.reading.questions:
        write_mapping(tmp_path / "mapping.json", first.reading.tables, first.choices)
        again = open_case(case, choices=read_mapping(tmp_path / "mapping.json"))
        confirmed_again = answer(confirmed(first), Choices(), Monitor())
        for project in (again, confirmed_again):
            assert [*map(str, project.reading.questions), *project.reading.unconfirmed] == []
            assert (project.workshop.fingerprint, project.reviews) == (
                first.workshop.fingerprint,
                first.reviews,
            )


@cases("kinds")
def test_each_kind_of_file_is_read_or_asked_about_as_expected(case):
    expected = expected_of(case)
    project = open_case(case, purpose_of(expected))
    asked = [question.kind.value for question in project.reading.questions]
    if "asks" in expected:
        assert expected["asks"] in asked
        return
    assert asked == []
    assert_as_expected(project, expected)
    if "warns" in expected:
        flagged = [check for check in checklist_of(project) if not check.is_fine]
        assert expected["warns"] in [each.kind.value for each in (*notes_about(project), *flagged)]
    roles = {
        header: role
        for table in project.reading.tables
        for header, role in zip(table.header, table.mapping.roles, strict=False)
    }
    assert {roles[header] for header in expected.get("private", [])} <= {"confidential", "text"}
    assert {roles[header] for header in expected.get("review_text", [])} <= {"comments", "text"}


@cases("organisers")
def test_an_organisers_files_come_out_right_by_accepting_a_few_proposals(case):
    project = open_case(case)
    if (case / "mapping.json").exists():
        assert project.reading.questions
        project = open_case(case, choices=read_mapping(case / "mapping.json"))
    for _ in range(MOST_ANSWERS):
        if project.reading.questions:
            project = answered(project, None)
    assert not project.reading.questions
    assert_as_expected(project, expected_of(case))
