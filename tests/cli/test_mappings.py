import json

import pytest

SCORES = "Wer,Was,Punkte,Notiz\nAnn,Moos,4,gut\nBo,Moos,2,\nAnn,Farn,5,\nProbe,Farn,1,Test\n"
COLUMNS = {
    "A": {"role": "reviewer", "header": "Wer"},
    "B": {"role": "paper", "header": "Was"},
    "C": {"role": "grade", "header": "Punkte"},
}
TABLE = {"name": "s.csv", "kind": "reviews", "columns": COLUMNS, "left_out_rows": [5]}


@pytest.fixture
def mapping(write):
    return lambda *tables: write("m.json", json.dumps({"format": 1, "tables": tables}))


def averages(result):
    assert result.status == 0, result.err
    return {row["paper"]: row["average"] for row in result.json["ranking"]}


def test_a_table_in_any_language_is_ranked_through_its_mapping(run, write, mapping):
    scores = write("s.csv", SCORES)
    assert run("rank", scores).status == 2
    assert averages(run("rank", scores, "--mapping", mapping(TABLE), "--json")) == {"Moos": 3, "Farn": 5}


def test_the_reading_is_printed_with_unused_columns_and_rows(run, write):
    text = "Jury 2027\nProject,Judge,Room,Overall score\nMoss,Ann,B,4\nMoss,Bo,B,2\nFerns,Ann,C,5\n"
    result = run("rank", write("s.csv", text))
    assert result.status == 0
    for line in (
        "3 reviews of 2 papers, by Ann and Bo",
        'C "Room" (B, C): not used',
        'Row 1, "Jury 2027", is not',
    ):
        assert line in result.err


def test_flags_are_edits_of_the_mapping_and_are_written_with_it(run, write, mapping, tmp_path):
    scores, written = write("s.csv", SCORES), tmp_path / "written.json"
    flags = ["--mapping", mapping(TABLE), "--cell=s.csv::C2=1", "--column=notiz=confidential"]
    assert run("check", scores, "--for", "rank", *flags, "--write-mapping", written).status == 0
    (table,) = json.loads(written.read_text(encoding="utf-8"))["tables"]
    assert table["columns"]["D"] == {"role": "confidential", "header": "Notiz"}
    assert averages(run("rank", scores, "--mapping", written, "--json")) == {"Moos": 1.5, "Farn": 5}


def test_a_column_that_has_moved_is_found_by_its_header(run, write, mapping):
    moved = "\n".join(f"x,{line}" for line in SCORES.splitlines())
    result = run("rank", write("s.csv", moved), "--mapping", mapping(TABLE), "--json")
    assert averages(result) == {"Moos": 3, "Farn": 5}


def test_a_header_that_is_gone_is_asked_about(run, write, mapping):
    result = run("rank", write("s.csv", SCORES.replace("Punkte", "Alter")), "--mapping", mapping(TABLE))
    assert result.status == 2
    assert 'Question: s.csv: The mapping has "Punkte" for the grade' in result.err


def test_a_left_out_row_that_has_moved_is_asked_about(run, write, mapping, tmp_path):
    written = tmp_path / "written.json"
    run(
        "check",
        write("s.csv", SCORES),
        "--for",
        "rank",
        "--mapping",
        mapping(TABLE),
        "--write-mapping",
        written,
    )
    header, *rows = SCORES.splitlines()
    scores = write("s.csv", "\n".join([header, *reversed(rows)]))
    result = run("rank", scores, "--mapping", written)
    assert result.status == 2
    assert "That is now row 2" in result.err
    again = run("rank", scores, "--mapping", written, "--skip-row=s.csv=2", "--json")
    assert averages(again) == {"Moos": 3, "Farn": 5}


def test_two_tables_on_one_sheet(run, write, mapping):
    both = write("both.csv", "Nr,Titel\n1,Moos\n2,Farn\nWer,Anzahl\nAnn,2\nBo,1\n")
    papers = {"kind": "papers", "last_row": 3, "columns": {"A": {"role": "paper"}, "B": {"role": "title"}}}
    people = {
        "kind": "reviewers",
        "header_rows": [4],
        "columns": {"A": {"role": "name"}, "B": {"role": "max_load"}},
    }
    tables = ({"name": "both.csv", **each} for each in (papers, people))
    read = run("check", both, "--mapping", mapping(*tables), "--json").json
    assert [each["title"] for each in read["papers"]] == ["Moos", "Farn"]
    assert [(each["name"], each["max_load"]) for each in read["reviewers"]] == [("Ann", 2), ("Bo", 1)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"header_rows": [1, 9]}, "below the end of the table"),
        ({"columns": COLUMNS | {"H": {"role": "conflict"}}}, "column H for the conflict"),
    ],
)
def test_a_mapping_that_does_not_fit_its_file_is_asked_about(run, write, mapping, change, message):
    result = run("rank", write("s.csv", SCORES), "--mapping", mapping(TABLE | change))
    assert (result.status, message in result.err) == (2, True)


def test_joining_rows_keeps_each_reviewers_review(run, write, mapping):
    result = run("rank", write("s.csv", SCORES), "--mapping", mapping(TABLE | {"join_rows": True}), "--json")
    assert averages(result) == {"Moos": 3, "Farn": 5}


def test_authors_in_groups_are_all_the_papers(run, write, mapping):
    columns = {
        "A": {"role": "paper"},
        "B": {"role": "authors", "group": 1},
        "C": {"role": "authors", "group": 2},
    }
    files = write("p.csv", "n,a,b\n1,Al Ash,Bea Birch\n"), write("reviewers.csv", "name\nBea Birch\nCy Dor\n")
    read = run(
        "check",
        *files,
        "--mapping",
        mapping({"name": "p.csv", "kind": "papers", "columns": columns}),
        "--json",
    )
    assert [each["reviewer"] for each in read.json["conflicts"]] == ["Bea Birch"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "grades"}, '"kind" must be one of'),
        ({"header_row": 1}, 'no key "header_row"'),
        ({"header_rows": [0]}, "counted from 1"),
        ({"columns": {"A": {"role": "abstract"}}}, 'column A can\'t be "abstract"'),
        ({"columns": {"1": {"role": "paper"}}}, "not a column's letter"),
        ({"columns": {"C": {"role": "grade", "scale": [3, 3]}}}, "both start and end"),
        ({"name": "other.csv"}, "other.csv"),
    ],
)
def test_a_bad_mapping_is_refused_with_its_cause(run, write, mapping, change, message):
    result = run("rank", write("s.csv", SCORES), "--mapping", mapping(TABLE | change))
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    "change", [{"header_rows": [99]}, {"left_out_rows": [99]}, {"last_row": 1}, {"load_row": 99}]
)
def test_rows_that_the_file_lacks_cause_no_crash(run, write, mapping, change):
    assert run(
        "check", write("s.csv", SCORES), "--for", "rank", "--mapping", mapping(TABLE | change)
    ).status in (0, 2)
