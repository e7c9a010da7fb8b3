import re
import shlex

import pytest

PAPERS = "paper,title\n1,Moss\n2,Ferns\n"
PEOPLE = "reviewer,name,max_load\nR1,Ann Lee,up to 4\nR2,Bo Ek,\n"


@pytest.fixture
def lists(write):
    return write("papers.csv", PAPERS), write("reviewers.csv", PEOPLE)


def test_check_says_what_was_read(run, lists, write):
    result = run("check", *lists, write("conflicts.csv", "paper,reviewer\n2,ann lee\n"), "--json")
    assert (result.status, result.json["questions"]) == (0, [])
    assert result.json["tables"][0] == {
        "name": "papers.csv",
        "kind": "papers",
        "columns": {"paper": "paper", "title": "title"},
    }
    assert [each["max_load"] for each in result.json["reviewers"]] == [4, None]
    assert [(each["paper"], each["reviewer"]) for each in result.json["conflicts"]] == [("2", "R1")]


def test_check_says_what_is_missing(run, lists):
    result = run("check", *lists, "--for", "rank", "--json")
    assert (result.status, [each["kind"] for each in result.json["questions"]]) == (2, ["missing"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bids.csv", "paper,reviewer,bid\n1,R1,yse\n2,R2,-1\n"),
        ("bids.csv", "paper,reviewer,bid\n1,Anne Lee,yes\n"),
        ("bids.csv", "paper,reviewer,bid\n3,R1,yes\n"),
        ("bids.csv", "paper,reviewer,bid\n1,R1,yes\n1,R1,no\n"),
        ("pairs.csv", "paper,reviewer\n1,R1\n"),
        ("pairs.csv", "1,R1\n2,R2\n"),
        ("reviews.csv", "paper,reviewer,grade\n1,R1,3 or 4\n2,R2,4\n1,R2,2\n"),
    ],
)
def test_the_proposed_flags_answer_a_question(run, lists, write, name, text):
    files = *lists, write(name, text)
    asked = run("check", *files)
    flags = [flag for line in re.findall(r"Proposed: (.*)   \(", asked.err) for flag in shlex.split(line)]
    assert (asked.status, run("check", *files, *flags).status) == (2, 0)


@pytest.mark.parametrize("command", ["assign", "rank"])
def test_other_commands_stop_for_a_question(run, lists, write, command):
    result = run(command, *lists, write("reviews.csv", "paper,reviewer,grade\n1,Anne Lee,3\n"))
    assert (result.status, "--reviewer=anne lee=R1" in result.err) == (2, True)


def test_an_encoding_can_be_named(run, write):
    path = write("bids.csv", "paper,reviewer,bid\n7,Zoë,yes\n".encode("mac_roman"))
    assert run("check", path, "--encoding", "mac-roman", "--json").json["reviewers"][0]["id"] == "Zoë"
    assert 'no encoding "rot"' in run("check", path, "--encoding", "rot").err
