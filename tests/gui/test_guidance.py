"""The window says where the chair stands, what comes next, and why a control is off."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QPushButton,
    QTabWidget,
    QToolTip,
)

from peerdesk.gui.pages.mail.reader import Reader
from peerdesk.gui.widgets.table import Table
from peerdesk.model.ledger import Origin
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.steps import Step
from tests.gui.conftest import cells
from tests.support import answered
from tests.workflow.reviews.returning import read_draft

PAPERS = "paper,title,authors,author_emails\n1,Moss,Al Ash,al@a.test\n2,Ferns,Cy Dor,cy@c.test\n"
PEOPLE = "name,email\nAnn Lee,ann@x.test\nBo Ek,bo@y.test\nDi Oz,di@z.test\nEd Wu,ed@w.test\n"
FORM = "Timestamp,Email Address,Which paper are you reviewing?,Overall score (1-5),Comments for the authors\n"


@pytest.fixture
def drawn(chair, write):
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE))
    chair.go_to("Assign")
    chair.go_to("Panels")
    chair.click("Draw an assignment")
    return chair


def answers(chair, grade=4):
    workshop = chair.project.workshop
    return [
        f"2027-01-02 09:00:0{n},{workshop.reviewers[workshop.reviewer_positions[who]].email},"
        f"{workshop.paper_label(paper)},{grade if paper == '1' else 2},This is what I think of the work.\n"
        for n, (paper, who) in enumerate(chair.project.seats)
    ]


def add_reviews(chair, path):
    chair.go_to("Reviews")
    chair.will_open(path)
    chair.click("Add reviews…")
    if chair.project.reading.unconfirmed and not chair.project.reading.questions:
        chair.confirm_cards()
        chair.click("Next: Reviews")


def test_the_steps_and_start_follow_a_workshop_to_its_letters(drawn, write, tmp_path):
    chair, done = drawn, "✓ Done"
    assert chair.marks() == {
        "Data": done,
        "Assign": done,
        "Panels": done,
        "Reviews": "○ To do",
        "Mail": "⚑ 4 to send",
    }
    add_reviews(chair, write("form.csv", FORM + "".join(answers(chair)[:-1])))
    assert list(chair.marks().values())[3:] == ["⚑ 1 missing", "⚑ 1 to check", "○ To do"]
    chair.go_to("Start")
    assert chair.page.heading.text() == "Your next step is Reviews."

    chair.go_to("Ranking")
    chair.click("The scale is right")
    chair.desk.change("Decide", lambda project: decide(project, ["1"], "Accept"))
    assert chair.marks()["Decisions"] == "⚑ 1 to decide"
    chair.desk.change("Decide", lambda project: decide(project, ["2"], "Reject"))
    chair.go_to("Start")
    assert chair.page.advice.text() == "Read and approve 2 letters."
    chair.click("Go to Mail")
    assert any(
        each.isVisible() and '"our workshop"' in each.text() for each in chair.page.findChildren(QLabel)
    )
    chair.click("Read 2 letters…")
    chair.click("Confirm the ticked columns")
    chair.click("Approve (Enter)")
    assert "A review is still missing" in chair.window.findChild(Reader).notes.toPlainText()
    chair.click("Approve (Enter)")
    chair.write_drafts(tmp_path / "out")
    assert chair.marks()["Mail"] == "⚑ 2 to check"
    chair.page.table.selectAll()
    chair.click("Mark as sent")

    chair.will_save(tmp_path / "w.peerdesk")
    assert chair.desk.document.save()
    chair.desk.opener.start_afresh()
    assert chair.marks() == {}
    chair.click("Continue with w")
    assert (chair.marks()["Mail"], chair.page.heading.text()) == (done, "The letters are sent.")
    chair.desk.change("Decide", lambda project: decide(project, ["2"], "Accept"))
    assert chair.marks()["Mail"] == "⚑ 1 to read"


def test_a_workshop_from_hotcrp_is_not_done_until_its_assignment_is_exported(chair, write, tmp_path):
    members = "".join(f"{name},Lee,{name}@{name}.test,pc\n" for name in ("Ann", "Bo", "Di", "Ed"))
    chair.open(write("papers.csv", PAPERS), write("pcinfo.csv", "first,last,email,roles\n" + members))
    chair.go_to("Assign")
    assert chair.marks()["Assign"] == "○ To do"
    chair.go_to("Panels")
    chair.click("Draw an assignment")
    assert (chair.marks()["Assign"], chair.marks()["Panels"]) == ("✓ Done", "○ To do")
    chair.will_save(tmp_path / "upload.csv")
    chair.click("Export…")
    assert chair.marks()["Panels"] == "✓ Done"


@pytest.mark.parametrize(("answer", "counted"), [("Count it despite the conflict", 1), ("", 0)])
def test_a_review_with_a_conflict_counts_only_after_a_warning(chair, write, answer, counted):
    review = "paper,reviewer,grade,Conflict of interest?\n1,Ann Lee,4,yes\n"
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE), write("reviews.csv", review))
    chair.go_to("Reviews")
    tabs = chair.page.tabs
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index("Reviews"))
    asked = chair.will_answer(answer)
    chair.click("Count this review")
    (warning,) = asked
    assert "Ann Lee has a conflict" in warning
    assert 'in the column "Conflict of interest?"' in warning
    assert len(chair.project.reviews) == counted


def test_a_new_conflict_puts_the_panels_out_of_date_and_the_export_says_why(drawn, qtbot):
    drawn.desk.change("Add", lambda project: set_conflict(project, next(iter(project.seats)), "late"))
    assert drawn.marks()["Panels"] == "⚑ Out of date"
    qtbot.mouseClick(drawn.page.export.button, Qt.MouseButton.LeftButton)
    assert "Click Repair first" in QToolTip.text()
    QToolTip.hideText()


def test_a_later_download_of_the_review_form_takes_the_place_of_the_first(drawn, write):
    add_reviews(drawn, write("form.csv", FORM + "".join(answers(drawn)[:-1])))
    assert (drawn.window.step, len(drawn.project.reviews)) == ("Reviews", 5)
    add_reviews(drawn, write("form (1).csv", FORM + "".join(answers(drawn, grade=5))))
    assert [kind for kind, _ in drawn.apply_download()] == ["Changed"] * 3 + ["New"]
    assert sorted(review.grade for review in drawn.project.reviews) == [2, 2, 2, 5, 5, 5]
    assert {entry.origin for entry in drawn.project.ledger.entries} == {Origin.OPENED}


def test_what_an_unclear_form_is_needs_saying_only_once(drawn, write):
    header = "Timestamp,Email Address,Which paper are you reviewing?,Stars,Words\n"
    add_reviews(drawn, write("form.csv", header + "".join(answers(drawn)[:-1])))
    (question,) = drawn.project.reading.questions
    assert "What is it?" in question.text
    drawn.desk.change("Answer", lambda project: answered(project, "Reviews with grades"))
    add_reviews(drawn, write("form (1).csv", header + "".join(answers(drawn))))
    asked = [each.text for each in (*drawn.project.reading.questions, *drawn.project.inbox.questions)]
    assert not [text for text in asked if "What is it?" in text]


def test_reviewers_who_answer_on_a_form_are_reminded_without_a_sheet(drawn, write, tmp_path):
    add_reviews(drawn, write("form.csv", FORM + "".join(answers(drawn)[:-1])))
    assert "2: Ferns" in cells(drawn.page.tables["By reviewer"], "Waiting for")
    drawn.click("Remind the reviewers")
    assert "Nobody can be reminded" in drawn.page.banner.message
    drawn.click("They already know their papers")
    (reminder,) = drawn.write_drafts(tmp_path / "out").glob("*.eml")
    assert list(read_draft(reminder).iter_attachments()) == []


def test_one_can_draw_again_straight_after_a_pin(drawn):
    drawn.click("Pin")
    drawn.will_answer("Draw again")
    drawn.click("Draw again…")
    assert len(drawn.project.draws) == 2
    assert {drawn.project.workshop.ids_of(pair) for pair in drawn.project.workshop.kept} < set(
        drawn.project.seats
    )


def test_the_checklist_is_still_there_after_a_visit_to_data(chair, write):
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE))
    chair.go_to("Assign")
    chair.go_to("Data")
    chair.desk.change("Add", lambda project: set_conflict(project, ("1", "ann@x.test"), "late"))
    assert chair.marks()["Assign"] == "⚑ Out of date"
    chair.go_to("Panels")
    chair.click("Draw an assignment")
    assert (len(chair.project.seats), ("1", "ann@x.test") in chair.project.seats) == (6, False)


@pytest.mark.parametrize(("typed", "q"), [("60%", 0.6), ("0.7", 0.7), ("55.5 %", 0.555)])
def test_q_can_be_typed_as_a_percentage(chair, qtbot, typed, q):
    chair.click("Try the demo")
    box = chair.page.controls.q.box
    box.selectAll()
    qtbot.keyClicks(box, typed)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    chair.wait()
    assert chair.project.settings.randomness.q == q


def every_view(chair):
    for step in Step:
        chair.go_to(step)
        # A page that has just been filled is laid out in the next round of events.
        QApplication.processEvents()
        yield step
        for tabs in filter(QTabWidget.isVisible, chair.page.findChildren(QTabWidget)):
            for index in filter(tabs.isTabVisible, range(tabs.count())):
                tabs.setCurrentIndex(index)
                chair.wait()
                QApplication.processEvents()
                yield f"{step}, {tabs.tabText(index)}"
            tabs.setCurrentIndex(0)


def rows_cut_short(table):
    if not table.wordWrap():
        return []
    in_view = (
        row
        for row in range(table.model().rowCount())
        if table.rowViewportPosition(row) < table.viewport().height()
    )
    return [row for row in in_view if table.rowHeight(row) < table.sizeHintForRow(row)]


@pytest.mark.parametrize(
    ("has_the_demo", "size"), [(False, (1280, 690)), (True, (1280, 690)), (True, (1366, 738))]
)
def test_no_control_is_off_without_a_reason_and_no_label_is_cut(chair, has_the_demo, size):
    chair.window.resize(*size)
    if has_the_demo:
        chair.click("Try the demo")
    faults = []
    for view in every_view(chair):
        for kind in (QAbstractButton, QComboBox, QAbstractSpinBox):
            for each in filter(kind.isVisible, chair.page.findChildren(kind)):
                if not each.isEnabled() and not (each.toolTip() or each.parent().toolTip()):
                    faults.append((view, "off", each.accessibleName() or each.text()))
        for each in (*chair.page.findChildren(QPushButton), *chair.page.findChildren(QLabel)):
            is_one_line = not (isinstance(each, QLabel) and each.wordWrap())
            if (
                each.isVisible()
                and is_one_line
                and each.width() + 1 < each.fontMetrics().size(0, each.text()).width()
            ):
                faults.append((view, "cut", each.text()))
        for table in filter(Table.isVisible, chair.page.findChildren(Table)):
            # The scroll bar itself follows only after a timer.
            is_too_wide = table.horizontalHeader().length() > table.viewport().width()
            if is_too_wide and not view.startswith(("Data", "Bids, All bids")):
                faults.append((view, "too wide", table.accessibleName()))
            faults += [(view, "row cut", row) for row in rows_cut_short(table)]
    assert not faults, "\n".join(map(str, faults))


def test_exports_in_the_open_folder_are_not_read_back_but_new_files_are(chair, write, tmp_path):
    write("in/papers.csv", PAPERS)
    folder = write("in/reviewers.csv", PEOPLE).parent
    chair.open(folder)
    chair.go_to("Assign")
    chair.go_to("Panels")
    chair.click("Draw an assignment")
    chair.pick(chair.page.export.target, "File for HotCRP")
    upload = chair.will_save(folder / "assignment.csv")
    chair.click("Export…")
    chair.go_to("Mail")
    chair.will_choose(folder)
    chair.click("Write as drafts…")
    chair.go_to("Reviews")
    add_reviews(chair, write("in/form.csv", FORM + "".join(answers(chair))))
    chair.desk.opener.reload_files()
    chair.wait()
    assert {sheet.file for sheet in chair.project.reading.sheets} == {
        "papers.csv",
        "reviewers.csv",
        "form.csv",
    }
    chair.open(upload)
    chair.desk.opener.reload_files()
    chair.wait()
    assert len(chair.project.workshop.kept) == 6


def test_the_platforms_file_is_out_of_date_once_a_reviewer_is_replaced(drawn, tmp_path):
    drawn.pick(drawn.page.export.target, "File for HotCRP")
    drawn.will_save(tmp_path / "upload.csv")
    drawn.click("Export…")
    drawn.click("Replace with this reviewer")
    assert (drawn.marks()["Panels"], "Export it again" in drawn.page.banner.message) == (
        "⚑ Out of date",
        True,
    )
    drawn.desk.undo()
    assert drawn.marks()["Panels"] == "✓ Done"


def test_the_decisions_go_to_hotcrp(drawn, write, tmp_path):
    add_reviews(drawn, write("form.csv", FORM + "".join(answers(drawn))))
    drawn.desk.change("Decide", lambda project: decide(project, ["1"], "Accept"))
    drawn.go_to("Decisions")
    upload = drawn.will_save(tmp_path / "decisions.csv")
    drawn.pick(drawn.page.export_target, "File for HotCRP")
    drawn.click("Export…")
    assert upload.read_text() == "paper,action,decision\n1,decision,Accept\n"


@pytest.mark.parametrize(
    ("answer", "shape"), [("Stop reading this file", (0, 4)), ("Remove all 2 files", (0, 0)), (None, (2, 4))]
)
def test_removing_one_file_of_a_folder_asks_about_the_others(chair, write, answer, shape):
    write("in/papers.csv", PAPERS)
    chair.open(write("in/reviewers.csv", PEOPLE).parent)
    chair.page.show_tab("Files")
    chair.will_answer(answer)
    chair.click("Remove the file")
    assert chair.project.workshop.shape == shape
