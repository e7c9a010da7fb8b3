import pytest

import peerdesk
from peerdesk.model.reviews import Ends, Review
from peerdesk.workflow.ranking.confidence import confidences_of


def confidences(texts, header="Confidence", chosen=None):
    return confidences_of(
        [Review("A", "", 1, confidence=text, confidence_header=header) for text in texts], chosen, {}
    )


@pytest.mark.parametrize(
    ("header", "texts"),
    [
        ("Confidence", ["1", "3", "5", ""]),
        ("Confidence", ["0", "5", "10", "n/a"]),
        ("Confidence", ["0,5", "0,75", "1", "-"]),
        ("Confidence", ["20%", "60%", "100%", ""]),
        ("Confidence", ["low", "Medium", "HIGH", ""]),
        ("Confidence", ["Not confident", "Moderately confident", "Very confident", ""]),
        ("Confidence", ["1: (none)", "3: (medium)", "5: (expert)", ""]),
        ("Expertise", ["3 (low)", "2 (medium)", "1 (high)", ""]),
        ("Expertise", ["Z", "Y", "X", ""]),
        ("Expertise (1 = expert, 3 = none)", ["3", "2", "1", ""]),
    ],
)
def test_the_scale_becomes_weights_from_1_to_5_with_a_missing_one_in_the_middle(header, texts):
    found = confidences(texts, header)
    assert (found.weights.tolist(), found.notes) == (pytest.approx([1, 3, 5, 3]), ())


def test_the_chairs_scale_comes_before_the_headers_and_that_before_the_answers():
    assert confidences(["3", "4"]).weights.tolist() == [1, 5]
    assert confidences(["3", "4"], "Confidence (1-5)").weights.tolist() == [3, 4]
    assert confidences(["3", "4"], "Confidence (1-5)", Ends(5, 1)).weights.tolist() == [3, 2]


def test_a_confidence_off_the_scale_is_named_and_counts_as_the_middle():
    found = confidences(["1", "44", "see mail"], "Confidence (1-5)")
    assert found.weights.tolist() == [1, 3, 3]
    assert '"44" and "see mail"' in found.notes[0]


@pytest.mark.parametrize(("unsure", "sure"), [(1, 5), (0.5, 0.9), ("low", "high")])
def test_a_confident_review_counts_more_unless_that_is_switched_off(unsure, sure):
    reviews = [
        ("A", 1, 5, None, unsure),
        ("A", 2, 1, None, sure),
        ("B", 3, 5, None, sure),
        ("B", 4, 1, None, unsure),
    ]
    assert [row.rank for row in peerdesk.rank(reviews, weigh_confidence=False)] == [1, 1]
    weighed = peerdesk.rank(reviews)
    assert [(row.paper, row.rank, row.average) for row in weighed] == [("B", 1, 3), ("A", 2, 3)]


@pytest.mark.parametrize("bad", ["purple", float("inf"), [3]])
def test_a_callers_bad_confidence_is_refused_with_its_place(bad):
    with pytest.raises(peerdesk.InputError, match=r"confidence in reviews\[1]"):
        peerdesk.rank([("A", 1, 5, None, 3), ("B", 1, 4, None, bad)])
