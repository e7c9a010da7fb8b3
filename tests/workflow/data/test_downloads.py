"""Which of two downloads is the later one."""

import os

import pytest

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.changes import ChangeKind, is_an_update, update_between
from peerdesk.workflow.data.importing import open_files, reload_files
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import notes_of, project_of

HEADER = "Timestamp,Email Address,Which paper are you reviewing?,Overall score (1 to 5)\n"
BOTH = [(1, "ann", 1), (2, "bo", 1), (3, "cy", 2), (4, "ann", 2)]
WITH_TESTS = [*BOTH, (5, "cy", 1), (6, "bo", 2)]
LATER = [*BOTH, (9, "cy", 3)]


def form(answers, date="2026/04/{:02}"):
    rows = (f"{date.format(day)} 11:00:00,{who}@a.test,{paper},3\n" for day, who, paper in answers)
    return HEADER + "".join(rows)


def reviewed(project):
    return sorted((review.reviewer.partition("@")[0], int(review.paper)) for review in project.reviews)


def pairs(answers):
    return sorted((who, paper) for _, who, paper in answers)


def dated(path, seconds):
    os.utime(path, (seconds, seconds))
    return path


@pytest.mark.parametrize("step", [1, -1])
def test_the_higher_number_in_brackets_is_later_however_short_or_old_it_is(write, step):
    files = [dated(write("Reviews.csv", form(WITH_TESTS)), 2e9), write("Reviews (1).csv", form(BOTH))]
    assert reviewed(project_of(*files[::step])) == pairs(BOTH)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("date", ["2026/04/{:02}", "{}/4/2026", "4/{}/2026"])
def test_under_two_names_the_latest_answer_decides(write, step, date):
    earlier = dated(write("Reviews(1-6) (1).csv", form(WITH_TESTS, date)), 2e9)
    files = [earlier, write("Reviews(1-7).csv", form(LATER, date))]
    assert reviewed(project_of(*files[::step])) == pairs(LATER)


@pytest.mark.parametrize("newer", ["papers v2.csv", "papers final.csv"])
def test_without_numbers_or_answers_the_newer_file_is_later(write, tmp_path, newer):
    for name in ("papers v2.csv", "papers final.csv"):
        rows = "paper,title\n1,Moss\n2,Ferns\n" + ("" if name == newer else "3,Cacti\n")
        dated(write(name, rows), 2e9 if name == newer else 1e9)
    assert [paper.id for paper in project_of(tmp_path).workshop.papers] == ["1", "2"]


def test_the_file_that_is_added_now_is_later_and_stays_so(write, tmp_path):
    first = project_of(dated(write("Reviews (3).csv", form(WITH_TESTS)), 2e9))
    second = open_files(first, [write("Reviews.csv", form(BOTH))], Monitor())
    assert reviewed(second) == pairs(BOTH)
    assert is_an_update(first, second)
    assert [change.kind for change in update_between(first, second).changes] == [ChangeKind.GONE] * 2
    save_project(second, tmp_path / "saved.peerdesk")
    assert reviewed(reload_files(open_project(tmp_path / "saved.peerdesk"), Monitor())) == pairs(BOTH)


def test_adding_the_replaced_file_again_brings_it_back(write):
    files = write("Reviews.csv", form(WITH_TESTS)), write("Reviews (1).csv", form(LATER))
    assert reviewed(open_files(project_of(*files), files[:1], Monitor())) == pairs(WITH_TESTS)


def test_a_download_that_arrives_in_an_open_folder_is_later(write, tmp_path):
    dated(write("Reviews (3).csv", form(WITH_TESTS)), 2e9)
    project = project_of(tmp_path)
    write("Reviews.csv", form(BOTH))
    assert reviewed(reload_files(project, Monitor())) == pairs(BOTH)


def test_a_first_download_that_was_mostly_tests_is_replaced(write):
    first = project_of(write("Reviews.csv", form(WITH_TESTS)))
    real = [WITH_TESTS[0], (9, "cy", 3)]
    assert reviewed(open_files(first, [write("Reviews (1).csv", form(real))], Monitor())) == pairs(real)


def test_two_forms_of_one_name_without_a_common_answer_are_both_read_with_a_note(write):
    files = write("Reviews.csv", form(BOTH)), write("Reviews (1).csv", form([(9, "cy", 3), (9, "bo", 3)]))
    assert len(project_of(*files).reviews) == 6
    assert "Reviews.csv is read too" in notes_of(*files)
