"""An invented project in which every stored field has a value other than its default."""

from dataclasses import replace

import numpy as np

from peerdesk.files.choices import Area, CellKey, Choices, MappingEdit, NameAnswer, Naming
from peerdesk.files.identity.register import Known, Presence, Register, Sighting
from peerdesk.files.mapping import ColumnMapping, GradeKind, RowUse, TableMapping, Trust
from peerdesk.files.notices import Item, Notice, NoticeKind, Option, Tab, note
from peerdesk.files.read.table import Table
from peerdesk.files.reading import Reading
from peerdesk.files.sheet import Sheet
from peerdesk.model.chairs import Chair, Chairs, Charge
from peerdesk.model.evidence import Cause, Detection, Embeddings
from peerdesk.model.ledger import Amendment, Remark
from peerdesk.model.mail import Dispatch, Fate, Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place
from peerdesk.model.reviews import Criterion, Ends, RankingSettings, Rubric, Scale
from peerdesk.model.round import Query, RoundSettings, Template
from peerdesk.model.settings import BidValues, FitWeights, Loads, Randomness, Rules, Settings
from peerdesk.model.workshop import Identity, Reviewer
from peerdesk.workflow.assignment.assigning import set_settings, solve_assignment
from peerdesk.workflow.data import editing
from peerdesk.workflow.data.extra_columns import choose_extra_columns
from peerdesk.workflow.data.fit import set_embeddings
from peerdesk.workflow.data.importing import choose_score_column, open_files, paste_cells
from peerdesk.workflow.decisions.agenda import set_agenda_length
from peerdesk.workflow.decisions.deciding import decide, set_meta_review, set_note
from peerdesk.workflow.decisions.places import set_places_by_part
from peerdesk.workflow.mail.audiences import confirm_columns
from peerdesk.workflow.mail.rewording import reword
from peerdesk.workflow.mail.templates import set_template
from peerdesk.workflow.panels.drawing import draw_panels
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.project import Export, LeadRule, Merge, Project
from peerdesk.workflow.ranking.choosing import confirm_scale, set_ranking_settings, set_scale
from peerdesk.workflow.reviews.collecting import answer_returned
from peerdesk.workflow.reviews.excluding import admit, exclude
from peerdesk.workflow.reviews.round_settings import set_grades, set_round_settings
from peerdesk.workflow.reviews.typing_in import correct_review, type_review
from peerdesk.workflow.stale_exports import with_export_noted
from tests.support import confirmed
from tests.workflow.reviews.returning import take

FILES = {
    "papers.csv": (
        "paper,title,abstract,authors,author_emails,affiliations,topics,track,reviews_needed,shelf,link,"
        "collaborators\n"
        "A,Moss,On moss,Cy Dor,cy@c.test,Cedar College,moss,Main,2,#N/A,https://a.test/A,Gus Gum\n"
        "B,Ferns,,Al Ash; E. Elm,,,ferns\nC,Cacti\n"
    ),
    "reviewers.csv": (
        "reviewer,name,email,affiliation,topics,senior,min_load,max_load,tracks,collaborators,own,room,COI\n"
        "R1,Zoë Müller,zoe@a.test,Alder University,soil,yes,1,a few,Main,Flo Fir,f.test,B12,the Yew group\n"
        "R2,Bo Wu,,,ferns,yes\nR3,Cy Dor\nR4,Di Eke,,Alder University,,yes\n"
        "R5,Ed Elm,,,,,,,,,,,the Ash group\n"
    ),
    "bids.csv": "paper,reviewer,bid,similarity,limit\nA,R1,gern,0.9,\nB,R2,yes,0.8,0.9\n",
    "publications.csv": "reviewer,title,abstract\nR2,Fern spores,On spores\n",
    "assignment.csv": "paper,reviewer\nA,R1\n",
    "reviews.csv": 'paper,reviewer,"grade (1-5, 1 = best)",novelty,prediction,prediction 1,prediction 5,'
    "confidence,comments,confidential,criterion: Clarity,Further notes,Questions for the authors\n"
    "A,R1,1 (strong accept),2,70%,70%,30%,4,Good,Secret,3,Late,Why moss?\n"
    "B,R2,5 (strong reject),3\nC,R2,abstain\n",
}
SETTINGS = Settings(
    Loads(1, 0, 3),
    Randomness("plra", 0.9, "exponential", 0.2, 0.8, 0.03),
    BidValues(0.9, 0.6, 0.3, 0.1),
    Rules(1, True, True, False, True, 0.01, True, True),
    FitWeights(2, 4, 2, 2),
)
AREA = Area(1, 9, 1, 4, "Second table", "Name")
COLUMN = ColumnMapping(
    "grade",
    "Ann",
    "Scores",
    "Pitch",
    "1",
    "Ann",
    "A",
    ";",
    {"top": "5"},
    Scale(1, 5),
    GradeKind.TOTAL,
    "Why",
    True,
    True,
)
MAPPING = TableMapping(
    "reviews", (0, 1), (COLUMN,), {3: RowUse.MARGIN}, True, True, "Ann", "A", "HotCRP", True, True,
    "later.csv", Trust.CONFIRMED, "A reason",
)  # fmt: skip
CHOICES = Choices(
    {
        "bids.csv": MappingEdit(
            kind="bids", header_rows=(0,), values={("bid", "gern"): "yes"}, numbers_are="similarity"
        ),
        "gone.csv": MappingEdit(MAPPING, True, areas=(AREA,), load_row="7"),
        "reviewers.csv": MappingEdit(
            roles={"own": "domains"},
            encoding="cp1252",
            values={("max_load", "a few"): "3"},
            cells={CellKey("6", 3): "Elm School"},
            left_out={"9": True},
            header=("reviewer", "name", "own"),
        ),
    },
    {("reviewer", "zoe"): NameAnswer(Naming.SAME, "R1", "R2")},
    True,
)
STRANGER = Item("Sam", remark="A remark", papers=("A",))
FORMER = Reviewer(
    "R9",
    identity=Identity("9", ("Ida Ives",), ("R8",), True),
    stands_in_for="R2",
    written=("A",),
    family_name="Ives",
)
REGISTER = Register(
    (Known("R9", (Sighting(FORMER, ("2026/03/01 10:00",), "old.csv", "#1"),), Presence.GONE, True),),
    ({"9": "R9"},),
)
QUESTION = Notice(
    NoticeKind.VALUE,
    "An invented question",
    Place("bids.csv"),
    (
        Item("gern", (Option("yes", Choices(uses_named=True)),), False, (Place("bids.csv"),), 2, "bid"),
        STRANGER,
    ),
    True,
    True,
    Tab.PAPERS,
    True,
    True,
)


def full_project(folder):
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode("cp1252"))
    project = open_files(Project(choices=CHOICES), [folder / name for name in FILES], Monitor())
    project = paste_cells(project, "paper\treviewer\treason\nC\tR5\tadvisor\n", Monitor())
    project = _edited(confirmed(project))
    project = set_embeddings(project, Embeddings("an invented model", ("0f",), np.ones((1, 2))))
    project = set_settings(project, SETTINGS)
    project = draw_panels(
        replace(project, outcome=solve_assignment(project, Monitor()), lead_rule=LeadRule.PANEL), "1"
    )
    project = _reviewed(project, folder)
    project = apply_seat_change(project, propose_repair(project, Monitor()))
    project = replace(project, outcome=solve_assignment(project, Monitor()), is_demo=True)
    return _with_a_co_chair(_without_paths(project))


def _with_a_co_chair(project):
    people = (Chair("Al Ash", "al@a.test", "Ash College"), Chair("Hal Holly"))
    chairs = Chairs(
        people,
        1,
        {"B": Charge(1, 1)},
        {"C": 0},
        {("B", 0): True},
        frozenset("E"),
        frozenset("D"),
        0,
        7,
        {0: 5},
        True,
        "8d",
    )
    first, *others = project.ledger.entries
    ledger = replace(project.ledger, entries=(replace(first, is_copied=True), *others))
    received = replace(project.reading.workshop, on_top=frozenset("B"), elsewhere=frozenset("B"))
    return replace(project, chairs=chairs, ledger=ledger, received=received)


def _edited(project):
    project = editing.add_entry(editing.add_entry(project, "papers", "D"), "papers", "E")
    project = editing.set_withdrawn(editing.add_entry(project, "reviewers", "R6"), "papers", ["E"])
    project = editing.edit_entry(project, "papers", "D", "topics", "moss; soil")
    project = editing.set_limit(editing.set_bid(project, ("D", "R1"), "maybe"), ("D", "R2"), "0.5")
    project = editing.set_pinned(editing.set_conflict(project, ("B", "R4"), "friend"), ("C", "R4"), True)
    detection = Detection(
        frozenset({"coauthor"}),
        (("Alder", "a.test"),),
        frozenset({("B", "R3")}),
        {Cause("institution", ("elm", "fir"), "Elm and Fir may be one institution"): False},
        frozenset({("R1", "Al Ash")}),
    )
    return replace(project, detection=detection)


def _reviewed(project, folder):
    settings = RoundSettings(
        "Moss 27",
        "A. Chair",
        "c@a.test",
        "1 March",
        False,
        ("Clarity",),
        ("Talk",),
        ("No",),
        True,
        False,
        "https://form.test",
        "1 February",
        "10 March",
        "No",
    )
    project = set_grades(
        set_round_settings(project, settings), ("1 (strong accept)", "3", "5 (strong reject)")
    )
    project = choose_score_column(confirm_scale(project), "novelty", Monitor())
    project = choose_score_column(confirm_scale(project), "grade (1-5, 1 = best)", Monitor())
    project = set_scale(project, Scale(1, 5, True, 2))
    (folder / "back.csv").write_text("paper,reviewer,grade\nA,R3,3\n")
    (folder / "more bids.csv").write_text("paper,reviewer,bid\nD,R4,no\n")
    project = admit(take(project, folder / "back.csv", folder / "more bids.csv")[0], ("A", "R3"))
    project = exclude(project, ("A", "R1"), "copied")
    project = set_note(decide(project, ["A"], "Talk"), "A", "Shorten it")
    project = _with_criteria(_at_the_meeting(_corrected(project, folder)))
    grading = replace(project.ledger.grading, from_files=Scale(1, 5, True, 1))
    first, *others = project.ledger.entries
    review = replace(first.review, overall="1 (strong accept)", is_mean_of_criteria=True)
    entries = (replace(first, review=review), *others)
    project = replace(project, ledger=replace(project.ledger, grading=grading, entries=entries))
    return set_template(project, "decision: Talk", Template("Good news", "{reviews}"))


def _corrected(project, folder):
    project = type_review(project, ("D", "R5"), {"grade": "3", "subreviewer": "Gil Gum"})
    project = correct_review(project, ("D", "R5", 0), {"grade": "5"})
    (folder / "back.csv").write_text("paper,reviewer,grade,comments\nA,R3,3,On second thoughts\n")
    (folder / "odd.csv").write_text("paper,reviewer,grade\nD,R2,9\nD,Nobody,3\n")
    project = take(project, folder / "back.csv", folder / "odd.csv")[0]
    who = next(each for each in project.inbox.questions if each.kind is NoticeKind.WHO)
    return answer_returned(
        project, next(iter(project.inbox.waiting)), who.items[0].options[-1].answer, Monitor()
    )


def _at_the_meeting(project):
    project = choose_extra_columns(project, {"room": True})
    project = set_agenda_length(set_places_by_part(project, {("Talk", "Main"): 1}), 2)
    project = confirm_columns(set_meta_review(project, "A", "Well done"), {"Further notes": False})
    project = with_export_noted(
        reword(project, ("A", "R3", 0), "grade", "Good", "Fine"), Export.DECISIONS, project
    )
    state = replace(project.round, approvals={"A": "0f"}, pdf_folder="pdfs", pdf_verdicts={"1e": True})
    state = replace(state, asked_to_look=frozenset({("D", "R3")}))
    state = replace(
        state,
        dismissed_concerns=frozenset({("A", "5a")}),
        queries={("A", "R3"): Query("Why?", "6b")},
        discussed=frozenset("A"),
        approved_texts=frozenset({("A", "7c")}),
        shown_columns=frozenset({"shelf"}),
        waiting_order=("C", "B"),
        settled_withdrawals=frozenset("E"),
    )
    letter = Dispatch(
        "2d",
        Kind.LETTER,
        "A",
        (("letter", "3c"),),
        ("al@a.test",),
        "News",
        "Yes",
        Fate.SENT,
        "noon",
        "Ticked",
        True,
        2,
    )
    first, *others = project.ledger.entries
    entries = (replace(first, remarks=(Remark("A note on cell C9", "Or lower"),)), *others)
    ledger = replace(project.ledger, entries=entries, placed=frozenset({(*first.ids, "Or lower")}))
    revised = Amendment(("D", "R5", 0), "grade", "5 (strong reject)", "3", "noon", 1.5)
    ledger = replace(ledger, amendments=(*ledger.amendments, revised))
    return replace(project, round=state, ledger=ledger, sent={letter.id: letter}, uid="4b")


def _with_criteria(project):
    rubric = Rubric((Criterion("Clarity", 2, Ends(1, 5)),), Scale(1, 5, False, 3))
    settings = RankingSettings("average", 2, 1.0, False, Ends(1, 4), False, True, rubric)
    return set_ranking_settings(project, settings)


def _without_paths(project):
    """As if from a workbook, and with nothing of the machine that it was made on."""

    def plain(sheet):
        return sheet and replace(
            sheet,
            name="Sheet1",
            path=sheet.file,
            shaded=((1, 1),),
            remark="A remark",
            notes=((1, 1, "A note"),),
        )

    tables = [
        replace(each, sheet=plain(each.sheet), source=plain(each.source)) for each in project.reading.tables
    ]
    failed = Sheet("cut short.xlsx", "", (), path="cut short.xlsx", failure="It is damaged.")
    tables.append(
        Table(failed, TableMapping(), whole=failed, area=AREA, replaced_rows={1: 2}, bare_numbers={"1": "A"})
    )
    notices = (QUESTION, *project.reading.notes, note("A note", Place("papers.csv", "Sheet1", 1, 2)))
    registers = {**project.reading.registers, "reviewer": REGISTER}
    first, *others = project.reading.workshop.papers
    workshop = replace(project.reading.workshop, papers=(replace(first, identity=Identity("1")), *others))
    return replace(
        project,
        reading=Reading(tuple(tables), workshop, notices, registers),
        merges=(Merge("reviewer", "R8", "R9", {"seats": (("A", "R8"),)}, {"name": "Ida"}),),
        edits=replace(project.edits, papers=replace(project.edits.papers, restored=frozenset("F"))),
    )
