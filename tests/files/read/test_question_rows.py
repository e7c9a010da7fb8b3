import random

import pytest

from tests.support import answered, opened, problems_of, project_of

ANSWERS = {
    ("A", "Ann"): [
        "5",
        "4",
        "4",
        "high",
        "A clear and careful study of moss.",
        "I suspect that it is copied.",
    ],
    ("A", "Bo"): ["4", "2", "3", "low", "The second figure is hard to read.", ""],
    ("B", "Ann"): ["1", "2", "1", "medium", "The claims go beyond the evidence.", ""],
    ("B", "Bo"): ["2", "3", "2", "high", "It needs a comparison with earlier work.", "The author is rude."],
}
QUESTIONS = [
    "Novelty",
    "Clarity",
    "Overall score",
    "Confidence",
    "Comments for authors",
    "Confidential remarks",
]


def long_rows(questions=QUESTIONS):
    return [
        f"{paper},{who},{question},{answer}\n"
        for (paper, who), answers in ANSWERS.items()
        for question, answer in zip(QUESTIONS, answers, strict=True)
        if question in questions
    ]


def contents(project):
    return {
        (each.paper, each.reviewer): (
            each.grade,
            dict(each.criteria),
            each.confidence,
            each.comments,
            each.confidential,
        )
        for each in project.reviews
    }


@pytest.mark.parametrize("header", ["Question,Answer", "Criterion,Score", "Question text,Response"])
@pytest.mark.parametrize("seed", range(3))
def test_a_row_a_question_reads_like_a_row_a_review_in_any_order(write, header, seed):
    wide = "".join(f"{','.join([*pair, *answers])}\n" for pair, answers in ANSWERS.items())
    expected = contents(project_of(write("wide.csv", f"Paper,Reviewer,{','.join(QUESTIONS)}\n{wide}")))
    rows = long_rows()
    random.Random(seed).shuffle(rows)
    assert contents(project_of(write("long.csv", f"Paper,Reviewer,{header}\n" + "".join(rows)))) == expected
    assert expected["A", "Ann"] == (4, {"Novelty": "5", "Clarity": "4"}, *ANSWERS["A", "Ann"][3:])


def test_without_an_overall_score_the_grade_is_the_mean(write):
    project = project_of(
        write("r.csv", "Paper,Reviewer,Criterion,Score\n" + "".join(long_rows(QUESTIONS[:2])))
    )
    assert [each.grade for each in project.reviews] == [4.5, 3, 1.5, 2.5]


def test_a_second_answer_to_a_question_is_asked_about(write):
    rows = "".join(long_rows(QUESTIONS[:2])) + "A,Ann,Novelty,2\n"
    sheet = write("r.csv", "Paper,Reviewer,Criterion,Score\n" + rows)
    (problem,) = problems_of(sheet)
    assert "cell D10" in problem
    assert "cell D2" in problem
    assert contents(answered(opened(sheet), "Use this one"))["A", "Ann"][0] == 3


def test_rounds_are_not_averaged_as_if_they_were_questions(write):
    rows = "".join(
        f"{paper},{who},{stage},{grade}\n"
        for paper, who in ANSWERS
        for stage, grade in (("First", 2), ("Final", 4))
    )
    assert "second, different review" in problems_of(write("r.csv", "Paper,Reviewer,Round,Score\n" + rows))[0]


def test_a_column_for_each_judge_and_a_row_for_each_criterion(write):
    rows = "A,Novelty,5,4\nA,Clarity,4,2\nB,Novelty,1,2\nB,Clarity,2,3\nC,Novelty,3,3\nC,Clarity,3,5\n"
    project = project_of(write("scores.csv", "Paper,Criterion,Ann Ash,Bo Li\n" + rows), purpose="reviews")
    assert [each.grade for each in project.reviews] == [4.5, 3, 1.5, 2.5, 3, 4]
