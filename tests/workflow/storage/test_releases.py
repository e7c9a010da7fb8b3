"""What every release wrote must still open, and give the same panels, reviews and averages."""

import json

import pytest

from peerdesk.__main__ import main
from peerdesk.model.wording import counted
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import FORMAT_1, FORMAT_2
from tests.workflow.reviews.returning import take

pytestmark = pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)


def same_but_for_rounding(printed, expected):
    """Another machine's linear algebra may differ in the last digits."""
    if isinstance(expected, dict):
        return all(same_but_for_rounding(printed[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(printed) == len(expected) and all(map(same_but_for_rounding, printed, expected))
    return printed == (pytest.approx(expected, rel=1e-9) if isinstance(expected, float) else expected)


@pytest.fixture(params=["as released", "saved again"])
def printed_now_and_then(request, folder, tmp_path, capsys):
    path = folder / "round.peerdesk"
    if request.param == "saved again":
        save_project(open_project(path), path := tmp_path / "again.peerdesk")

    def run(command):
        assert main([command, str(path), "--json"]) == 0
        return json.loads(capsys.readouterr().out), json.loads((folder / f"{command}.json").read_bytes())

    return run


def test_assign_prints_what_the_release_printed(printed_now_and_then):
    assert same_but_for_rounding(*printed_now_and_then("assign"))


def test_rank_prints_the_averages_that_the_release_printed(printed_now_and_then):
    """Calibrated scores may change with the method."""

    def averages(printed):
        rows = printed["ranking"]
        return {row["paper"]: [row["average"], row["average_rank"], row["reviews"]] for row in rows}

    now, then = printed_now_and_then("rank")
    assert (now["method"], len(now["ranking"])) == (then["method"], len(then["ranking"]))
    assert same_but_for_rounding(averages(now), averages(then))


def test_the_late_packet_is_collected(folder):
    project = open_project(folder / "round.peerdesk")
    collected, outcome = take(project, folder / "late-packet.xlsx")
    new = [review for review in collected.reviews if review not in project.reviews]
    assert outcome.startswith(f"{counted(len(new), 'new review')} from")
    assert len(new) >= {FORMAT_1: 4, FORMAT_2: 1}[folder]
    assert all(review.grade and review.comments for review in new)
    assert all(review.criteria for review in new) or not project.round.settings.criteria


def test_the_receipt_verifies(folder):
    assert main(["verify", str(folder / "receipt.json")]) == 0
