import os

import pytest
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.round import RoundSettings
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.reviews.concerns import Trouble, concerns, set_dismissed
from peerdesk.workflow.reviews.excluding import standing_of
from peerdesk.workflow.reviews.queries import ask_again
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.reviews.typing_in import correct_review
from tests.support import project_of
from tests.workflow.mail.mailing import drafts, due, texts_due, told
from tests.workflow.reviews.returning import decoded, fill_in, take

LONG = (
    "The method is sound and the study is careful, but the baseline is weak and the figures are hard to read"
)
HEADER = [
    "paper",
    "reviewer",
    "grade (1-5)",
    "criterion: Novelty",
    "criterion: Rigour",
    "comments",
    "confidential",
]
ROWS = [
    ["A", "Ann", 4, 4, 4, "Nice.", f"SECRET {LONG}"],
    ["A", "Bo", 4, 3, 5, "See attached Word file"],
    ["A", "Cy", 5, 1, 1, f"{LONG} in A."],
    ["B", "Ann", 5, 5, 4, f"{LONG}."],
    ["B", "Bo", 1, 2, 1, "方法合理，实验也很仔细，但是基线太弱，图表难以阅读，作者应当补充更多的对比实验。"],  # noqa: RUF001
    ["B", "Cy", 3, 3, 3, ""],
    ["C", "Cy", 3, 2, 4, f" {LONG.upper()}.\n"],
]


@pytest.fixture
def project(write):
    reviewers = write("reviewers.csv", "reviewer,email\nAnn,ann@a.test\nBo,bo@b.test\nCy,cy@c.test\n")
    project = project_of(write("reviews.xlsx", {"reviews": [HEADER, *ROWS]}), reviewers)
    return set_round_settings(project, RoundSettings(attaches_sheets=True, second_deadline="9 May"))


def listed(project):
    found = (each for each in concerns(project) if each.is_open)
    return {(each.trouble, each.paper, each.standing and each.standing.review.reviewer) for each in found}


def test_each_kind_is_found_by_counts_and_numbers(project):
    assert listed(project) == {
        (Trouble.SHORT, "A", "Ann"),
        (Trouble.SHORT, "A", "Bo"),
        (Trouble.SHORT, "B", "Cy"),
        (Trouble.SAME_TEXT, "B", "Ann"),
        (Trouble.SAME_TEXT, "C", "Cy"),
        (Trouble.FAR_FROM_CRITERIA, "A", "Cy"),
        (Trouble.DISAGREEMENT, "B", None),
        (Trouble.TOO_FEW, "C", None),
    }
    assert (Trouble.TOO_FEW, "C", None) not in listed(decide(project, ["C"], "Reject"))


def test_a_sheet_of_scores_lacks_no_text(write):
    assert not concerns(project_of(write("reviews.csv", "paper,reviewer,grade\nA,Ann,4\nB,Ann,2\n")))


def test_a_dismissed_line_comes_back_when_its_review_changes(project):
    project = set_dismissed(project, concerns(project), True)
    assert not listed(project)
    assert listed(correct_review(project, ("A", "Ann", 0), {"comments": "Good."})) == {
        (Trouble.SHORT, "A", "Ann")
    }
    assert len(listed(set_dismissed(project, concerns(project)[:2], False))) == 2


def asked(project, *pairs):
    chosen = [each for each in concerns(project) if each.standing and each.standing.entry.ids in pairs]
    return ask_again(project, [(each.standing, each.trouble.question) for each in chosen])


def test_asking_again_sends_the_reviewers_own_packet_and_ends_when_it_is_back(project, tmp_path):
    project = asked(correct_review(project, ("A", "Ann", 0), {"comments": "Nice. CHAIR"}), ("A", "Ann"))
    assert (Trouble.SHORT, "A", "Ann") not in listed(project)
    assert all(
        words in texts_due(project, Kind.QUERY)["Ann"] for words in ("more detail", "9 May", "Paper A")
    )
    (written,) = drafts(project, Kind.QUERY, tmp_path)
    assert list(load_workbook(written.attachment).active.values)[-1][:4] == ("A", None, None, "4")
    assert b"Nice." in decoded(written.draft)
    assert not any(words in decoded(written.draft) for words in (b"CHAIR", b"SECRET", b"Word file"))
    project = told(project, Kind.QUERY)
    assert not due(project, Kind.QUERY)
    assert due(asked(project, ("B", "Ann")), Kind.QUERY)["Ann"].parcel.papers == ("B",)
    project = take(project, fill_in(written.attachment, lambda *_: {"comments": f"{LONG}, in short."}))[0]
    review = standing_of(project, ("A", "Ann")).review
    assert (review.grade, review.comments, review.confidential) == (4, f"{LONG}, in short.", f"SECRET {LONG}")
    assert not any(each.standing and each.standing.entry.ids == ("A", "Ann") for each in concerns(project))


def test_a_first_packet_that_is_sent_again_does_not_bring_back_a_thin_text(project, write):
    for number, text in enumerate(("Nice.", LONG, "Nice.")):
        path = write(f"{number}.csv", f'paper,reviewer,grade,comments\nA,Ann,{2 + number},"{text}"\n')
        os.utime(path, (1e9 + number,) * 2)
        project, said = take(project, path)
    review = standing_of(project, ("A", "Ann")).review
    assert (review.grade, review.comments, "the later text stays" in said) == (4, LONG, True)


def test_nobody_with_a_conflict_is_asked_again(project):
    project = set_conflict(asked(project, ("A", "Bo")), ("A", "Bo"), "friend")
    assert not due(project, Kind.QUERY)
    with pytest.raises(InputError, match="cannot write to Bo"):
        ask_again(project, [(standing_of(project, ("A", "Bo")), "Why?")])
