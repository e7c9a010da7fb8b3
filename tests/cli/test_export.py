import pytest
from openpyxl import load_workbook

from peerdesk.workflow.data.editing import set_conflict, set_withdrawn
from peerdesk.workflow.decisions.deciding import decide, set_meta_review, set_note
from peerdesk.workflow.reviews.excluding import exclude
from peerdesk.workflow.reviews.typing_in import correct_review
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import FORMAT_1, FORMAT_2, drawn, project_of
from tests.workflow.chairs.two_chairs import PAPERS, files_in, panel_of, reviewed
from tests.workflow.mail.mailing import told
from tests.workflow.reviews.returning import every_byte

LONG = "=1+1 " + "moss 🌿 " * 7000 + "end"


def sheets_of(path):
    sheets = {sheet.title: list(sheet.values) for sheet in load_workbook(path)}
    return {
        name: [dict(zip(header, row, strict=False)) for row in rows]
        for name, (header, *rows) in sheets.items()
    }


@pytest.fixture
def saved(tmp_path):
    project = told(drawn(set_conflict(project_of(*files_in(tmp_path)), ("P1", "R8"), "a friend")))
    project = reviewed(reviewed(project, ["P1"], "SECRETTEXT"), PAPERS[1:])
    project = correct_review(project, ("P2", panel_of(project, "P2")[0], 0), {"comments": LONG})
    project = exclude(project, ("P3", panel_of(project, "P3")[0]), "copied")
    project = set_meta_review(
        set_note(decide(project, ["P1"], "Accept"), "P1", "SECRETNOTE"), "P1", "Well done"
    )
    save_project(set_withdrawn(project, "papers", ["P8"]), tmp_path / "own.peerdesk")
    return tmp_path / "own.peerdesk"


def test_the_workbook_has_the_whole_workshop(run, saved, tmp_path):
    assert run("export", saved, "--out", tmp_path / "all.xlsx").status == 0
    sheets = sheets_of(tmp_path / "all.xlsx")
    counts = {"Papers": 8, "Reviewers": 8, "Bids": 64, "Conflicts": 1, "Panels": 23, "Ranking": 7, "Sent": 8}
    assert {name: len(sheets[name]) for name in counts} == counts
    statuses = [row["Status"] for row in sheets["Reviews"] if row["Reviewer"]]
    assert sorted(statuses) == ["counts"] * 20 + ["excluded: copied"] + ["the paper is withdrawn"] * 3
    assert LONG in "".join(row["Comments for the authors"] for row in sheets["Reviews"])
    assert sheets["Reviews"][0]["Confidential remarks"] == "SECRETTEXT, privately"
    assert "Comments for the authors: A fair paper" in sheets["Corrections"][0]["Text"]
    assert {"Rank", "Rank by average", "Calibrated grade", "Average grade"} <= sheets["Ranking"][0].keys()
    first = sheets["Decisions"][0]
    assert (first["Decision"], first["Note"], first["Meta-review"]) == ("Accept", "SECRETNOTE", "Well done")


@pytest.mark.parametrize("name", ["theirs.xlsx", "theirs.peerdesk"])
def test_for_somebody_it_leaves_out_the_papers_of_their_conflicts(run, saved, tmp_path, name):
    assert run("export", saved, "--for", "Jo Juniper", "--out", tmp_path / name).status == 0
    data = every_byte((tmp_path / name).read_bytes())
    assert b"SECRET" not in data
    assert all(each in data for each in (b"The long life of Moss", b"Ann Alder", b"A fair paper"))
    run("export", saved, "--for", "R1", "--out", tmp_path / name)
    assert b"SECRETTEXT" in every_byte((tmp_path / name).read_bytes())


@pytest.mark.parametrize("flags", [(), ("--seed", "9"), ("--per-paper", "2")])
@pytest.mark.parametrize("is_drawn", [True, False])
def test_no_command_seats_a_reviewer_on_a_paper_that_the_copy_leaves_out(run, tmp_path, flags, is_drawn):
    project = set_conflict(project_of(*files_in(tmp_path)), ("P1", "R8"), "a friend")
    save_project(drawn(project) if is_drawn else project, tmp_path / "own.peerdesk")
    run("export", tmp_path / "own.peerdesk", "--for", "R8", "--out", tmp_path / "theirs.peerdesk")
    for files in ((), (tmp_path / "bids.csv",)):
        result = run("assign", tmp_path / "theirs.peerdesk", *files, *flags, "--json")
        assert result.status == 0, result.err
        assert [paper for paper, panel in result.json["assignment"].items() if not panel] == ["P1"]


def test_a_copy_ranks_the_other_papers(run, saved, tmp_path):
    run("export", saved, "--for", "R8", "--out", tmp_path / "theirs.peerdesk")
    ranking = run("rank", tmp_path / "theirs.peerdesk", "--json").json["ranking"]
    assert {row["paper"] for row in ranking} == set(PAPERS[1:-1])


def test_bad_flags_are_refused_in_plain_words(run, saved, tmp_path):
    before = saved.read_bytes()
    for flags, words in (
        (("--out", tmp_path / "all.csv"), "must end in"),
        (("--out", saved), "already an input"),
        (("--for", "Nobody", "--out", tmp_path / "all.xlsx"), "no chair and no reviewer"),
    ):
        result = run("export", saved, *flags)
        assert (result.status, words in result.err) == (2, True)
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    "path",
    sorted([*FORMAT_1.glob("*.peerdesk"), *FORMAT_2.glob("*.peerdesk")]),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_a_released_project_can_be_exported(run, tmp_path, path):
    assert run("export", path, "--out", tmp_path / "all.xlsx").status == 0
    project = open_project(path)
    assert len(sheets_of(tmp_path / "all.xlsx")["Reviews"]) >= len(project.standings)
    for reviewer in project.workshop.reviewers[:1]:
        assert run("export", path, "--for", reviewer.id, "--out", tmp_path / "theirs.peerdesk").status == 0
        assert (
            open_project(tmp_path / "theirs.peerdesk").workshop.paper_positions
            == project.workshop.paper_positions
        )
