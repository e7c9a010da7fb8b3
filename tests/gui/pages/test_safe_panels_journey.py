import threading

from openpyxl import load_workbook

from peerdesk.evidence.conflicts import search
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.dialogs.new_seats import NewSeatsDialog
from tests.gui.conftest import cells
from tests.support import conflicts_of

PAPERS = """paper,title,authors,link
1,Moss,"Al Ash (Carnegie Mellon University) | K. Sable (Elm College)",https://files.test/1
2,Ferns,"Tom Baker (Oxford Brookes University)",https://files.test/2
3,Cacti,"Bo Bay (Quinse Labs)",https://files.test/3
4,Reeds,,https://files.test/4
""" + "".join(f"{n},Weed {n},Wyn Weed (Yew College),https://files.test/{n}\n" for n in range(5, 13))
REVIEWERS = """name,affiliation,conflicts
Ann Lee,CMU,
Keiko Sable,Elm College,
Cy Dor,University of Oxford,
Di Eke,Fir University,my student Tom Baker
Ed Gum,Gum University,the Quince group
Flo Hay,Hay University,none
Gus Ivy,Ivy University,
"""


def test_from_the_checklist_through_leads_a_dropout_and_a_repair_to_both_exports(chair, write, tmp_path):
    chair.open(write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS))
    chair.confirm_cards()
    chair.click("Show them")
    tab = chair.page.conflicts
    assert chair.page.tabs.count() == 5
    assert (cells(tab.pairs, "State"), tab.entries.selected_keys) == (["Possible"], ["Ann Lee"])
    chair.click("Confirm 1 conflict, and go on")
    assert "Brookes" in cells(tab.pairs, "Why")[0]
    chair.click("It is no conflict")
    assert cells(tab.pairs, "State") == ["You allowed it"]
    chair.click("This is right: go on")
    assert "my student Tom Baker" in tab.pane.toPlainText()
    chair.click("Confirm 1 conflict, and go on")
    chair.click("Add a conflict…")
    dialog = chair.window.findChild(FormDialog)
    dialog.fields["Paper"].setCurrentIndex(2)
    chair.click("Add", dialog)
    chair.click("This is right: go on")
    chair.pick(tab.side, "By paper")
    assert cells(tab.pairs, "Reviewer") == ["Ann Lee", "Keiko Sable"]
    chair.type_in(chair.page.tables["Papers"], 3, "Authors", "Gus Ivy, Ivy University")
    blocked = {("1", "Ann Lee"), ("1", "Keiko Sable"), ("2", "Di Eke"), ("3", "Ed Gum"), ("4", "Gus Ivy")}
    assert conflicts_of(chair.project.workshop) == blocked

    chair.go_to("Assign")
    chair.go_to("Panels")
    assert "Please look at 1 point" in chair.page.first_draw.heading.text()
    chair.pick(chair.page.first_draw.leads.box, "One of the paper's reviewers")
    chair.click("Draw an assignment")
    first = dict(chair.project.seats)
    asked = chair.will_answer(None)
    chair.click("Draw again…")
    assert "you must tell Ann Lee" in asked[0]
    assert (chair.project.seats, len(chair.project.draws)) == (first, 1)

    chair.page.tabs.setCurrentIndex(1)
    chair.page.by_reviewer.choose(5)
    chair.click("The selected reviewer drops out")
    chair.click("Repair…")
    repair = chair.window.findChild(NewSeatsDialog)
    assert "lead" in set(cells(repair.seats, "As"))
    chair.click("Apply", repair)
    project = chair.project
    assert not (set(project.seats) | set(project.leads.items())) & blocked
    assert "Flo Hay" not in {*project.leads.values(), *(who for _, who in project.seats)}

    chairs = chair.will_save(tmp_path / "chairs.xlsx")
    chair.click("Export…")
    assert {row[0]: row[5] for row in list(load_workbook(chairs)["By paper"].values)[1:]} == project.leads
    committee = chair.will_save(tmp_path / "committee.xlsx")
    chair.pick(chair.page.export.target, "One list for the whole committee")
    chair.click("Export…")
    assert "leaves out the reviewers of 5 of the 12 papers" in chair.desk.banner.message
    assert [row[3] for row in list(load_workbook(committee).active.values)[5:9]] == ["not shown"] * 4
    folder = chair.will_choose(tmp_path / "out")
    chair.pick(chair.page.export.target, "A list for each member")
    chair.click("Export…")
    assert len(list(folder.glob("*/*.xlsx"))) == 6


def test_a_lead_is_changed_on_its_cell(chair):
    chair.click("Try the demo")
    chair.click("See the drawn assignment")
    chair.pick(chair.page.leads.box, "A senior who does not review it")
    before = dict(chair.project.leads)
    chair.page.by_paper.choose(0, 2)
    chair.click("Make this reviewer the lead")
    assert len(before.items() - chair.project.leads.items()) == 1
    assert "Please lead paper" in chair.desk.banner.message


def test_at_a_conferences_size_edits_look_for_conflicts_on_a_worker(chair, write, monkeypatch):
    papers = write("papers.csv", "paper,authors\n" + "".join(f"P{n},Al Ash\n" for n in range(300)))
    chair.open(papers, write("reviewers.csv", "name\nAnn Lee\nBo Wu\n"))
    threads, real = [], search._search
    monkeypatch.setattr(
        search, "_search", lambda *lists: threads.append(threading.current_thread()) or real(*lists)
    )
    table = chair.page.tables["Papers"].source
    column = [each.title for each in table.columns].index("Authors")
    table.setData(table.index(0, column), "Ann Lee")
    table.setData(table.index(1, column), "Bo Wu")
    chair.wait()
    assert conflicts_of(chair.project.workshop) == {("P0", "Ann Lee"), ("P1", "Bo Wu")}
    assert [thread.name for thread in threads] == ["peerdesk-worker"] * 2
