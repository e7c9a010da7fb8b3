from peerdesk.gui.pages.mail.reader import Reader
from peerdesk.workflow.decisions.deciding import decided
from tests.gui.conftest import cells
from tests.support import DEMO, csv_rows
from tests.workflow.reviews.returning import fill_in, read_draft


def test_a_whole_workshop_from_bidding_sheets_to_letters(chair, tmp_path):
    chair.open(*(path for path in DEMO if path.stem in ("papers", "reviewers")))
    sheets = list(chair.write_drafts(tmp_path / "bids").glob("*.xlsx"))
    for sheet in sheets:
        fill_in(
            sheet,
            lambda paper, who: {
                "bid": {("P2", "R1"): "conflict", ("P3", "R1"): "yes"}.get((paper, who), "maybe")
            },
        )
    chair.go_to("Bids")
    chair.will_open(*sheets)
    chair.click("Add bids…")
    assert [chair.project.workshop.bid_word(paper, 0) for paper in (1, 2)] == ["conflict", "yes"]
    chair.go_to("Assign")
    chair.draw()

    late, *prompt = sorted(chair.write_drafts(tmp_path / "packets").glob("*.xlsx"))
    chair.page.table.selectAll()
    chair.click("Mark as sent")
    chair.go_to("Reviews")
    for packet in prompt:
        fill_in(
            packet,
            lambda paper, _: {"grade": 1 + int(paper[1:]) % 5, "What": "50%", "comments": f"On {paper}."},
        )
    chair.will_open(late, *prompt)
    chair.click("Add reviews…")
    assert f"⚑ {late.name}" in cells(chair.page.returned.log, "File")[:24]
    assert [int(count) > 0 for count in cells(chair.page.tables["By reviewer"], "Missing")] == [True] + [
        False
    ] * 23
    chair.click("Remind the reviewers")
    (reminder,) = chair.write_drafts(tmp_path / "reminders").glob("*.eml")
    assert [part.get_filename() for part in read_draft(reminder).iter_attachments()] == [
        "reviews - Amara Aldren.xlsx"
    ]

    chair.go_to("Decisions")
    chair.page.places.setValue(8)
    chair.wait()
    chair.click("Decide the others by rank…")
    chair.click("Make these decisions")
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
    chair.click("Next: Mail")
    chair.click(f"Read {len(decided(chair.project))} letters…")
    chair.click("Confirm the ticked columns")
    asked = chair.will_answer("Approve them unread")
    chair.click("Approve all without a highlight…")
    assert "Nobody has read" in asked[0]
    for reader in filter(Reader.isVisible, chair.window.findChildren(Reader)):
        reader.accept()
    letter = read_draft(next(chair.write_drafts(tmp_path / "letters").glob("* P4 *.eml")))
    assert letter["To"] == ", ".join(chair.project.workshop.papers[3].author_emails)
    assert "On P4." in letter.get_content()
