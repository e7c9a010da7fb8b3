"""An answer stays with its own table, column and row, whatever happens to the files."""

import pytest

from peerdesk.files.choices import MappingEdit
from peerdesk.files.notices import answer_for, cell_answer, mapping_answer, rows_answer, skip_option
from peerdesk.files.propose.editing import with_roles
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.cards import ending_at
from peerdesk.workflow.data.importing import answer, open_files, reload_files
from tests.support import answered, confirmed, conflicts_of, opened, project_of

BIDS = "paper,Ann,Bo,Cy\nA,x,,x\nB,,x,\n"


def given(project, choices):
    return answer(project, choices, Monitor())


def with_roles_at(project, number, roles):
    for column, role in roles.items():
        table = project.reading.tables[number]
        project = given(project, mapping_answer(table, with_roles(table.mapping, [column], role)))
    return confirmed(project)


def adding(project, path):
    return open_files(project, [path], Monitor())


def prose_of(project):
    return {(each.comments, each.confidential) for each in project.reviews}


def test_conflicts_with_the_header_of_confirmed_bids_stay_conflicts(write):
    project = adding(
        project_of(write("bids.csv", BIDS)), write("conflicts.csv", "paper,Ann,Bo,Cy\nA,,x,\nB,,,x\n")
    )
    assert conflicts_of(project.workshop) == {("A", "Bo"), ("B", "Cy")}


def test_another_file_with_the_same_header_borrows_the_mapping_but_needs_a_look(write):
    header = "Beitrag,Wer,Note,Raum\n"
    project = opened(write("eins.csv", f"{header}Moos,Ann,4,a\nFarn,Ann,2,b\n"))
    project = given(project, answer_for(project.reading.tables[0], MappingEdit(kind="reviews")))
    project = with_roles_at(project, 0, {0: "paper", 1: "reviewer", 2: "grade"})
    project = adding(project, write("zwei.csv", f"{header}Moos,Bo,1,a\nFarn,Bo,5,b\n"))
    assert [each.grade for each in project.reviews] == [4, 2, 1, 5]
    assert [each.sheet.file for each in project.reading.unconfirmed] == ["zwei.csv"]


def test_a_correction_stays_out_of_another_reviewers_identical_row(write):
    rows = "paper,title,grade,comments\nA,Moss,4,\nB,Ferns,1,\n"
    project = project_of(write("Ann.csv", rows), write("Bo.csv", rows))
    project = given(project, cell_answer(project.reading.tables[0], 1, 2, "2"))
    project = given(project, rows_answer(project.reading.tables[0], [2]))
    assert [(each.reviewer, each.grade) for each in project.reviews] == [("Ann", 2), ("Bo", 4), ("Bo", 1)]


def test_files_of_one_name_in_two_folders_have_their_own_answers(write):
    lists = (write(f"{name}/conflicts.csv", f"paper,reviewer\nA,{name}\n") for name in ("Ann", "Bo"))
    project = opened(*lists, write("bids.csv", BIDS))
    project = reload_files(given(project, skip_option(project.reading.tables[0]).answer), Monitor())
    assert conflicts_of(project.workshop) == {("A", "Bo")}


@pytest.mark.parametrize("headers", ["Comments,Comments", ",", "Feedback,comments"])
@pytest.mark.parametrize("name", ["reviews.csv", "reviews (1).csv"])
def test_a_confidential_column_stays_so_when_one_to_its_left_is_deleted(write, headers, name):
    text = f"paper,Room,reviewer,grade,{headers}\nA,r1,Ann,4,Nice work,I suspect plagiarism\n"
    project = with_roles_at(opened(write("reviews.csv", text)), 0, {4: "comments", 5: "confidential"})
    later = adding(project, write(name, text.replace("Room,", "").replace("r1,", "")))
    assert prose_of(later) == {("Nice work", "I suspect plagiarism")}


def test_the_newest_answer_holds_for_a_download_under_the_oldest_name(write):
    text = "paper,reviewer,grade,Notes\nA,Ann,4,Secret\n"
    project = with_roles_at(opened(write("reviews.csv", text)), 0, {3: "comments"})
    project = with_roles_at(adding(project, write("reviews (1).csv", text)), 1, {3: "confidential"})
    assert prose_of(adding(project, write("reviews.csv", f"{text}B,Ann,2,Secret\n"))) == {("", "Secret")}


@pytest.mark.parametrize("name", ["all.csv", "all (1).csv"])
def test_a_table_still_ends_where_the_next_begins_after_it_has_grown(write, name):
    text = "paper,title\nA,Moss\nB,Ferns\n{}name,email\nAnn Lee,a@x.test\nBo Ray,b@x.test\n"
    project = opened(write("all.csv", text.format("")))
    project = confirmed(given(project, ending_at(project.reading.tables[0], project.reading.tables, 3)))
    workshop = adding(project, write(name, text.format("C,Kelp\n"))).workshop
    assert ([each.id for each in workshop.papers], len(workshop.reviewers)) == (["A", "B", "C"], 2)


def test_a_typed_conflict_whose_row_has_changed_stops_the_draw(write):
    project = project_of(write("bids.csv", BIDS))
    project = given(project, cell_answer(project.reading.tables[0], 1, 1, "conflict"))
    project = adding(project, write("bids.csv", BIDS.replace("A,x,,x", "A,x,x,x")))
    assert [each.stops_draw for each in project.reading.questions] == [True]
    assert answered(project, None).reading.questions == ()
