from dataclasses import replace

from peerdesk.files.notices import mapping_answer
from peerdesk.files.propose.editing import with_roles
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import RoundSettings, Template
from peerdesk.workflow.data.importing import answer, open_files
from peerdesk.workflow.mail.templates import set_template
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.storage.next_year import next_year
from peerdesk.workflow.storage.saving import save_project
from tests.support import answered, confirmed, conflicts_of, drawn, project_of
from tests.workflow.chairs.two_chairs import NAMES, PAPERS, reviewed, with_chairs_named
from tests.workflow.reviews.returning import every_byte


def test_it_has_the_committee_settings_and_texts_and_nothing_of_a_paper(tmp_path):
    old = reviewed(drawn(with_chairs_named(tmp_path)), PAPERS[2:], "SECRETTEXT")
    settings = RoundSettings(
        "Plants 27", "Ann", deadline="1 March", form_link="https://form.test", accept_labels=("Talk",)
    )
    old = set_template(
        set_round_settings(old, settings), "decision: Talk", Template("Good news", "{reviews}")
    )
    new = next_year(old, "Plants 28", Monitor())
    assert [each.name for each in new.workshop.reviewers] == NAMES
    assert not [*new.reading.questions, *new.reading.unconfirmed]
    assert (new.settings, new.round.templates, new.chairs.people) == (
        old.settings,
        old.round.templates,
        old.chairs.people,
    )
    assert new.round.settings == replace(
        settings, workshop="Plants 28", deadline="the agreed date", form_link=""
    )
    assert new.uid != old.uid
    for project, has_them in ((old, True), (new, False)):
        save_project(project, tmp_path / "own.peerdesk")
        data = every_byte((tmp_path / "own.peerdesk").read_bytes())
        assert [each in data for each in (b"SECRETTEXT", b"The long life", b"Kim Kale")] == [has_them] * 3


def test_a_form_is_read_as_it_was_corrected_and_a_declared_conflict_still_holds(write):
    people = write(
        "reviewers.csv",
        "reviewer,name,email,conflicts\nR1,Cy Cedar,cy@c.test,Kim Kale\nR2,Di Dock,di@d.test,\n",
    )
    old = project_of(people, write("27/Submissions.csv", "Title,Who\nMoss,Lu Larch\nFerns,Mo Maple\n"))
    table = next(each for each in old.reading.tables if each.kind == "papers")
    old = confirmed(answer(old, mapping_answer(table, with_roles(table.mapping, [1], "authors")), Monitor()))
    form = write("28/Submissions.csv", "Title,Who\nReeds,Kim Kale\nVines,Ned Nut\n")
    new = open_files(next_year(old, "", Monitor()), [form], Monitor())
    assert not [*new.reading.questions, *new.reading.unconfirmed]
    assert [each.authors for each in new.workshop.papers] == [("Kim Kale",), ("Ned Nut",)]
    assert conflicts_of(new.workshop) == {(new.workshop.papers[0].id, new.workshop.reviewers[0].id)}


def test_a_new_list_that_numbers_the_committee_anew_mixes_nobody_up(write):
    old = project_of(
        write("27/reviewers.csv", "reviewer,name,email\nR1,Cy Cedar,cy@c.test\nR2,Di Dock,di@d.test\n")
    )
    files = [
        write("28/reviewers.csv", "reviewer,name,email\nR1,Di Dock,di@d.test\nR2,Ed Elm,ed@e.test\n"),
        write("28/conflicts.csv", "paper,reviewer,reason\nA,R1,a friend\n"),
        write("28/papers.csv", "paper,title\nA,Moss\n"),
    ]
    new = open_files(next_year(old, "", Monitor()), files, Monitor())
    new = answered(new, "Read both")
    assert not new.reading.questions
    assert sorted(each.name for each in new.workshop.reviewers) == ["Cy Cedar", "Di Dock", "Ed Elm"]
    assert [new.workshop.reviewer(id_).name for _, id_ in conflicts_of(new.workshop)] == ["Di Dock"]
