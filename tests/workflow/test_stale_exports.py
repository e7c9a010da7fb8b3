import os

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import reload_files
from peerdesk.workflow.decisions.deciding import decide, set_note
from peerdesk.workflow.decisions.redacting import rule_on
from peerdesk.workflow.project import Export
from peerdesk.workflow.stale_exports import why_out_of_date, with_export_noted
from tests.support import conflicts_of, project_of


def test_removing_a_passage_puts_the_letters_out_of_date_and_a_private_note_does_not(write):
    reviews = write("reviews.csv", "paper,reviewer,grade,comments\nA,Ann,4,Good. It is silly.\n")
    project = decide(project_of(reviews), ["A"], "Accept")
    written = with_export_noted(project, Export.LETTERS, project)
    assert why_out_of_date(set_note(written, "A", "A close call"), Export.LETTERS) == ""
    assert "letters" in why_out_of_date(rule_on(written, [("A", "It is silly.")], False), Export.LETTERS)


def test_outdated_letters_name_only_the_papers_that_changed(write):
    papers = write("papers.csv", "paper,title\nA,Moss {on} walls\nB,Ferns\nC,Lichen\n")
    reviews = write("reviews.csv", "paper,reviewer,grade\nA,Ann,4\nB,Ann,2\nC,Ann,3\n")
    project = decide(project_of(papers, reviews), ["A", "B"], "Accept")
    written = with_export_noted(project, Export.LETTERS, project)
    changed = decide(written, ["A", "C"], "Reject")
    assert "for paper A (Moss {on} walls) and paper C (Lichen)." in why_out_of_date(changed, Export.LETTERS)


def test_a_file_that_was_moved_into_an_exported_folder_is_read(write):
    project = project_of(write("in/bids.csv", "paper,reviewer,bid\nA,X,yes\nB,X,no\n").parent)
    ours = write("in/out/assignment.csv", "paper,reviewer\nB,X\n")
    theirs = write("in/out/conflicts.csv", "paper,reviewer\nA,X\n")
    os.utime(ours, (2000, 2000))
    os.utime(theirs, (1000, 1000))
    workshop = reload_files(project, Monitor(), own_files={ours.parent.resolve(): (2000, 2000)}).workshop
    assert (conflicts_of(workshop), workshop.kept) == ({("A", "X")}, frozenset())
