import numpy as np
import pytest

from tests.support import csv_rows

FORM = "paper,reviewer,Novelty,Clarity,Overall\nA,Ann,5,1,3\nA,Bo,4,2,3\nB,Ann,2,5,4\nB,Bo,1,5,4\n"


def averages(result):
    assert result.status == 0, result.err
    return {row["paper"]: row["average"] for row in result.json["ranking"]}


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([], {"A": 3, "B": 4}),
        (["Novelty=3", "Clarity=1"], {"A": 3.75, "B": 2.375}),
        ([" novelty =0,75", "CLARITY=0.25"], {"A": 3.75, "B": 2.375}),
        (["Novelty=1", "Clarity=0"], {"A": 4.5, "B": 1.5}),
        (["Novelty=1", "Overall=1"], {"A": 3.75, "B": 2.75}),
    ],
)
def test_the_grade_is_the_weighted_mean_of_the_named_columns(run, write, weights, expected):
    flags = [part for weight in weights for part in ("--criterion", weight)]
    assert averages(run("rank", write("r.csv", FORM), *flags, "--json")) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--criterion", "Depth=1"], 'no column of grades called "Depth"'),
        (["--criterion", "Novelty"], "not a header and a weight"),
        (["--criterion", "Novelty=-1"], 'weight of "Novelty"'),
        (["--criterion", "Novelty=0"], "at least one criterion"),
        (["--criterion", "Novelty=1", "--criterion-scale", "Novelty=1:1"], "two ends"),
        (["--criterion", "Novelty=1", "--criterion-scale", "Novelty=1:4"], 'Ann gave paper A "5"'),
        (["--criterion", "Novelty=1", "--criterion-scale", "Clarity=1:5"], "no weight"),
    ],
)
def test_criteria_that_make_no_sense_are_refused_with_the_cause(run, write, flags, words):
    result = run("rank", write("r.csv", FORM), *flags)
    assert result.status == 2
    assert words in result.err


@pytest.mark.parametrize("seed", range(5))
def test_the_scale_and_the_direction_of_a_criterion_do_not_change_the_ranking(run, write, seed):
    grades = np.random.default_rng(seed).integers(1, 6, (24, 3))

    def ranked(third, spelt, *flags):
        rows = (f"P{n // 3},R{n % 5},{a},{b},{spelt(c)}\n" for n, (a, b, c) in enumerate(grades))
        sheet = write("r.csv", f'paper,reviewer,Novelty (1-5),Clarity (1-5),"{third}"\n' + "".join(rows))
        return run("rank", sheet, "--json", *flags).json["ranking"]

    plain = ranked("Rigour (1-5)", int)
    assert {row["paper"]: row["average"] for row in plain} == pytest.approx(
        {f"P{n}": mean for n, mean in enumerate(grades.reshape(8, 9).mean(axis=1))}
    )
    assert ranked("Rigour (0-100)", lambda grade: 25 * (grade - 1)) == plain
    assert ranked("Rigour (1-5, 1 = best)", lambda grade: 6 - grade) == plain
    assert ranked("Risk", lambda grade: 6 - grade, "--criterion-scale", "Risk=5:1") == plain


def test_a_criterion_in_words_is_graded_by_the_order_of_its_words(run, write):
    words = {"A": "Excellent", "B": "poor", "C": "Good", "D": "Very good", "E": "Fair"}
    rows = "".join(f"{paper},Ann,{word},3\n" for paper, word in words.items())
    sheet = write("r.csv", "paper,reviewer,Rigour,Overall score\n" + rows)
    result = run("rank", sheet, "--criterion", "Rigour=1", "--json")
    assert averages(result) == {"A": 5, "B": 1, "C": 3, "D": 4, "E": 2}


@pytest.mark.parametrize(
    ("headers", "rows", "expected"),
    [
        ("Idea (75%),Pitch (25%)", "A,Ann,5,1\nB,Ann,1,5\n", {"A": 4, "B": 2}),
        ("Idea /30,Pitch /10", "A,Ann,30,2\nB,Ann,12,10\n", {"A": 16, "B": 11}),
    ],
)
def test_shares_and_points_in_headers_are_the_weights(run, write, headers, rows, expected):
    sheet = write("r.csv", f"paper,reviewer,{headers}\n{rows}")
    assert averages(run("rank", sheet, "--json")) == pytest.approx(expected)


def test_an_empty_criterion_is_not_a_zero(run, write):
    result = run("rank", write("r.csv", "paper,reviewer,Novelty,Clarity\nA,Ann,5,\nB,Ann,1,3\n"), "--json")
    assert averages(result) == {"A": 5, "B": 2}
    assert "A criterion is empty in 1 review." in result.err


def test_criteria_that_run_against_the_others_are_pointed_out(run, write):
    rows = "".join(f"P{n},Ann,{n % 5 + 1},{n % 5 + 1},{5 - n % 5},{5 - n % 5}\n" for n in range(10))
    result = run("rank", write("r.csv", "paper,reviewer,Novelty,Clarity,Risk,Cost\n" + rows))
    assert '"Cost" and "Risk" tend to be bad where the other grades are good.' in result.err


def test_the_export_gives_the_weighted_grades(run, write, tmp_path):
    flags = ["--criterion", "Novelty=3", "--criterion", "Clarity=1", "--out", tmp_path / "out.csv"]
    assert run("rank", write("r.csv", FORM), *flags).status == 0
    assert [row["grades"] for row in csv_rows(tmp_path / "out.csv")] == ["3.5; 4", "2; 2.75"]


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ("Please rate [Originality],Please rate [Methods],Please rate [Style],Words written", 3),
        ("Score (Novelty),Score (Depth),Score (Style),Minutes spent", 3),
        ("Rate [Novelty],Rate [Depth],Rate [Overall],Minutes spent", 1),
        ("Rate [Novelty],Rate [Depth],Rate [Your confidence],Minutes spent", 4),
        ("Novelty (1-5),Depth (1-5),How sure are you? (1-5),Minutes spent", 4),
        ("Novelty (x2),Depth,Style,Minutes spent", 3.5),
        ("Score (before rebuttal),Score (after rebuttal),Year,Minutes spent", 5),
    ],
)
def test_only_the_criteria_of_a_form_make_its_grade(run, write, headers, expected):
    rows = "A,Ann,5,3,1,45\nA,Bo,5,3,1,60\nB,Ann,1,2,4,20\nB,Bo,2,5,5,35\nC,Ann,3,1,2,10\nC,Bo,4,4,3,15\n"
    assert (
        averages(run("rank", write("r.csv", f"paper,reviewer,{headers}\n{rows}"), "--json"))["A"] == expected
    )


@pytest.mark.parametrize(
    ("header", "best", "middle", "worst"),
    [
        ("Overall recommendation", "strong accept", "borderline", "strong reject"),
        ("Overall recommendation", "accept", "borderline", "reject"),
        ("Overall recommendation", "3: strong accept", "0: borderline", "-3: strong reject"),
        ("Overall recommendation", "3", "0", "-3"),
        ("Overall recommendation (-3 to 3)", "3", "0", "-3"),
        ("Overall recommendation", "A", "C", "E"),
        ("Relevance", "strong accept", "borderline", "strong reject"),
        ("Relevance", "2", "0", "-2"),
    ],
)
def test_a_verdict_beside_marks_is_weighed_on_its_own_scale(run, write, header, best, middle, worst):
    rows = [f"1,Ann,5,5,{best}", f"2,Ann,1,1,{worst}", f"3,Ann,3,3,{middle}", f"4,Ann,1,1,{best}"]
    sheet = write("r.csv", "\n".join([f"Paper,Reviewer,Novelty,Clarity,{header}", *rows]))
    flags = ["--criterion", f"{header}=2", "--criterion", "Novelty=1", "--criterion", "Clarity=1"]
    assert averages(run("rank", sheet, *flags, "--json")) == {"1": 5, "2": 1, "3": 3, "4": 3}


@pytest.mark.parametrize("rows", [[(1, 2), (5, 3), (3, 4)], [(-2, 0), (2, 1), (0, 2)]])
def test_marks_in_bare_numbers_share_one_range(run, write, rows):
    lines = [f"P{n},Ann,{first},{second}" for n, (first, second) in enumerate(rows)]
    sheet = write("r.csv", "\n".join(["Paper,Reviewer,Novelty,Clarity", *lines]))
    expected = {f"P{n}": sum(row) / 2 for n, row in enumerate(rows)}
    assert averages(run("rank", sheet, "--json")) == pytest.approx(expected)
