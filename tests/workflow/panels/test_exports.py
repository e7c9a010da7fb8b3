import zipfile
from dataclasses import replace
from functools import partial

import pytest
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Loads
from peerdesk.workflow.data import editing
from peerdesk.workflow.decisions.deciding import about_hotcrp_decisions, decide, export_hotcrp_decisions
from peerdesk.workflow.decisions.meeting_sheet import export_meeting_sheet
from peerdesk.workflow.panels.committee_export import export_for_committee, export_for_members
from peerdesk.workflow.panels.export import export_assignment
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change, pin
from peerdesk.workflow.panels.uploading import export_leads_upload, export_upload, what_the_upload_does
from peerdesk.workflow.project import LeadRule
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import DEMO, answered, csv_rows, drawn, opened, project_of, workshop_of

PEOPLE = ["Ann Lee", "Bo Wu", "Cy Dor", "Di Eke", "Ed Elm", "Flo Fir"]


@pytest.fixture(scope="module")
def demo():
    return drawn(replace(project_of(*DEMO), lead_rule=LeadRule.PANEL))


@pytest.fixture(scope="module")
def repaired(demo):
    project = editing.drop_out(editing.set_withdrawn(demo, "papers", ["P2"]), "R1")
    project = editing.add_entry(project, "papers", "Late")
    project = apply_seat_change(project, propose_repair(project, Monitor()))
    return pin(project, next(iter(project.seats)), True)


def rows_of(sheet):
    return [row for row in sheet.values if any(cell is not None for cell in row)]


def test_every_sheet_is_as_the_panels_stand_or_says_that_it_is_not(demo, repaired, tmp_path):
    export_assignment(repaired, tmp_path / "a.xlsx", 1, Monitor())
    book = load_workbook(tmp_path / "a.xlsx")
    assert {row[0] for row in rows_of(book["By paper"])[1:]} == repaired.workshop.paper_positions.keys()
    assert {row[:2] for row in rows_of(book["Assignment"])[1:]} == set(repaired.seats_in_force)
    assert {book[name]["A1"].value for name in ("Probabilities", "Metrics")} == {
        "This sheet describes the original draw."
    }
    settings = dict(book["Settings"].values)
    assert (settings["Pinned pairs"], settings["Pinned pairs at the draw"]) == ("1", "0")
    export_assignment(demo, tmp_path / "b.xlsx", 1, Monitor())
    assert load_workbook(tmp_path / "b.xlsx")["Metrics"]["A1"].value == "Metric"


@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
@pytest.mark.parametrize("count", [1, 3])
def test_an_export_with_leads_opens_again_as_its_pairs(demo, tmp_path, name, count):
    export_assignment(demo, tmp_path / name, count, Monitor())
    workshop = workshop_of(*DEMO, tmp_path / name)
    assert set(map(workshop.ids_of, workshop.kept)) == set(demo.seats)
    assert (workshop.shape, workshop.conflicts) == (demo.workshop.shape, demo.workshop.conflicts)


def test_a_changed_export_opens_again_as_its_pairs(demo, tmp_path):
    project = editing.drop_out(demo, "R1")
    project = apply_seat_change(project, propose_repair(project, Monitor()))
    export_assignment(project, tmp_path / "a.xlsx", 1, Monitor())
    workshop = workshop_of(*DEMO, tmp_path / "a.xlsx")
    assert set(map(workshop.ids_of, workshop.kept)) == set(project.seats)
    assert workshop.scores is None


def test_samples_stand_side_by_side_with_their_overlap(demo, tmp_path):
    export_assignment(demo, tmp_path / "a.xlsx", 3, Monitor())
    book = load_workbook(tmp_path / "a.xlsx")
    draws = [
        {row[:2] for row in rows_of(book["Assignment"])[1:] if row[7] == number} for number in (1, "1b", "1c")
    ]
    shares = [len(draws[0] & other) / 120 for other in draws]
    assert rows_of(book["Overlap"])[2][3:] == pytest.approx([sum(shares[1:]) / 2, *shares])
    beside = rows_of(book["Side by side"])[1:]
    assert sum(row[2] for row in beside) == len(set.intersection(*draws))
    assert beside[0][5].split("\n") == [
        each.name for each in demo.workshop.reviewers if ("P1", each.id) in draws[1]
    ]


def uploaded(site, path):
    """HotCRP's rules for these actions."""
    for row in csv_rows(path):
        paper, action = row["paper"], row["action"]
        cleared = {"clearprimaryreview": "primary", "lead": "lead", "clearlead": "lead", "primary": ""}[
            action
        ]
        site = {each for each in site if each[:2] != (paper, cleared)}
        if action in ("primary", "lead"):
            site.add((paper, action, row["email"]))
    return site


@pytest.fixture
def numbered(write):
    papers = "paper,title\n" + "".join(f"{number},Title {number}\n" for number in range(1, 7))
    people = "name,email\n" + "".join(f"{name},r{n}@r{n}.test\n" for n, name in enumerate(PEOPLE))
    project = project_of(write("papers.csv", papers), write("reviewers.csv", people))
    return drawn(replace(project, lead_rule=LeadRule.PANEL), loads=Loads(2, max_load=4))


def test_a_second_upload_to_hotcrp_replaces_the_first_and_leaves_other_reviews(numbered, tmp_path):
    repaired = editing.drop_out(numbered, "r0@r0.test")
    repaired = apply_seat_change(repaired, propose_repair(repaired, Monitor()))
    site = others = {("1", "meta", "r5@r5.test"), ("2", "secondary", "r4@r4.test")}
    for project in (numbered, repaired):
        export_upload(project, "hotcrp", tmp_path / "up.csv")
        site = uploaded(site, tmp_path / "up.csv")
    seats = {(paper, "primary", who) for paper, who in repaired.seats}
    assert site == others | seats | {(paper, "lead", who) for paper, who in repaired.leads.items()}


def test_hotcrp_hears_nothing_of_a_paper_that_has_left_and_the_chair_is_told(numbered, tmp_path):
    project = editing.set_withdrawn(decide(numbered, ["1", "2"], "Accept"), "papers", ["2"])
    export_upload(project, "hotcrp", tmp_path / "up.csv")
    export_hotcrp_decisions(project, tmp_path / "decisions.csv")
    assert {row["paper"] for row in csv_rows(tmp_path / "up.csv")} == set("13456")
    assert [row["paper"] for row in csv_rows(tmp_path / "decisions.csv")] == ["1"]
    assert "what is withdrawn: paper 2 (Title 2)" in what_the_upload_does(project, "hotcrp")
    assert "what is withdrawn: paper 2 (Title 2)." in about_hotcrp_decisions(project)


def test_hotcrp_gets_no_decision_under_an_id_that_is_not_a_number(demo, tmp_path):
    with pytest.raises(InputError, match='not numbers: "P1"'):
        export_hotcrp_decisions(decide(demo, ["P1"], "Reject"), tmp_path / "decisions.csv")
    assert not (tmp_path / "decisions.csv").exists()


def test_no_platform_gets_the_numbers_that_peerdesk_gave_out(write, tmp_path):
    people = "name,email\n" + "".join(f"{name},r{n}@r{n}.test\n" for n, name in enumerate(PEOPLE))
    files = (
        write("papers.csv", "title,authors\nMoss,Al Ash\nFerns,Bea Birch\n"),
        write("reviewers.csv", people),
    )
    project = decide(drawn(replace(project_of(*files), lead_rule=LeadRule.PANEL)), ["1"], "Accept")
    for export in (
        partial(export_upload, project, "hotcrp"),
        partial(export_leads_upload, project, "cmt"),
        partial(export_hotcrp_decisions, project),
    ):
        with pytest.raises(InputError, match="PeerDesk numbered them itself"):
            export(tmp_path / "upload")
    assert not (tmp_path / "upload").exists()


def test_other_platforms_get_the_leads_in_a_file_of_their_own(demo, tmp_path):
    export_leads_upload(demo, "easychair", tmp_path / "leads.csv")
    lines = (tmp_path / "leads.csv").read_text().split()
    assert set(lines) == {f"{who},{paper}" for paper, who in demo.leads.items()}


@pytest.fixture
def committee(write):
    authors = ["Ann Lee", "B. Wu", *(["Secret Writer"] * 10)]
    links = [
        "https://files.test/0?a=1&b=2",
        "file:///etc/passwd",
        *(f"https://files.test/{n}" for n in range(2, 12)),
    ]
    rows = "".join(f"P{n},Title {n},{authors[n]},{links[n]},Secret shelf\n" for n in range(12))
    people = "reviewer,email\n" + "".join(f"{name},secret{n}@gmail.com\n" for n, name in enumerate(PEOPLE))
    files = write("papers.csv", f"paper,title,authors,link,shelf\n{rows}"), write("reviewers.csv", people)
    project = replace(
        project_of(*files, write("conflicts.csv", "paper,reviewer\nP2,Cy Dor\n")), lead_rule=LeadRule.PANEL
    )
    return drawn(project, loads=Loads(2))


def all_text(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_the_committee_sees_no_panel_of_a_paper_that_may_be_a_members(committee, tmp_path):
    export_for_committee(committee, tmp_path / "all.xlsx")
    sheet = load_workbook(tmp_path / "all.xlsx").active
    rows = {row[0].value: row for row in sheet.iter_rows(min_row=6)}
    hidden = {paper for paper, row in rows.items() if row[3].value == row[4].value == "not shown"}
    assert hidden >= {"P0", "P1", "P2"}
    assert len(hidden) == 5
    for paper in rows.keys() - hidden:
        assert set(rows[paper][3].value.split("\n")) == {
            who for each, who in committee.seats if each == paper
        }
    assert (rows["P0"][2].hyperlink.target, rows["P1"][2].hyperlink) == ("https://files.test/0?a=1&b=2", None)
    assert "secret" not in all_text(tmp_path / "all.xlsx").casefold()


def test_no_panel_is_shown_if_nobody_could_look_for_authors(write, tmp_path):
    bids = write("bids.csv", "paper,X,Y\nA,yes,conflict\nB,no,yes\n")
    export_for_committee(drawn(project_of(bids), q=1, loads=Loads(1)), tmp_path / "all.xlsx")
    assert [row[3] for row in rows_of(load_workbook(tmp_path / "all.xlsx").active)[4:]] == ["not shown"] * 2


def test_each_member_sees_their_own_papers_and_no_other_name(committee, tmp_path):
    paths = sorted(export_for_members(committee, tmp_path, Monitor()).iterdir())
    for name, path in zip(PEOPLE, paths, strict=True):
        tasks = {row[0]: row[3] for row in rows_of(load_workbook(path).active)[3:]}
        assert tasks.keys() == {paper for paper, who in committee.seats if who == name}
        assert {paper for paper, task in tasks.items() if "lead" in task} == {
            paper for paper, who in committee.leads.items() if who == name
        }
        assert [other for other in (*PEOPLE, "Secret", "secret") if other in all_text(path)] == [name]


def test_the_lists_of_two_members_with_one_name_can_be_told_apart(write, tmp_path):
    reviewers = write("reviewers.csv", "name,email\nWei Li,one@a.test\nWei Li,two@b.test\n")
    project = answered(
        opened(write("papers.csv", "paper,title\nA,Moss\nB,Ferns\n"), reviewers), "Another person"
    )
    project = drawn(project, loads=Loads(1))
    first, second = sorted(export_for_members(project, tmp_path, Monitor()).iterdir())
    assert (first.name, second.name) == ("001 Wei Li one@a test.xlsx", "002 Wei Li two@b test.xlsx")


def test_every_sheet_prints_with_its_headers_and_is_not_shrunk_too_far(demo, tmp_path):
    ranking = rank_project(demo, Monitor())
    export_assignment(demo, tmp_path / "a.xlsx", 1, Monitor())
    export_ranking(ranking, demo, tmp_path / "r.xlsx")
    export_meeting_sheet(demo, ranking, tmp_path / "m.xlsx")
    fitted = set()
    for sheet in (sheet for name in "arm" for sheet in load_workbook(tmp_path / f"{name}.xlsx")):
        assert (sheet.print_title_rows, sheet.page_setup.orientation) == ("$1:$1", "landscape")
        printed = sheet[sheet.print_area.split("!")[1].replace("$", "")][0] if sheet.print_area else sheet[1]
        if sheet.sheet_properties.pageSetUpPr.fitToPage:
            assert sum(sheet.column_dimensions[cell.column_letter].width for cell in printed) <= 170
            fitted |= {(sheet.title, cell.value) for cell in printed}
    assert {("Meeting", "Decision"), ("Ranking", "Calibrated grade"), ("By paper", "Reviewer 3")} <= fitted
