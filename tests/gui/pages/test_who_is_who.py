from PySide6.QtCore import QItemSelectionModel, Qt

from peerdesk.gui.dialogs.download import DownloadDialog
from peerdesk.gui.dialogs.form import FormDialog
from tests.gui.conftest import cells
from tests.support import conflicts_of

PAPERS = "paper,title,authors\n1,Moss,Al Ash\n2,Ferns,Bea Birch\n3,Kelp,Di Dale\n"
CLOSED_UP = "paper,title,authors\n1,Moss,Al Ash\n2,Kelp,Di Dale\n"
PEOPLE = "reviewer,name\nR1,Ann Roe\nR2,Annie Lund\n"


def with_lists(chair, write):
    conflicts = write("conflicts.csv", "paper,reviewer\n2,R2\n")
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE), conflicts)
    return chair.project


def test_a_download_is_asked_about_and_shown_before_it_is_applied_and_is_one_step_to_undo(chair, write):
    before = with_lists(chair, write)
    write("papers.csv", CLOSED_UP)
    chair.click("Reload")
    dialog = chair.window.findChild(DownloadDialog)
    for words in ("numbers have changed for at least 1 paper", "Which numbers does this table use?"):
        assert words in dialog.card.questions.text.text()
        assert not dialog.apply_button.isEnabled()
        next(iter(dialog.card.questions.boxes.values())).setCurrentIndex(0)
        chair.click("Use this answer", dialog)
    assert chair.project is before
    assert chair.apply_download() == [("Gone", "Paper 2: Ferns"), ("Changed", "The numbers of 1 paper")]
    assert (list(chair.project.workshop.withdrawn), chair.project.reading.questions) == (["2"], ())
    chair.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert chair.project.workshop is before.workshop


def test_a_download_that_is_cancelled_or_untouched_changes_nothing(chair, write):
    before = with_lists(chair, write)
    write("papers.csv", CLOSED_UP)
    chair.click("Reload")
    chair.click("Cancel", chair.window.findChild(DownloadDialog))
    assert chair.project is before
    write("papers.csv", PAPERS)
    chair.click("Reload")
    assert chair.desk.banner.message == "The files were read again, and nothing has changed."


def test_a_paper_is_withdrawn_and_taken_back_in_its_list(chair, write):
    with_lists(chair, write)
    chair.page.show_tab("Papers")
    table = chair.page.tables["Papers"]
    table.choose(0)
    chair.click("Withdraw")
    assert (cells(table, "Paper"), cells(table, "Withdrawn")) == (["2", "3", "1"], ["", "", "yes"])
    assert chair.page.tabs.tabText(1) == "Papers (2)"
    chair.click("Take back the withdrawal")
    assert cells(table, "Paper") == ["1", "2", "3"]


def test_two_reviewers_are_merged_and_separated(chair, write):
    with_lists(chair, write)
    chair.page.show_tab("Reviewers")
    table = chair.page.tables["Reviewers"]
    table.choose(0)
    table.selectionModel().select(table.model().index(1, 0), QItemSelectionModel.SelectionFlag.Select)
    chair.click("Merge…")
    chair.click("Merge", chair.window.findChild(FormDialog))
    assert (cells(table, "Name"), conflicts_of(chair.project.workshop)) == (["Ann Roe"], {("2", "R1")})
    table.choose(0)
    chair.click("Separate…")
    chair.click("Separate")
    assert conflicts_of(chair.project.workshop) == {("2", "R2")}


def test_the_card_of_reviews_under_our_numbers_opens_on_their_titles(chair, write):
    papers = write("papers.csv", "title,authors\nMoss on roofs,Al Ash\nFerns in shade,Bea Birch\n")
    chair.open(papers, write("reviews.csv", "paper,reviewer,grade\n2,Ann,4\n1,Ann,5\n"))
    numbers = chair.page.files.card.numbers
    assert numbers.isVisible()
    assert cells(numbers.table, "The paper that it means") == ["Moss on roofs", "Ferns in shade"]
