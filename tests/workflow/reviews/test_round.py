import csv
import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from peerdesk.model.ledger import Grading, Ledger
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import SCALES, Round, RoundSettings, Template
from peerdesk.model.settings import Loads
from peerdesk.workflow.data.editing import edit_entry, set_conflict
from peerdesk.workflow.decisions.agenda import cases
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.mail.templates import set_template
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.excluding import admit, exclude
from peerdesk.workflow.reviews.missing_reviews import tallies
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import decided_by_rank, drawn, project_of
from tests.workflow.mail.mailing import drafts, due, packets, told
from tests.workflow.reviews.returning import decoded, every_byte, fill_in, read_draft, take

PAPERS = "paper,title,abstract,authors,author_emails,affiliations\n"
PAPERS += "007,=1+1,About bats,SECRETauthor,secretmail@u.org,SECRETplace\n8,SECRETtitle,SECRETabstract,,,\n"
REVIEWERS = (
    "reviewer,name,email\nR1,Ann HIDDENname,hiddenmail@a.org\nR2,SECRETcolleague,b@b.org\nR3,Cy,c@c.org\n"
)
ANSWERS = {
    "grade": "-1 (weak reject)",
    "confidence": "4",
    "What": "35%",
    "criterion:": "2",
    "comments": "Zoë's\nwords",
    "confidential": "HIDDENremark",
}


@pytest.fixture
def project(write):
    files = (
        write("papers.csv", PAPERS),
        write("reviewers.csv", REVIEWERS),
        write("assignment.csv", "paper,reviewer\n007,R1\n8,R2\n"),
    )
    return replace(
        drawn(project_of(*files), q=1, loads=Loads(1)),
        round=Round(RoundSettings(criteria=("Novelty",))),
        ledger=Ledger(grading=Grading(SCALES["-3 to 3"])),
    )


@pytest.fixture
def packet(project, tmp_path):
    return fill_in(packets(project, tmp_path)[0], lambda *_: ANSWERS)


def test_a_packet_holds_nobody_elses_data(project, tmp_path):
    contents = decoded(drafts(project, Kind.ASSIGNMENT, tmp_path)[0].draft)
    assert (b"About bats" in contents, b"secret" in contents.lower()) == (True, False)
    not_blind = replace(project, round=Round(RoundSettings(double_blind=False)))
    assert b"SECRETauthor" in every_byte(packets(not_blind, tmp_path)[0].read_bytes())


@pytest.mark.parametrize("saved_as", ["as it is", "csv", "libreoffice xlsx", "libreoffice ods"])
def test_a_packet_comes_back_however_it_was_saved(project, packet, tmp_path, saved_as):
    if saved_as == "csv":
        with (tmp_path / "renamed.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=";").writerows(load_workbook(packet).active.values)
        packet = tmp_path / "renamed.csv"
    elif saved_as.startswith("libreoffice"):
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        ending, profile = saved_as.split()[1], f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", tmp_path, packet],
            check=True,
            capture_output=True,
        )
        packet = tmp_path / f"{packet.stem}.{ending}"
    (review,) = take(project, packet)[0].reviews
    assert (review.paper, review.reviewer, review.grade, review.prediction, review.confidence) == (
        "007",
        "R1",
        -1,
        0.35,
        "4",
    )
    assert (review.comments, review.confidential, review.criteria) == (
        "Zoë's\nwords",
        "HIDDENremark",
        (("Novelty (1 to 5)", "2"),),
    )


def test_repeats_revisions_and_bad_files(project, packet, write, tmp_path):
    once, outcome = take(
        project, packet, write("bad.xlsx", b"PK\x03\x04"), write("odd.csv", "paper,reviewer,grade\n8,R2,9\n")
    )
    assert len(once.reviews) == 1
    assert "damaged" in outcome
    assert 'cell C2: The grade "9" is not on this workshop' in outcome
    assert take(once, packet)[0] is once
    revised, outcome = take(
        decide(once, ["007"], "Reject"),
        fill_in(packet, lambda *_: {"grade": "2 (accept)"}, tmp_path / "v2.xlsx"),
    )
    assert "Revised paper 007 (=1+1): grade -1 → 2." in outcome
    assert take(revised, packet)[0].reviews[0].grade == 2
    save_project(revised, tmp_path / "x.peerdesk")
    reopened = open_project(tmp_path / "x.peerdesk")
    assert (reopened.round, reopened.ledger) == (revised.round, revised.ledger)
    case = cases(
        reopened,
        rank_project(reopened, Monitor()),
    )[0]
    assert (case.decision.label, case.is_outdated) == ("Reject", True)


def test_holding_excluding_and_abstaining(project, packet, write):
    project, outcome = take(
        told(project), packet, write("x.csv", "paper,reviewer,grade\n007,R3,1\n8,R2,abstain\n")
    )
    assert "whether it counts, for paper 007" in outcome
    assert [
        {state.value: people for state, people in tally.items() if people} for tally in tallies(project)[0]
    ] == [{"Received": [0]}, {"Abstained": [1]}]
    assert not due(project, Kind.REMINDER)
    assert len(admit(project, ("007", "R3")).reviews) == 3
    assert len(set_conflict(project, ("007", "R1"), "advisor").reviews) == 1
    excluded = exclude(project, ("007", "R1"), "copied")
    move = propose_repair(excluded, Monitor())
    assert (len(excluded.reviews), move.removed) == (1, (("007", "R1"), ("8", "R2")))
    assert [paper for paper, _ in move.added] == ["007", "8"]


@pytest.mark.parametrize(
    "name", ["../../x\r\nBcc: spy@e.org", "=?utf-8?q?x=0D=0ABcc:_spy@e.org?=", "{chair}\u2028Bcc: spy@e.org"]
)
def test_a_name_can_add_no_header_and_leave_no_folder(project, tmp_path, name):
    project = edit_entry(
        edit_entry(project, "reviewers", "R1", "name", name),
        "reviewers",
        "R1",
        "email",
        "a@a.org\nBcc: spy@e.org",
    )
    project = replace(set_template(project, "bidding", Template("For {name}", "Hello")), draw=None)
    project = set_round_settings(project, RoundSettings(attaches_sheets=False))
    written = drafts(project, Kind.BIDS, tmp_path)
    assert [each.draft.parent.parent for each in written] == [tmp_path] * 3
    assert set(read_draft(written[0].draft)) == {
        "Content-Transfer-Encoding",
        "Subject",
        "X-Unsent",
        "X-Uniform-Type-Identifier",
        "MIME-Version",
        "Content-Type",
    }


def test_the_newest_file_wins_in_any_order(project, write):
    old, new = (write(f"{n}.csv", f"paper,reviewer,grade\n007,R1,{n}\n") for n in (1, 2))
    os.utime(old, (1, 1))
    assert take(take(project, new)[0], old, new)[0].reviews[0].grade == 2


def test_typed_words_take_the_rounds_numbers_and_remarks_need_no_grade(project, write):
    project, _ = take(
        project, write("a.csv", "paper,reviewer,grade,confidential\n007,R1,reject,\n8,R2,,plagiarised\n")
    )
    assert [(each.grade, each.confidential) for each in project.reviews] == [
        (-2, ""),
        (None, "plagiarised"),
    ]
    assert '"B" is not on this workshop' in take(project, write("b.csv", "paper,reviewer,grade\n8,R2,B\n"))[1]


@pytest.mark.parametrize(
    ("third", "verdict"), [("1", "clearly out"), ("abstain", "clearly out"), ("", "has 2 of its 3 reviews")]
)
def test_a_paper_that_is_owed_a_review_is_no_clear_case(write, third, verdict):
    grades = {"A": "555", "B": "444", "C": "333", "D": ["1", "1", third]}
    cells = [(paper, who, grade) for paper in grades for who, grade in zip("XYZ", grades[paper], strict=True)]
    bids = write("bids.csv", "paper,reviewer,bid\n" + "".join(f"{p},{r},yes\n" for p, r, _ in cells))
    reviews = write("reviews.csv", "paper,reviewer,grade\n" + "".join(f"{p},{r},{g}\n" for p, r, g in cells))
    project = drawn(project_of(bids, reviews), q=1)
    ranking = rank_project(project, Monitor())
    last = cases(decided_by_rank(project), ranking)[-1]
    assert (last.paper, last.words, bool(last.decision.label)) == ("D", verdict, bool(third))
