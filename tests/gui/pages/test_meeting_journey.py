from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from peerdesk.gui.dialogs.review_form import ReviewForm
from peerdesk.gui.pages.decisions.meeting import MeetingDialog
from peerdesk.gui.pages.mail.reader import Reader
from tests.gui.conftest import cells
from tests.workflow.reviews.returning import decoded, fill_in, read_draft

Key = Qt.Key
PAPERS = "paper,title,abstract,authors,author_emails,track,reviews_needed\n" + "".join(
    f"{paper},On {title},All about {title},{author},{paper}@authors.test,{track},2\n"
    for paper, title, author, track in (
        ("P1", "moss", "Al Ash", "Plants"),
        ("P2", "ferns", "Bea Birch", "Plants"),
        ("P3", "bats", "Cal Cone", "Animals"),
        ("P4", "moles", "Rhea Quillfeather", "Animals"),
    )
)
REVIEWERS = "reviewer,name\nR1,Rhea Quillfeather\nR2,Omar Vantongeren\nR3,Pia Thistlewood\n"
SEATS = "paper,reviewer\nP1,R1\nP1,R2\nP2,R1\nP2,R3\nP3,R1\nP3,R2\nP4,R2\nP4,R3\n"
ANSWERS = {
    ("P1", "R1"): {"grade": "strong accept", "What": "70-80%", "comments": "Lovely.\nRhea"},
    ("P1", "R2"): {"grade": 5, "comments": "Solid. Confidential to chairs: SECRET."},
    ("P2", "R1"): {"grade": "3/4", "comments": "Fair.", "confidential": "SECRET"},
    ("P2", "R3"): {"grade": "n/a"},
    ("P3", "R1"): {"grade": 4, "comments": "Good.", "confidential": "SECRET"},
    ("P3", "R2"): {"grade": 4, "comments": "Fine. My UNMARKED grant covers this."},
    ("P4", "R2"): {"grade": 2, "comments": "Thin.", "confidential": "SECRET"},
    ("P4", "R3"): {},
}


def test_untidy_sheets_go_through_a_meeting_to_three_kinds_of_letter(chair, write, tmp_path, qtbot):
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS), write("assignment.csv", SEATS))
    chair.go_to("Assign")
    chair.draw()
    collect_untidy_packets(chair, tmp_path)
    type_and_correct(chair)
    set_decisions_and_places(chair)
    hold_the_meeting(chair, qtbot)
    write_the_letters(chair, tmp_path)

    drafts = sorted((tmp_path / "out" / "letters").glob("*.eml"))
    bodies = {read_draft(path)["To"][:2]: read_draft(path).get_content() for path in drafts}
    assert all("we have accepted it" in bodies[paper] for paper in ("P1", "P3"))
    assert "on our waiting list" in bodies["P2"]
    assert "cannot accept" in bodies["P4"]
    assert all(
        words in bodies["P4"]
        for words in ("Try again, 1 more time.", "Grade: 1 (strong reject)", "By email.")
    )
    written = b"".join(
        [*map(decoded, drafts), (tmp_path / "out" / "letters" / "mail merge.csv").read_bytes()]
    )
    for secret in (b"secret", b"unmarked", b"vantongeren", b"thistlewood", b"gum"):
        assert secret not in written.lower()
    assert bodies["P1"].count("Grade: 5 (strong accept)") == 2
    assert "Rhea" not in bodies["P1"]


def test_a_sentence_typed_outside_the_text_boxes_decides_and_shows_nothing(chair, qtbot):
    chair.click("Try the demo")
    chair.go_to("Decisions")
    chair.click("Start the meeting…")
    meeting = chair.window.findChild(MeetingDialog)
    qtbot.waitUntil(meeting.isActiveWindow)
    if meeting.is_behind_the_curtain:
        chair.click("They have left: show the paper")
    before = chair.project.round.decisions
    qtbot.keyClicks(QApplication.focusWidget(), "needs 1 more check")
    assert chair.project.round.decisions == before
    assert not meeting.names.isChecked()
    assert not meeting.confidential.isChecked()


def test_the_letters_warn_of_more_acceptances_than_places(chair):
    chair.click("Try the demo")
    chair.go_to("Decisions")
    chair.page.table.selectAll()
    chair.click("Apply to the selected papers")
    chair.click("Next: Mail")
    assert "too many papers" in chair.page.banner.message
    assert "40 of 13" in chair.page.banner.message


def collect_untidy_packets(chair, tmp_path):
    packets = chair.write_drafts(tmp_path / "packets").glob("*.xlsx")
    chair.will_open(*(fill_in(packet, lambda *ids: ANSWERS[ids]) for packet in packets))
    chair.go_to("Reviews")
    chair.click("Add reviews…")
    questions = chair.page.returned.waiting.card.questions
    assert chair.page.summary.text() == "5 reviews received, 1 missing, 1 abstained."
    chair.click("Use this answer")
    chair.pick(questions.boxes["3/4"], "3 (borderline)")
    chair.click("Use this answer")
    assert chair.page.summary.text() == "6 reviews received, 1 missing, 1 abstained."


def type_and_correct(chair):
    chair.click("Type a review…")
    boxes = QApplication.activeModalWidget().findChild(ReviewForm).boxes
    boxes["grade"].setCurrentText("2")
    boxes["subreviewer"].setText("Gil Gum")
    boxes["comments"].setPlainText("By email. Regards, Gil Gum")
    chair.click("Add")
    assert chair.page.summary.text() == "7 reviews received, 0 missing, 1 abstained."

    tab = chair.page.reviews
    chair.page.tabs.setCurrentWidget(tab)
    select_review(chair, "P4", "R2")
    chair.click("Correct…", tab)
    QApplication.activeModalWidget().findChild(ReviewForm).boxes["grade"].setCurrentText("1")
    chair.click("Save the changes")
    assert "From: 2" in tab.pane.toPlainText()
    chair.desk.store.undo()
    chair.wait()
    assert "From: 2" not in tab.pane.toPlainText()
    chair.desk.store.redo()
    chair.wait()


def select_review(chair, *ids):
    chair.page.reviews.table.choose([each.entry.ids for each in chair.project.standings].index(ids))
    chair.wait()


def set_decisions_and_places(chair):
    chair.go_to("Decisions")
    chair.click("Workshop settings…")
    QApplication.activeModalWidget().fields["Other decisions"].setText("Waitlist; Reject")
    chair.click("OK")
    chair.click("Limits…")
    for box in QApplication.activeModalWidget().findChildren(QSpinBox):
        if box.accessibleName() in ("Accepted in Plants", "Accepted in Animals"):
            box.lineEdit().setCursorPosition(3)
            QTest.keyClicks(box, "1\t")
    chair.click("OK")
    chair.page.agenda_length.setValue(4)
    chair.wait()
    places = {track: cell.text() for (_, track), cell in chair.page.counts.cells.items()}
    assert places == {"Plants": "0 of 1", "Animals": "0 of 1", "": "0 of 2"}


def hold_the_meeting(chair, qtbot):
    chair.click("Start the meeting…")
    meeting = chair.window.findChild(MeetingDialog)
    qtbot.waitUntil(meeting.isActiveWindow)
    for _ in range(4):
        assert meeting.is_behind_the_curtain == (meeting.paper == "P4")
        if meeting.is_behind_the_curtain:
            assert "Rhea Quillfeather" in meeting.curtain.text()
            chair.press(Key.Key_1)
            assert "P4" not in chair.project.round.decisions
            chair.press(Key.Key_F3)
            assert not meeting.confidential.isChecked()
            chair.click("They have left: show the paper")
            meeting.meta_review.setFocus()
            qtbot.keyClicks(meeting.meta_review, "Try again, 1 more time.")
            chair.press(Key.Key_Escape)
        assert not any(words in meeting.reviews.toPlainText() for words in ("SECRET", "Rhea", "Omar", "Gum"))
        chair.click("Open the private note")
        qtbot.keyClicks(QApplication.focusWidget(), "A SECRET note, 1 of 2")
        chair.press(Key.Key_F3)
        assert "SECRET" in meeting.reviews.toPlainText()
        assert chair.project.round.decisions[meeting.paper].note == "A SECRET note, 1 of 2"
        chair.press(Key.Key_Escape)
        chair.press(Key.Key_1)
        if meeting.paper == "P2":
            chair.press(Key.Key_2)
        elif meeting.paper == "P4":
            chair.press(Key.Key_3)
        chair.press(Key.Key_Right)
    chair.click("End the meeting")
    assert "The meeting has ended" in chair.page.need
    chair.click("Show all papers")
    assert chair.page.summary.text() == "Every paper has a decision."
    assert sorted(cells(chair.page.table, "Decision")) == ["Accept", "Accept", "Reject", "Waitlist"]


def write_the_letters(chair, tmp_path):
    chair.click("Next: Mail")
    chair.click("Read 4 letters…")
    chair.click("Confirm the ticked columns")
    reader, marked = chair.window.findChild(Reader), []
    for _ in range(4):
        for box in reader.boxes:
            cursors = [QTextCursor(each.cursor) for each in box.extraSelections()]
            marked += [each.selectedText() for each in cursors]
            for cursor in cursors:
                cursor.removeSelectedText()
            if box.find("My UNMARKED grant covers this."):
                QTest.keyClick(box, Key.Key_Delete)
        QTest.keyClick(reader.sheet, Key.Key_Return)
    assert sorted(marked) == ["Confidential to chairs: SECRET.", "Regards, Gil Gum", "Rhea"]
    chair.wait()
    chair.write_drafts(tmp_path / "out")
