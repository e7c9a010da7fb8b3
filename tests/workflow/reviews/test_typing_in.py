import pytest

from peerdesk import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import choose_score_column, open_files
from peerdesk.workflow.reviews.review_in_full import review_in_full
from peerdesk.workflow.reviews.typing_in import correct_review, type_review
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import project_of
from tests.workflow.reviews.returning import take

REVIEWS = "paper,reviewer,grade (1-5),comments\nA,Ann Lee,2,Too short.\nB,Bo Wu,4,Fine.\n"


@pytest.fixture
def project(write):
    return project_of(write("reviews.csv", REVIEWS))


def in_full(project, number):
    return "\n".join(part.text for part in review_in_full(project, project.standings[number]))


def test_a_typed_review_counts_with_all_its_fields(project):
    typed = {"grade": "5", "prediction": "70", "subreviewer": "Gil Gum", "confidential": "Came by email."}
    project = type_review(project, ("A", "Bo Wu"), typed)
    review = project.reviews[-1]
    assert (review.grade, review.prediction, review.confidential) == (5, 0.7, "Came by email.")
    assert "By Bo Wu, with the subreviewer Gil Gum" in in_full(project, -1)


@pytest.mark.parametrize(
    ("ids", "typed", "message"),
    [
        (("A", "Bo Wu"), {"grade": "7"}, "not on this workshop's scale"),
        (("A", "Bo Wu"), {"grade": "3/4"}, "not on this workshop's scale"),
        (("A", "Bo Wu"), {"comments": "No grade"}, "Give the grade"),
        (("A", "Bo Wu"), {"grade": "3", "prediction": "70-80%"}, "Prediction"),
        (("A", "Ann Lee"), {"grade": "3"}, "already a review"),
        (("Z", "Ann Lee"), {"grade": "3"}, "Choose the paper"),
    ],
)
def test_a_doubtful_typed_review_is_refused(project, ids, typed, message):
    with pytest.raises(InputError, match=message):
        type_review(project, ids, typed)


def test_a_typed_review_replaces_an_abstention_and_its_reason(project, write):
    project, _ = take(project, write("bo.csv", "paper,reviewer,grade,comments\nA,Bo Wu,abstain,Too busy.\n"))
    project = type_review(project, ("A", "Bo Wu"), {"grade": "3"})
    review = project.reviews[-1]
    assert (review.grade, review.abstained, review.comments) == (3, False, "")
    assert "Too busy." in in_full(project, -1)


def test_the_original_and_each_change_outlive_saving_and_reloading(project, write, tmp_path):
    for grade in ("3", "4"):
        project = correct_review(project, project.standings[0].key, {"grade": grade})
    save_project(project, tmp_path / "x.peerdesk")
    more = write("reviews.csv", REVIEWS + "B,Ann Lee,1,No.\n")
    project = open_files(open_project(tmp_path / "x.peerdesk"), [more], Monitor())
    assert [each.grade for each in project.reviews] == [4, 4, 1]
    for words in ("As it came\nGrade: 2", "From: 2\nTo: 3", "From: 3\nTo: 4"):
        assert words in in_full(project, 0)


def test_a_newer_sheet_has_the_last_word_only_where_it_differs(project, write):
    project = correct_review(project, project.standings[0].key, {"grade": "3", "comments": "Rather short."})
    project, _ = take(project, write("new.csv", "paper,reviewer,grade,comments\nA,Ann Lee,5,Too short.\n"))
    review = next(each for each in project.reviews if each.paper == "A")
    assert (review.grade, review.comments) == (5, "Rather short.")


def test_a_correction_follows_an_unsigned_review_when_the_rows_are_sorted(write):
    rows = ["A,3,First\n", "A,3,Second\n", "B,1,Third\n"]
    project = project_of(write("reviews.csv", "paper,grade (1-5),comments\n" + "".join(rows)))
    project = correct_review(project, project.standings[0].key, {"grade": "5"})
    again = write("reviews.csv", "paper,grade (1-5),comments\n" + "".join(reversed(rows)))
    reviews = open_files(project, [again], Monitor()).reviews
    assert {each.comments: each.grade for each in reviews} == {"First": 5, "Second": 3, "Third": 1}


def test_no_grade_is_given_on_a_criterions_scale(write):
    project = project_of(write("reviews.csv", "paper,reviewer,overall,novelty\nA,X,2,9\nB,Y,5,1\n"))
    project = choose_score_column(project, "novelty", Monitor())
    with pytest.raises(InputError, match="Choose the overall score"):
        type_review(project, ("A", "Y"), {"grade": "8"})
    with pytest.raises(InputError, match="Choose the overall score"):
        correct_review(project, project.standings[0].key, {"grade": "8"})
