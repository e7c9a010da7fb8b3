import pytest

import peerdesk
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import DEMO, SHARED, csv_rows, needs_shared, project_of

VOTES = "paper,reviewer,grade,prediction\nA,1,accept,70\nA,2,accept,60\nB,1,accept,40\n"
VOTES += "B,2,reject,60\nC,1,reject,10\n"
SCORES = "paper,reviewer,score,novelty\nA,1,1,5\nA,2,2,5\nB,1,4,1\nB,2,5,2\nC,1,3,3\nC,2,3,3\n"


def order(result):
    return "".join(row["paper"] for row in result.json["ranking"])


def test_json_has_the_promised_fields(run, write):
    result = run("rank", write("r.csv", VOTES), "--json")
    assert result.json["method"] == "surprisal"
    assert [row["score"] for row in result.json["ranking"]] == ["+inf", None, "-inf"]
    promised = {
        "paper": "B",
        "rank": 2,
        "status": "negative_determinant",
        "average": 0.5,
        "average_rank": 2,
        "reviews": 2,
    }
    assert promised.items() <= result.json["ranking"][1].items()


def test_the_column_the_direction_and_the_accept_line_are_chosen_and_said(run, write):
    path = write("r.csv", SCORES)
    assert order(run("rank", path, "--json")) == "BCA"
    assert order(run("rank", path, "--score-column", "Novelty", "--json")) == "ACB"
    result = run("rank", path, "--lower-is-better", "--json")
    assert order(result) == "ACB"
    assert (
        'in "score". Grades run from 1 to 5, lower is better, and 2 or below counts as accept' in result.err
    )
    assert "3 or above" in run("rank", path, "--accept-from", 3).err
    assert run("rank", path, "--score-column", "missing").status == 2


def test_a_grade_off_the_scale_is_refused_by_cell(run, write):
    slip = write("r.csv", SCORES + "D,1,55,1\n")
    assert "r.csv, cell C8: The grade 55 of paper D is outside 1 to 5" in run("rank", slip).err
    assert run("rank", slip, "--scale", 0, 100).status == 0
    result = run("rank", write("r.csv", SCORES.replace("score", "score (1-4)")))
    assert (result.status, result.out) == (2, "")
    assert "cell C5" in result.err


@pytest.mark.parametrize(
    ("low", "high", "warns"), [(2, 4, True), (3, 10, True), (5, 70, False), ("", "", False)]
)
def test_predictions_that_look_like_grades_get_a_warning(run, write, low, high, warns):
    rows = f"A,Ann,5,{high}\nA,Bo,2,{low}\nB,Ann,1,{low}\nB,Bo,4,{high}\n"
    result = run("rank", write("reviews.csv", "paper,reviewer,grade,prediction\n" + rows))
    assert result.status == 0
    assert ("they may be grades" in result.err) == warns


def test_the_export_has_words_in_place_of_infinities(run, tmp_path):
    assert run("rank", *DEMO, "--out", tmp_path / "r.csv").status == 0
    rows = csv_rows(tmp_path / "r.csv")
    assert [int(row["rank"]) for row in rows] == list(range(1, 41))
    assert {"all 4 or above", "none 4 or above"} <= {row["surprisal"] for row in rows}
    assert sum(float(row["top_chance"]) for row in rows) == pytest.approx(13)


@needs_shared
def test_groups_that_share_no_reviewer_get_a_warning(run):
    result = run("rank", SHARED / "reviews" / "nih.csv", "--lower-is-better", "--json")
    assert "973 groups that share no reviewer" in result.err
    assert result.json["ranking"][0]["average"] == 1


def test_a_review_with_a_conflict_counts_only_on_request(run, write):
    files = (
        write("reviews.csv", "paper,reviewer,grade\nA,X,5\nA,Y,2\n"),
        write("conflicts.csv", "paper,reviewer\nA,X\n"),
    )
    held, counted = run("rank", *files, "--json"), run("rank", *files, "--count-held", "--json")
    assert [each.json["ranking"][0]["average"] for each in (held, counted)] == [2, 3.5]
    assert "1 review is on hold and does not count" in held.err


def test_the_window_the_command_and_python_rank_alike_and_the_options_can_be_switched_off(run):
    path = next(each for each in DEMO if each.name == "reviews.csv")
    project = project_of(path, purpose="reviews")
    in_the_window = {row.paper: row.score for row in rank_project(project, Monitor()).rows}
    reviews = [(r.paper, r.reviewer, r.grade, r.prediction, r.confidence or None) for r in project.reviews]

    def printed(*flags):
        return {row["paper"]: row["score"] for row in run("rank", path, "--json", *flags).json["ranking"]}

    def returned(**options):
        return {row.paper: row.score for row in peerdesk.rank(reviews, **options)}

    assert printed() == pytest.approx(in_the_window)
    assert returned() == pytest.approx(in_the_window)
    for option in ("weigh_confidence", "topic_effects"):
        without = printed(f"--no-{option.replace('_', '-')}")
        assert without == pytest.approx(returned(**{option: False}))
        assert without != pytest.approx(in_the_window)


def test_each_answer_about_a_row_of_totals_has_its_own_flag(run, write):
    sheet = write("scores.csv", "Paper,Ann,Bo,Cy\nMoss,5,4,2\nFerns,2,3,1\nTotal,4,1,5\n")
    asked = run("rank", sheet).err
    for flag, count in (("--keep-row=scores.csv=4", 3), ("--skip-row=scores.csv=4", 2)):
        assert flag in asked
        assert len(run("rank", sheet, flag, "--json").json["ranking"]) == count
