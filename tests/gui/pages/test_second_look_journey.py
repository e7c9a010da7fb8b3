from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QSpinBox

from peerdesk.gui.pages.decisions.meeting import MeetingDialog
from peerdesk.gui.pages.mail.reader import Reader
from tests.gui.conftest import cells
from tests.workflow.reviews.returning import fill_in, read_draft

GRADES = {"P1": (5, 5), "P2": (5, 4), "P3": (4, 4), "P4": (5, 1), "P5": (3, 2), "P6": (2, 2), "P7": (1, 1)}
PAPERS = "paper,title,authors,author_emails,reviews_needed,Wished format\n" + "".join(
    f"{paper},Title {paper},Al Author{'xyzuvwq'[n]},{paper}@authors.test,2,{'Poster' if n == 0 else 'Talk'}\n"
    for n, paper in enumerate(GRADES)
)
REVIEWERS = "reviewer,name,email,max_load\n" + "".join(
    f"R{n},{name},r{n}@r{n}.test,6\n"
    for n, name in enumerate(("Rhea Quill", "Omar Van", "Pia Tull", "Ugo Marr"))
)
SEATS = {
    (paper, f"R{(n + side) % 4}"): GRADES[paper][side] for n, paper in enumerate(GRADES) for side in (0, 1)
}
LONG = (
    "The method is sound and the study is careful, but the baseline is weak and the figures are hard to read"
)


def review(paper, reviewer):
    return {
        "grade": SEATS.get((paper, reviewer), 4),
        "comments": f"{LONG} in {paper}, says number {reviewer[1]}.",
    }


def test_from_thin_reviews_through_a_discussion_and_a_meeting_to_a_promotion(chair, write, tmp_path, qtbot):
    seats = "paper,reviewer\n" + "".join(f"{paper},{reviewer}\n" for paper, reviewer in SEATS)
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS), write("assignment.csv", seats))
    chair.confirm_cards()
    chair.go_to("Assign")
    chair.draw()
    thin = {("P1", "R0"): {"comments": "Nice."}, ("P2", "R1"): {"comments": "See attached Word file"}}
    collect(
        chair,
        [
            fill_in(each, lambda *ids: review(*ids) | thin.get(ids, {}))
            for each in sent(chair, tmp_path / "1")
        ],
    )
    set_places(chair)
    ask_again(chair, tmp_path)
    get_more_reviews(chair, tmp_path)
    discuss(chair, tmp_path)
    meet(chair, qtbot)
    read_all(chair, "Read 7 letters…", 7)
    sent(chair, tmp_path / "letters")

    chair.go_to("Decisions")
    chair.type_in(chair.page.table, cells(chair.page.table, "Waits as").index("2"), "Waits as", "1")
    chair.page.table.choose(chair.page.table.source.keys.index("P2"))
    chair.will_answer("Withdraw")
    chair.click("Withdraw")
    assert "The next on the waiting list is paper P6" in chair.page.banner.message
    chair.click("Accept it as Poster")
    assert chair.marks()["Decisions"] == "✓ Done"
    read_all(chair, "Read 1 letter…", 1)
    (letter,) = map(read_draft, chair.write_drafts(tmp_path / "promotion").glob("*.eml"))
    assert letter["To"] == "P6@authors.test"
    assert "a place has now become free" in letter.get_content()
    assert '"Poster"' in letter.get_content()


def sent(chair, folder):
    """The attachments of the messages that the Mail step opens on."""
    written = chair.write_drafts(folder)
    chair.page.table.selectAll()
    chair.click("Mark as sent", chair.page)
    return list(written.glob("*.xlsx"))


def collect(chair, paths):
    chair.go_to("Reviews")
    chair.will_open(*paths)
    chair.click("Add reviews…")


def read_all(chair, button, count):
    chair.go_to("Mail")
    chair.click(button)
    if not chair.window.findChild(Reader):
        chair.click("Confirm the ticked columns")
    for _ in range(count):
        chair.click("Approve (Enter)")


def set_places(chair):
    chair.go_to("Decisions")
    chair.click("Workshop settings…")
    QApplication.activeModalWidget().fields["Decisions that accept"].setText("Talk; Poster")
    QApplication.activeModalWidget().fields["Other decisions"].setText("Waitlist; Reject")
    chair.click("OK")
    chair.click("Limits…")
    for box in QApplication.activeModalWidget().findChildren(QSpinBox):
        box.setValue({"Talk in all tracks": 2, "Poster in all tracks": 2}.get(box.accessibleName(), -1))
    chair.click("OK")


def ask_again(chair, tmp_path):
    chair.go_to("Reviews")
    search = chair.page.findChild(QLineEdit, "search")
    chair.open_tab("By reviewer")
    search.setText("attached word")
    assert cells(chair.page.reviews.table, "Reviewer") == ["Omar Van"]
    search.clear()
    chair.open_tab("Needs attention (3)")
    assert chair.marks()["Reviews"] == "⚑ 3 to check"
    chair.click("Ask again")
    chair.click("Ask again")
    collect(chair, [fill_in(each, review) for each in sent(chair, tmp_path / "2")])
    chair.open_tab("Needs attention (1)")
    assert cells(chair.page.attention.table, "What to look at") == [
        "Its reviewers disagree sharply: 1 and 5."
    ]


def get_more_reviews(chair, tmp_path):
    before = dict(chair.project.seats)
    chair.click("More reviews…")
    QApplication.activeModalWidget().findChild(QSpinBox).setValue(1)
    chair.click("Propose them")
    chair.click("Apply")
    assert [paper for paper, _ in chair.project.seats.keys() - before.keys()] == ["P4"]
    collect(chair, [fill_in(each, review) for each in sent(chair, tmp_path / "3")])
    assert chair.page.summary.text() == "15 reviews received, 0 missing."


def discuss(chair, tmp_path):
    chair.open_tab("Needs attention")
    chair.click("Discuss…")
    chair.click("OK")
    read_all(chair, "Read the reviews of 1 paper…", 1)
    packets = sent(chair, tmp_path / "4")
    assert len(packets) == 3
    for path in packets:
        book = load_workbook(path)
        own = next(row for row in book.active.iter_rows() if row[2].value == "yours")
        own[5].value = 3 if own[3].value.startswith("1") else None
        book.save(path)
    collect(chair, packets)
    chair.go_to("Ranking")
    assert "The discussion changed 1 grade" in chair.page.summary.text()
    assert any(
        text.startswith("1 → 3, was rank") for text in cells(chair.page.lists.calibrated, "Discussion")
    )


def meet(chair, qtbot):
    chair.go_to("Decisions")
    chair.click("Columns…")
    QApplication.activeModalWidget().findChildren(QCheckBox)[0].setChecked(True)
    chair.click("OK")
    chair.click("Decide the others by rank…")
    table = QApplication.activeModalWidget().table
    assert (cells(table, "Decision")[0], cells(table, "Wished format")[0]) == ("Talk", "Poster")
    table.choose(0)
    chair.click("Leave the selected papers undecided")
    chair.click("Make these decisions")
    assert not any(chair.project.round.accepts(each) for each in chair.project.round.decisions.values())
    chair.click("Start the meeting…")
    meeting = chair.window.findChild(MeetingDialog)
    qtbot.waitUntil(meeting.isActiveWindow)
    for paper, key in zip(GRADES, "2112334", strict=True):
        meeting.jump.setFocus()
        QTest.keyClicks(meeting.jump, f"Title {paper}")
        QTest.keyClick(meeting.jump, Qt.Key.Key_Return)
        chair.wait()
        assert meeting.paper == paper
        assert ("Wished format: Poster" in meeting.about.toPlainText()) == (paper == "P1")
        QTest.keyClick(meeting.reviews, key)
    assert meeting.counts.cells["Talk", ""].text() == "2 of 2"
    chair.click("End the meeting")
    chair.click("Show all papers")
