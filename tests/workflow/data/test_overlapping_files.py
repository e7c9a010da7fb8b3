"""A file counts once, as it now is, whether it is opened by itself or with its folder."""

from itertools import product

import pytest

from peerdesk.files.choices import MappingEdit
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Bid
from peerdesk.workflow.data.importing import answer, open_files, reload_files
from peerdesk.workflow.project import Project

BIDS = "round/late/bids.csv"
ONE_BID = "paper,reviewer,bid\nP1,R1,yes\n"
WAYS_TO_THE_BIDS = ["round", "round/late", BIDS]


@pytest.fixture
def opened(write, tmp_path):
    write("round/papers.csv", "id,title\nP1,A\nP2,B\n")
    write("round/reviewers.csv", "id,name\nR1,Ann\nR2,Bo\n")
    write(BIDS, ONE_BID + "P2,R2,yes\n")

    def open_named(*names, project=None, numbers_are=None):
        return open_files(project or Project(), [tmp_path / name for name in names], Monitor(), numbers_are)

    return open_named


def kinds(project):
    return sorted(table.kind for table in project.reading.tables)


@pytest.mark.parametrize(("first", "then"), list(product(WAYS_TO_THE_BIDS, repeat=2)))
def test_a_withdrawn_bid_is_gone_however_its_file_is_opened_again(opened, write, first, then):
    project = opened("round/papers.csv", "round/reviewers.csv", first)
    assert project.workshop.bids.astype(bool).sum() == 2
    write(BIDS, ONE_BID)
    project = opened(then, project=project)
    for each in (project, reload_files(project, Monitor())):
        assert kinds(each) == ["bids", "papers", "reviewers"]
        assert each.workshop.bids.astype(bool).tolist() == [[True, False], [False, False]]


@pytest.mark.parametrize(("first", "then"), [("round", BIDS), (BIDS, "round")])
def test_the_chairs_choices_for_the_file_stay(opened, first, then):
    project = opened("round/papers.csv", "round/reviewers.csv", first)
    (name,) = (table.sheet.file for table in project.reading.tables if table.kind == "bids")
    choices = project.choices.plus(name, MappingEdit(values={("bid", "yes"): "conflict"}))
    project = opened(then, project=answer(project, choices, Monitor()))
    assert project.workshop.bids[0, 0] == Bid.CONFLICT


def test_one_file_by_two_spellings_counts_once(opened):
    project = opened("round/papers.csv", "round/late/../papers.csv", "round/reviewers.csv")
    assert kinds(project) == ["papers", "reviewers"]


def test_a_file_that_its_folder_passes_over_is_read_or_named(opened, write):
    project = opened("round")
    write("round/.conflicts.csv", "paper,reviewer,reason\nP1,R2,Colleagues\n")
    assert "conflicts" in kinds(opened("round/.conflicts.csv", project=project))
    write("round/paper.pdf", b"%PDF-1.7\n\0\0\0\x01\x02")
    assert "paper.pdf" in " ".join(map(str, opened("round/paper.pdf", project=project).reading.notes))


def test_what_the_numbers_are_is_said_of_the_chosen_file_alone(opened, write):
    project = opened("round")
    write("round/late/numbers.csv", "paper,reviewer,score\nP1,R1,4\nP2,R2,2\n")
    project = opened("round/late/numbers.csv", project=project, numbers_are="reviews")
    assert "reviews" in kinds(project)
    assert list(project.choices.by_name) == ["late/numbers.csv"]


def test_a_link_to_itself_is_refused_by_name(opened, tmp_path):
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    with pytest.raises(InputError, match=r"loop\.csv"):
        opened("loop.csv")
