import json
import re
import shlex

import pytest

from peerdesk.workflow.storage.saving import open_project
from tests.support import DEMO, ROOT
from tests.workflow.storage.test_saving import SAMPLE


def pairs(result):
    return {(paper, reviewer) for paper, panel in result.json["assignment"].items() for reviewer in panel}


def test_a_project_gives_its_own_panels_settings_and_reviews(run):
    result = run("assign", SAMPLE, "--json")
    assert (pairs(result), result.json["q"]) == (set(open_project(SAMPLE).seats), 0.7)
    assert run("assign", SAMPLE, "--q", 0.5, "--json").json["q"] == 0.5
    assert len(run("rank", SAMPLE, "--json").json["ranking"]) == 40


def test_an_assignment_table_is_kept_but_for_what_cannot_stand(run, write, tmp_path):
    before = pairs(run("assign", *DEMO, "--q", 0.8, "--json", "--out", tmp_path / "a.csv"))
    lost = min(before)
    result = run(
        "assign",
        *DEMO,
        tmp_path / "a.csv",
        write("new conflicts.csv", "paper,reviewer\n" + ",".join(lost)),
        "--json",
    )
    assert before - pairs(result) == {lost}
    assert len(pairs(result)) == 120
    assert "These pinned pairs are not kept" in result.err


@pytest.mark.parametrize(
    "flags", [("--q", 0.6), ("--q", 0.6, "--senior", 1, "--distinct-affiliations"), ("--method", "best")]
)
def test_a_receipt_verifies_until_anything_in_it_changes(run, tmp_path, flags):
    path = tmp_path / "r.json"
    drawn = run("assign", *DEMO, *flags, "--seed", "lottery", "--receipt", path, "--json").json
    verified, receipt = run("verify", path), json.loads(path.read_text())
    assert (verified.status, receipt["assignment"]) == (0, drawn["assignment"])
    assert drawn["fingerprint"] in verified.out
    changes = {
        "seed": "other",
        "papers": receipt["papers"][::-1],
        "masses": [[0, 0, 1], *receipt["masses"][1:]],
        "assignment": {**receipt["assignment"], "P1": ["R1"]},
        "fingerprint": "0",
        "nests": None,
        "extra": 1,
    }
    for key, value in changes.items():
        path.write_text(json.dumps({**receipt, key: value}))
        assert run("verify", path).status == 1, key
    assert run("verify", tmp_path / "missing.json").status == 2


def test_a_later_download_prints_its_changes_and_stops_where_it_must_ask(run):
    folder = ROOT / "tests" / "workflow" / "data" / "updates" / "renumbered-after-a-deletion"
    files = folder / "round.peerdesk", folder / "papers.csv"
    asking = run("assign", *files)
    assert (asking.status, "The numbers have changed" in asking.err) == (2, True)
    answered = run("check", *files, *shlex.split(re.search(r"Proposed: (.*)   \(", asking.err)[1]))
    assert answered.status == 0
    assert "Gone: Paper 3: Cacti and drought. It is withdrawn. Your decision" in answered.err
