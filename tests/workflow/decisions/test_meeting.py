import pytest
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.files.containers.opening import read_sheets
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import ALL
from peerdesk.workflow.data.demo import draw_with_reviews, open_demo
from peerdesk.workflow.decisions.agenda import agenda_of, cases, set_agenda_length
from peerdesk.workflow.decisions.deciding import decide, decided, decision_on, set_note
from peerdesk.workflow.decisions.meeting import about_the_paper, reviews_to_show, who_must_leave
from peerdesk.workflow.decisions.meeting_sheet import export_meeting_sheet, read_meeting_sheet
from peerdesk.workflow.decisions.places import running_counts, set_places_by_part, too_many
from peerdesk.workflow.decisions.public_lists import export_accepted
from peerdesk.workflow.decisions.words import outcome_in_words, track_rows
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import SHARED, decided_by_rank, needs_shared, project_of


@pytest.fixture(scope="module")
def demo():
    return open_demo(Monitor())


def ranked(project):
    return project, rank_project(project, Monitor())


def agenda(project):
    return [case.paper for case in agenda_of(cases(*ranked(project)))]


def papers_in(project, track):
    return [paper.id for paper in project.workshop.papers if paper.track == track]


def test_the_demos_reviews_belong_to_its_draw(demo):
    for project in (demo, draw_with_reviews(demo, "another")):
        written = {(each.paper, each.reviewer) for each in project.reviews}
        assert written < set(project.seats)
        assert len(written) == 118


def test_the_agenda_is_short_and_keeps_its_order(demo):
    usual = agenda(demo)
    assert len(usual) == 10
    assert agenda(set_agenda_length(demo, 4)) == usual[:4]
    assert agenda(decided_by_rank(demo)) == usual
    ranks = {row.paper: row.rank for row in rank_project(demo, Monitor()).rows}
    # The demo has 5 talks, and 13 places in all.
    assert {ranks[paper] for paper in usual[:4]} == {5, 6, 13, 14}


@needs_shared
def test_the_agenda_of_a_real_panel_is_short():
    found = agenda_of(cases(*ranked(project_of(SHARED / "reviews" / "aibs.csv"))))
    # Beyond a quarter of the papers, it has only those that no rank can settle.
    assert all(case.verdict.needs_people for case in found[72 // 4 :])
    assert 2 <= len(found) <= 72 / 3


def test_a_track_with_places_has_its_own_line(demo):
    project = set_places_by_part(set_agenda_length(demo, 0), {(ALL, "Nature"): 3, (ALL, "Cities"): 9})
    project, ranking = ranked(project)
    found = cases(decided_by_rank(project), ranking)
    accepted = {case.paper for case in found if case.is_accepted}
    left = {case.paper for case in found if case.verdict.needs_people or case.reviews_owed}
    for track, places in (("Nature", 3), ("Cities", 9)):
        best = [row.paper for row in ranking.rows if row.paper in papers_in(project, track)][:places]
        assert accepted & set(papers_in(project, track)) == set(best) - left


def test_counts_run_and_mark_what_is_overfull(demo):
    project = set_places_by_part(demo, {("Talk", "Cities"): 1, ("Poster", ALL): 3})
    project = decide(decide(project, papers_in(demo, "Cities")[:2], "Talk"), ["P2"], "Waitlist")
    counts = running_counts(project, 5)
    table = [
        [str(counts[label, track]) for label in ("Talk", "Poster", ALL)]
        for track in ("Nature", "Cities", ALL)
    ]
    assert table == [["0", "0", "0"], ["⚑ 2 of 1", "0", "2"], ["2", "0 of 3", "2 of 5"]]
    assert too_many(counts) == "You have given too many papers a place: 2 of 1 for Talk in Cities."
    assert "40 submissions and accepted 2, an acceptance rate of 5%" in outcome_in_words(project)
    assert track_rows(project)[1:] == [("Nature", "24", "0", "0%"), ("Cities", "16", "2", "12%")]


def test_the_projector_shows_names_and_remarks_only_when_asked(write):
    text = "Nice idea. As Ann Lee I must say so. To the chairs: ASIDE."
    project = project_of(
        write("reviews.csv", f"paper,reviewer,grade,comments,confidential\nA,Ann Lee,4,{text},REMARK\n")
    )
    for names in (False, True):
        for secrets in (False, True):
            parts = reviews_to_show(project, "A", with_names=names, with_confidential=secrets)
            shown = " ".join(part.text for part in parts)
            found = [words in shown for words in ("Nice idea", "Lee", "ASIDE", "REMARK")]
            assert found == [True, names, secrets, secrets]


def filled_in(project, path, cells):
    export_meeting_sheet(*ranked(project), path)
    book = load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    for row in book.active.iter_rows(min_row=2):
        for title, text in cells.get(row[0].value, {}).items():
            row[header.index(title)].value = text
    book.save(path)
    return read_meeting_sheet(project, list(read_sheets(path, Monitor())))


def test_a_meeting_sheet_is_read_back(demo, tmp_path):
    cells = {"P1": {"Decision": " poster", "Note": "Shepherd", "Meta-review for the authors": "Good"}}
    project = filled_in(decide(demo, ["P2"], "Talk"), tmp_path / "m.xlsx", cells | {"P2": {"Decision": None}})
    assert {paper: each.label for paper, each in decided(project).items()} == {"P1": "Poster", "P2": "Talk"}
    assert (decision_on(project, "P1").note, decision_on(project, "P1").meta_review) == ("Shepherd", "Good")
    with pytest.raises(InputError, match=r'cell K\d+: "Talk\?" is not one of your decisions'):
        filled_in(demo, tmp_path / "m.xlsx", {"P1": {"Decision": "Talk?"}})


def test_an_old_meeting_sheet_does_not_undo_what_was_decided_since(demo, tmp_path):
    before = set_note(decide(demo, ["P1", "P2"], "Talk"), "P1", "Ask  again\n")
    filled_in(before, tmp_path / "m.xlsx", {"P2": {"Decision": "Poster"}, "P3": {"Decision": "rejected"}})
    later = set_note(decide(before, ["P1", "P2"], "Reject"), "P1", "Withdrawn")
    project = read_meeting_sheet(later, list(read_sheets(tmp_path / "m.xlsx", Monitor())))
    assert [decision_on(project, paper).label for paper in ("P1", "P2", "P3")] == [
        "Reject",
        "Poster",
        "Reject",
    ]
    assert decision_on(project, "P1").note == "Withdrawn"


def test_accepted_papers_are_listed_by_decision_and_track(write, tmp_path):
    papers = "paper,title,authors,track\nA,Moss & <b>,Zoë Ash; Bo Wu,Plants\n"
    papers += "B,Bats,Cy Dor,Animals\nC,Oaks,Di,Plants\n"
    project = decide(project_of(write("papers.csv", papers)), ["A", "B"], "Accept")
    export_accepted(project, tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text("utf-8").splitlines()[2:] == [
        "Animals",
        "- Bats – Cy Dor",
        "",
        "Plants",
        "- Moss & <b> – Zoë Ash and Bo Wu",
    ]
    export_accepted(project, tmp_path / "a.html")
    assert "<li>Moss &amp; &lt;b&gt; &#8211; Zo&#235; Ash and Bo Wu</li>" in (tmp_path / "a.html").read_text()


def test_a_track_is_one_whatever_its_case_and_spaces(write):
    papers = "paper,track\nA,short  paper\nB,Short paper\nC,Short paper\nD,Full\n"
    project = decide(project_of(write("papers.csv", papers)), ["A", "B"], "Accept")
    project = set_places_by_part(project, {(ALL, "Short paper"): 1})
    used = {track: count.used for (_, track), count in running_counts(project, 2).items()}
    assert used == {"Short paper": 2, "Full": 0, ALL: 2}


def test_the_projector_does_not_tell_that_whoever_left_wrote_a_review(write):
    reviews = "paper,reviewer,grade,Confidential remarks\nA,Ann,4,I have a conflict of interest.\nB,Ann,2,\n"
    project = project_of(write("reviews.csv", reviews))
    ranking = rank_project(project, Monitor())
    case = next(each for each in cases(project, ranking) if each.paper == "A")
    assert who_must_leave(project)["A"] == ["Ann (possible conflict)"]
    parts = about_the_paper(project, ranking, case)
    parts += reviews_to_show(project, "A", with_names=False, with_confidential=False)
    assert not any("conflict" in text for text in (case.situation, *(part.text for part in parts)))
