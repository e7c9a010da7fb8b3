import pytest

from tests.support import csv_rows, workshop_of

PEOPLE = 'reviewer,email\n1,"a&""@a.org"\n2,b@b.org\n'
BIDS = "paper,reviewer,bid\n12,1,yes\n13,2,yes\n"
BEST = ("--per-paper", 1, "--method", "best")


@pytest.mark.parametrize(
    ("platform", "name", "start"),
    [
        (
            "hotcrp",
            "up.csv",
            'paper,action,email\n12,clearprimaryreview,any\n12,primary,"a&""@a.org"\n13,clearprimaryreview,any\n',
        ),
        ("easychair", "assignment.csv", "1,12\n2,13\n"),
        (
            "cmt",
            "up.xml",
            '<assignments>\n  <submission submissionId="12">\n    <user email="a&amp;&quot;@a.org" />',
        ),
        ("openreview", "up.json", '{\n  "12": [\n    {\n      "aggregate_score": 1.0,\n      "user": "1"'),
    ],
)
def test_uploads_keep_the_ids_and_load_back_in(run, write, tmp_path, platform, name, start):
    files = write("people.csv", PEOPLE), write("bids.csv", BIDS)
    assert run("assign", *files, *BEST, "--format", platform, "--out", tmp_path / name).status == 0
    assert (tmp_path / name).read_text().startswith(start)
    assert workshop_of(*files, tmp_path / name).kept == {(0, 0), (1, 1)}


def test_an_upload_without_emails_is_refused(run, write, tmp_path):
    result = run("assign", write("bids.csv", BIDS), *BEST, "--format", "hotcrp", "--out", tmp_path / "up.csv")
    assert result.status == 2
    assert "there is none for 1 and 2" in result.err


@pytest.mark.parametrize("paper", ["2024-3", "P1", "007", "1-5", "all"])
def test_hotcrp_gets_no_id_that_it_would_run_as_a_search(run, write, tmp_path, paper):
    files = write("people.csv", PEOPLE), write("bids.csv", BIDS.replace("13", paper))
    result = run("assign", *files, *BEST, "--format", "hotcrp", "--out", tmp_path / "up.csv")
    assert (result.status, (tmp_path / "up.csv").exists()) == (2, False)
    assert f'not numbers: "{paper}"' in result.err


def test_hotcrps_file_of_leads_leaves_its_panels_alone(run, write, tmp_path):
    files = write("people.csv", PEOPLE), write("bids.csv", BIDS)
    outputs = "--out", tmp_path / "up.csv", "--leads-out", tmp_path / "leads.csv"
    assert run("assign", *files, *BEST, "--leads", "panel", "--format", "hotcrp", *outputs).status == 0
    rows = csv_rows(tmp_path / "leads.csv")
    assert [(row["paper"], row["action"]) for row in rows] == [("12", "lead"), ("13", "lead")]


def test_flags_make_the_previews_choices(run, write):
    odd = write("odd.csv", "Beitrag,Wer,Lust\nA,X,1\nA,Y,3\nB,X,3\nB,Y,1\n")
    bare = write("bare.csv", "Y,B\n")
    assert run("assign", odd, bare).status == 2
    flags = [
        "--column",
        "Beitrag=paper",
        "--column",
        "Wer=reviewer",
        "--column",
        "Lust=bid",
        "--bid",
        "1=yes",
        "--bid",
        "3=no",
    ]
    flags += [
        "--read-as",
        "bare.csv=conflicts",
        "--header-row",
        "bare.csv=0",
        "--column",
        "bare.csv::A=reviewer",
        "--column",
        "bare.csv::B=paper",
    ]
    assert run("assign", odd, bare, *flags, *BEST, "--json").json["assignment"] == {"A": ["X"], "B": ["X"]}
    assert (
        'no file or sheet named "typo.csv"'
        in run("assign", odd, bare, *flags, "--read-as", "typo.csv=bids").err
    )
