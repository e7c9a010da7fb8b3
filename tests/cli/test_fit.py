from tests.support import csv_rows, workshop_of

PAPERS = "paper,title,author_emails\nA,Bats in caves,x@cs.ox.ac.uk\nB,River floods,\n"
REVIEWERS = "reviewer,email,topics\nX,y@ox.ac.uk,bats\nY,z@cam.ac.uk,floods\n"


def test_fit_writes_a_grid_that_reads_back(run, write, tmp_path):
    files = write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS)
    assert run("fit", *files, "--out", tmp_path / "fit.csv").status == 0
    assert [(row["paper"], float(row["X"]) > float(row["Y"])) for row in csv_rows(tmp_path / "fit.csv")] == [
        ("A", True),
        ("B", False),
    ]
    assert workshop_of(tmp_path / "fit.csv").scores.max() == 1


def test_found_conflicts_are_listed_and_block_unless_switched_off(run, write):
    command = (
        "assign",
        write("papers.csv", PAPERS),
        write("reviewers.csv", REVIEWERS),
        "--per-paper",
        1,
        "--method",
        "best",
        "--json",
    )
    result = run(*command)
    assert "Conflict of paper A and X, found: same institution (ox.ac.uk)" in result.err
    assert result.json["assignment"]["A"] == ["Y"]
    assert run(*command, "--no-detect", "institution").json["assignment"]["A"] == ["X"]
    assert run(*command, "--alias", "ox.ac.uk=cam.ac.uk").status == 3
