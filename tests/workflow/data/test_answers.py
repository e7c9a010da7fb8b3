"""Questions about the files, and what becomes of their answers."""

import pytest
from openpyxl import load_workbook
from openpyxl.styles import PatternFill

from peerdesk.files.choices import Choices, MappingEdit
from peerdesk.files.notices import NoticeKind, cell_answer, role_answer, rows_answer
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.extra_columns import choose_extra_columns
from peerdesk.workflow.data.importing import answer, open_files, reload_files
from peerdesk.workflow.panels.export import export_assignment
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import answered, bids_of, conflicts_of, drawn, notes_of, opened, project_of

PAPERS = "paper,title\n1,Moss on walls\n2,Ferns in shade\n"
PEOPLE = "name,email\nAnn Lee,ann@a.test\nWei Zinnia,wei@z.test\nWei Clover,wei@c.test\n"
FORM = "Timestamp,Email Address,Paper title,Authors,Upload your paper,T-shirt size\n"
MOSS = "2027-01-01 09:00:00,al@a.test,Moss on walls,Al Ash,https://files.test/1,M\n"
FERNS = "2027-01-02 09:00:00,cy@c.test,Ferns in shade,Cy Dor,https://files.test/2,L\n"
CACTI = "2027-01-03 09:00:00,di@d.test,Cacti indoors,Di Eke,https://files.test/3,S\n"


@pytest.fixture
def lists(write):
    return write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE)


def titles(project):
    return {paper.id: paper.title for paper in project.workshop.papers}


def test_one_question_covers_every_cell_with_one_cause_and_the_rest_is_read(write):
    project = opened(write("bids.csv", "paper,reviewer,bid\nA,X,yse\nB,X,yse\nB,Y,no\n"))
    (question,) = project.reading.questions
    (item,) = question.items
    assert (question.kind, [place.row for place in item.places]) == (NoticeKind.VALUE, [1, 2])
    assert bids_of(project.workshop) == {("B", "Y"): "no"}
    assert bids_of(answered(project, None).workshop)["A", "X"] == "yes"


def test_nothing_is_drawn_while_a_question_may_hide_a_conflict(lists, write):
    project = opened(*lists, write("conflicts.csv", "paper,reviewer\n1,Ann Lea\n"))
    with pytest.raises(InputError, match="question"):
        drawn(project, q=1)
    assert conflicts_of(answered(project, None).workshop) == {("1", "ann@a.test")}


def test_names_are_matched_in_one_question_and_a_shared_first_name_is_not_guessed(lists, write):
    project = opened(*lists, write("bids.csv", "paper,Ann,Wei,Wei C\n1,yes,no,maybe\n2,no,yes,yes\n"))
    (question,) = project.reading.questions
    assert {item.text: item.is_proposed and item.options[0].label for item in question.items} == {
        "Ann": "Ann Lee (ann@a.test)",
        "Wei": False,
        "Wei C": "Wei Clover (wei@c.test)",
    }
    project = answered(project, None, "Wei Zinnia (wei@z.test)")
    assert not project.reading.questions
    assert bids_of(project.workshop)["2", "wei@z.test"] == "yes"


def test_a_corrected_cell_and_a_row_left_out_follow_their_rows_when_the_file_is_sorted(write):
    path = write("bids.csv", "paper,reviewer,bid\nA,X,yes\nB,X,no\nC,Y,maybe\n")
    project = project_of(path)
    project = answer(project, cell_answer(project.reading.tables[0], 1, 2, "conflict"), Monitor())
    project = answer(project, rows_answer(project.reading.tables[0], [2]), Monitor())
    assert "conflict" not in path.read_text()
    write("bids.csv", "paper,reviewer,bid\nC,Y,maybe\nD,Y,yes\nB,X,no\nA,X,yes\n")
    workshop = reload_files(project, Monitor()).workshop
    assert bids_of(workshop) == {("A", "X"): "conflict", ("C", "Y"): "maybe", ("D", "Y"): "yes"}


def test_a_role_follows_its_header_into_a_later_download(write):
    project = project_of(write("people.csv", "name,email,weight\nAnn Lee,ann@a.test,2\n"))
    project = answer(project, role_answer(project.reading.tables[0], 2, "max_load"), Monitor())
    later = write("people (1).csv", "weight,name,email\n3,Ann Lee,ann@a.test\n4,Bo Ek,bo@b.test\n")
    project = open_files(project, [later], Monitor())
    assert not project.reading.questions
    assert [each.max_load for each in project.workshop.reviewers] == [3, 4]


def test_papers_without_ids_keep_their_numbers(write):
    project = project_of(write("entries.csv", FORM + MOSS + FERNS))
    write("entries.csv", FORM + CACTI + FERNS)
    assert titles(reload_files(project, Monitor())) == {"2": "Ferns in shade", "3": "Cacti indoors"}


def test_answers_and_open_questions_are_saved(lists, write, tmp_path):
    project = opened(*lists, write("bids.csv", "paper,reviewer,bid\n1,Ann Lea,yse\n2,Ann Lee,gern\n"))
    save_project(answered(project, None), tmp_path / "a.peerdesk")
    again = open_project(tmp_path / "a.peerdesk")
    assert again.reading.questions == answered(project, None).reading.questions != ()
    assert bids_of(answered(again, None).workshop)["1", "ann@a.test"] == "yes"


def test_links_and_only_the_ticked_columns_reach_the_export(write, tmp_path):
    people = write("reviewers.csv", "name,office,diet\nAnn Lee,B12,vegan\nBo Ek,=1+1,\nFlo Fir,C3,\n")
    project = drawn(project_of(write("entries.csv", FORM + MOSS + FERNS), people), q=1)
    project = choose_extra_columns(project, {"T-shirt size": True, "office": True, "diet": False})
    export_assignment(project, tmp_path / "out.xlsx", 1, Monitor())
    book = load_workbook(tmp_path / "out.xlsx")
    header, moss, _ = book["By paper"].values
    carried = dict(zip(header, moss, strict=True))
    assert (carried["Link"], carried["T-shirt size"]) == ("https://files.test/1", "M")
    assert {row[-1] for row in book["By reviewer"].values} == {"office", "B12", "=1+1", "C3"}


def test_a_forms_own_columns_are_not_carried(write):
    form = "ID,Start time,Completion time,Email,Name,Your name,Your email,Office,Last modified time\n"
    for number, name in enumerate(("Ann Lee", "Bo Ek", "Flo Fir"), 1):
        time = f"1/{number}/27 9:00:00"
        form += f"{number},{time},{time},anonymous,,{name},{name[:2]}@a.test,B{number},\n"
    people = project_of(write("sign-up.csv", form)).workshop.reviewers
    assert [each.extras for each in people] == [(("Office", f"B{number}"),) for number in (1, 2, 3)]


@pytest.mark.parametrize(
    ("header", "cell", "label"),
    [
        ("Teams that you coached", "Moss on walls", "Conflict"),
        ("Sounds fun", '"1, 2"', "A list of yes bids"),
    ],
)
def test_an_unused_column_that_names_papers_is_asked_about(write, header, cell, label):
    people = write("reviewers.csv", f"name,{header}\nAnn Lee,{cell}\nBo Ek,\n")
    project = opened(write("papers.csv", PAPERS), people)
    assert [question.stops_draw for question in project.reading.questions] == [True]
    workshop = answered(project, label).workshop
    assert ("1", "Ann Lee") in (conflicts_of(workshop) if label == "Conflict" else bids_of(workshop))


def test_an_unused_column_that_names_reviewers_is_asked_about(write):
    papers = write("papers.csv", "paper,title,Captain\n1,Moss,Ann Lee\n2,Ferns,Zed Yew\n")
    project = answered(opened(papers, write("reviewers.csv", PEOPLE)), None)
    assert conflicts_of(project.workshop) == {("1", "ann@a.test")}


def test_a_coloured_empty_cell_in_a_grid_gets_a_note(write):
    path = write("bids.xlsx", {"Bids": [["paper", "Ann", "Bo"], ["P1", "yes", None], ["P2", "no", "yes"]]})
    book = load_workbook(path)
    book.active["C2"].fill = PatternFill("solid", fgColor="FF0000")
    book.save(path)
    assert "have a colour but no text: C2" in notes_of(path)
    project = project_of(path)
    project = answer(project, cell_answer(project.reading.tables[0], 1, 2, "conflict"), Monitor())
    assert (conflicts_of(project.workshop), project.reading.notes) == ({("P1", "Bo")}, ())


def test_the_chair_can_choose_the_encoding(write):
    project = opened(write("bids.csv", "paper,reviewer,bid\n7,Zoë,yes\n".encode("mac_roman")))
    project = answer(project, Choices({"bids.csv": MappingEdit(encoding="mac-roman")}), Monitor())
    assert bids_of(project.workshop) == {("7", "Zoë"): "yes"}


def test_stray_files_are_named_and_block_nothing(write, tmp_path):
    write("round/bids.csv", "paper,reviewer,bid\nA,X,yes\n")
    write("round/__MACOSX/._bids.csv", b"\0\5\x16\7")
    for name in ("Thumbs.db", "reply.msg", "scores.numbers"):
        write(f"round/{name}", b"\xd0\xcf\x11\xe0\0\0")
    notes = notes_of(tmp_path / "round")
    assert all(name in notes for name in ("Thumbs.db", "reply.msg", "scores.numbers"))


def test_a_paper_whose_row_is_left_out_does_not_return_by_another_table(write):
    grid = write("bids.csv", "paper,Ann,Bo\nMoss on walls,yes,no\nFerns in shade,conflict,yes\n")
    project = project_of(write("entries.csv", FORM + MOSS + FERNS), grid)
    project = answer(project, rows_answer(project.reading.tables[0], [2]), Monitor())
    assert (titles(project), project.reading.questions) == ({"1": "Moss on walls"}, ())


def test_a_lone_unknown_word_is_not_proposed_as_a_newcomer(lists, write):
    (question,) = opened(*lists, write("bids.csv", "paper,reviewer,bid\n1,Lii,yes\n")).reading.questions
    assert not question.items[0].is_proposed


@pytest.mark.parametrize(
    "text",
    [
        "Name,Most papers,Timestamp\nAnn Lee,2,2027-01-02 09:00:00\nAnn Lee,4,2027-01-01 09:00:00\n",
        "Timestamp,Name,Most papers\n46388.37,Ann Lee,4\n46389.37,Ann Lee,2\n",
    ],
)
def test_a_form_is_known_by_its_time_stamp_wherever_and_however_it_is_written(write, text):
    (reviewer,) = project_of(write("people.csv", text)).workshop.reviewers
    assert (reviewer.id, reviewer.max_load) == ("Ann Lee", 2)
