"""Files that were written without a look at the recogniser. They are invented, and model-labelled."""

import json
from pathlib import Path
from statistics import fmean

import pytest

from peerdesk.model.people import likeness
from peerdesk.workflow.assignment.checklist import checklist_of
from peerdesk.workflow.data.warnings import cautions_of
from peerdesk.workflow.data.words import bid_count
from tests.support import answered, conflicts_of, opened

CASES = Path(__file__).parent / "cases"
MOST_ANSWERS = 3


def cases(group):
    return pytest.mark.parametrize("case", sorted((CASES / group).iterdir()), ids=lambda path: path.name)


def open_case(case, purpose=None):
    return opened(*sorted(path for path in case.iterdir() if path.name != "expected.json"), purpose=purpose)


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


@cases("kinds")
def test_each_kind_of_file_is_read_or_asked_about_as_expected(case):
    expected = expected_of(case)
    is_ranked = "averages" in expected or "private" in expected or expected.get("reviews")
    project = open_case(case, "reviews" if is_ranked else "similarity")
    asked = [question.kind.value for question in project.reading.questions]
    if "asks" in expected:
        assert expected["asks"] in asked
        return
    assert asked == []
    assert_as_expected(project, expected)
    if "warns" in expected:
        flagged = [check for check in checklist_of(project) if check.warnings]
        assert expected["warns"] in [each.kind.value for each in (*cautions_of(project), *flagged)]
    roles = {
        header: role
        for table in project.reading.tables
        for header, role in zip(table.header, table.layout.roles, strict=False)
    }
    assert {roles[header] for header in expected.get("private", [])} <= {"confidential", "text"}
    assert {roles[header] for header in expected.get("review_text", [])} <= {"comments", "text"}


@cases("organisers")
def test_an_organisers_files_come_out_right_by_accepting_a_few_proposals(case):
    project = open_case(case)
    for _ in range(MOST_ANSWERS):
        if project.reading.questions:
            project = answered(project, None)
    assert not project.reading.questions
    assert_as_expected(project, expected_of(case))
