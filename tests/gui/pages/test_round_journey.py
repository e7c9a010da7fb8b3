from peerdesk.gui.dialogs.messages import MessagesDialog
from peerdesk.gui.pages.decisions.letters import LettersDialog
from peerdesk.workflow.decisions.deciding import decided
from tests.gui.conftest import cells
from tests.support import DEMO, csv_rows
from tests.workflow.reviews.returning import fill_in, read_draft


def test_a_whole_workshop_from_bidding_sheets_to_letters(chair, tmp_path):
    chair.open(*(path for path in DEMO if path.stem in ("papers", "reviewers")))
    chair.go_to("Reviews")
    chair.will_choose(tmp_path)
    chair.click("Bidding sheets…")
    for sheet in (tmp_path / "bidding sheets").iterdir():
        fill_in(
            sheet,
            lambda paper, who: {
                "bid": {("P2", "R1"): "conflict", ("P3", "R1"): "yes"}.get((paper, who), "maybe")
            },
        )
    chair.will_choose(tmp_path / "bidding sheets")
    chair.click("Add a folder…")
    assert [chair.project.workshop.bid_word(paper, 0) for paper in (1, 2)] == ["conflict", "yes"]
    chair.go_to("Assign")
    chair.click("Draw an assignment")

    chair.go_to("Reviews")
    chair.will_choose(tmp_path)
    chair.click("Review packets…")
    late, *prompt = sorted((tmp_path / "review packets").iterdir())
    for packet in prompt:
        fill_in(
            packet,
            lambda paper, _: {"grade": 1 + int(paper[1:]) % 5, "What": "50%", "comments": f"On {paper}."},
        )
    chair.will_choose(late.parent)
    chair.click("Add a folder…")
    assert f"⚑ {late.name}" in cells(chair.page.tables["Collected files"], "File")[:24]
    assert [int(count) > 0 for count in cells(chair.page.tables["By reviewer"], "Missing")] == [True] + [
        False
    ] * 23
    chair.click("Invitations and reminders…")
    chair.window.findChild(MessagesDialog).editor.kind.setCurrentText("Reminders")
    chair.will_choose(tmp_path)
    chair.click("Write 1 draft…")
    (reminder,) = (tmp_path / "reminders").glob("*.eml")
    assert [part.get_filename() for part in read_draft(reminder).iter_attachments()] == [
        "reviews - Amara Aldren.xlsx"
    ]

    chair.go_to("Decisions")
    chair.page.places.setValue(8)
    chair.wait()
    chair.click("Decide the others by rank")
    outcomes = set(
        zip(cells(chair.page.table, "Situation"), cells(chair.page.table, "Decision"), strict=True)
    )
    assert {case for case, decision in outcomes if decision} == {
        "clearly in",
        "likely in",
        "likely out",
        "clearly out",
    }
    assert {decision for _, decision in outcomes} == {"Accept", "Reject", ""}
    for line in (
        line for line, text in enumerate(cells(chair.page.table, "Decision")[:9]) if text != "Accept"
    ):
        chair.page.table.choose(line)
        chair.click("Apply to the selected papers")
    assert cells(chair.page.table, "Decision")[:9] == ["Accept"] * 9
    meeting = chair.will_save(tmp_path / "meeting.csv")
    chair.click("Export…")
    assert (
        "Amara Aldren"
        in next(row for row in csv_rows(meeting) if row["Paper"] == "P2")["Must leave the room"]
    )
    upload = chair.will_save(tmp_path / "decisions.csv")
    chair.pick(chair.page.export_target, "File for HotCRP")
    chair.click("Export…")
    assert ("HotCRP needs its paper numbers" in chair.desk.banner.message, upload.exists()) == (
        True,
        False,
    )
    report = chair.will_save(tmp_path / "report.pdf")
    chair.pick(chair.page.export_target, "Report")
    chair.click("Export…")
    assert report.read_bytes().count(b"/Subtype /Image") >= 2
    chair.click("Letters…")
    chair.click("Confirm the ticked columns")
    chair.window.findChild(LettersDialog).check.table.selectAll()
    chair.click("Leave it as it is")
    chair.click(f"Write {len(decided(chair.project))} letters…")
    letter = read_draft(next((tmp_path / "letters").glob("* Accept - paper P4 *.eml")))
    assert letter["To"] == ", ".join(chair.project.workshop.papers[3].author_emails)
    assert "On P4." in letter.get_content()
