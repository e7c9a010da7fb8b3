"""Naming the chairs, and saying who is to be in charge of a paper."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from peerdesk.model.chairs import FIRST, Chair, Chairs
from peerdesk.model.errors import InputError
from peerdesk.model.people import person_key
from peerdesk.model.round import RoundSettings
from peerdesk.model.verdicts import with_verdict
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.chairs.conflicts import next_chair
from peerdesk.workflow.data.editing import with_nobody_withdrawn
from peerdesk.workflow.project import Project


def name_chairs(project: Project, people: Sequence[Chair]) -> Project:
    """The first is the chair who does this. The others keep their places in the list."""
    chairs, names = project.chairs, [person_key(each.name) for each in people]
    if chairs.own != FIRST:
        raise InputError(f"Only {chairs.people[FIRST].name} can name the chairs.")
    if not all(names) or len(set(names)) < len(names):
        raise InputError("Give each chair a name of their own, and leave no empty line between two chairs.")
    if (chairs.charges or chairs.serial) and len(people) < len(chairs.people):
        raise InputError("A chair who may have a copy must stay in the list.")
    chairs = replace(
        chairs,
        people=tuple(people),
        handing_to={paper: each for paper, each in chairs.handing_to.items() if each < len(people)},
        verdicts={key: each for key, each in chairs.verdicts.items() if key[1] < len(people)},
        secret=chairs.secret or secrets.token_hex(16),
    )
    settings = project.round.settings
    if people and settings.chair == RoundSettings().chair:
        settings = replace(
            settings, chair=people[FIRST].name, chair_email=settings.chair_email or people[FIRST].email
        )
    return replace(project, chairs=chairs, round=replace(project.round, settings=settings))


def put_in_charge(project: Project, papers: Sequence[str], chair: int) -> Project:
    """It takes effect with that chair's next copy."""
    chairs, workshop = project.chairs, project.workshop
    _require_own(project, papers)
    conflicted = [paper for paper in papers if chair in workshop.chair_conflicts.get(paper, ())]
    if conflicted and chair != chairs.own:
        raise InputError(
            f"{chairs.people[chair].name} has a conflict with {workshop.papers_phrase(conflicted)}."
        )
    handing_to = {**chairs.handing_to, **dict.fromkeys(papers, chair)}
    return replace(project, chairs=replace(chairs, handing_to=handing_to))


def rule_on_chair(project: Project, papers: Sequence[str], chair: int, has_a_conflict: bool) -> Project:
    """Of another chair's paper, one can only speak for oneself."""
    if chair != project.chairs.own:
        _require_own(project, papers)
    verdicts = with_verdict(project.chairs.verdicts, ((paper, chair) for paper in papers), has_a_conflict)
    return replace(project, chairs=replace(project.chairs, verdicts=verdicts))


def _require_own(project: Project, papers: Iterable[str]) -> None:
    for paper in filter(project.chairs.is_anothers, papers):
        raise InputError(
            f"{project.chairs.who_has(paper)} is in charge of {project.workshop.paper_phrase(paper)}, so "
            "only they can change that."
        )


def leaving_for(project: Project, chair: int) -> list[str]:
    """The papers that this chair's next copy hands over."""
    # A withdrawn paper still has its reviews.
    chairs, workshop = project.chairs, with_nobody_withdrawn(project).workshop
    conflicts = workshop.chair_conflicts
    own = (paper for paper in workshop.paper_positions if not chairs.is_anothers(paper))
    return [
        paper for paper in own if next_chair(chairs, paper, conflicts.get(paper, {})) == chair != chairs.own
    ]


def kept_despite_a_conflict(project: Project) -> list[str]:
    """By whichever chair is in charge."""
    chairs, conflicts = project.chairs, project.workshop.chair_conflicts
    return [paper for paper, who in conflicts.items() if next_chair(chairs, paper, who) in who]


def chairs_summary(project: Project) -> str:
    chairs = project.chairs
    if not chairs.people:
        return (
            "Name the chairs, so that none of them learns who reviews their own paper, and to share the work."
        )
    own, others = chairs.people[chairs.own].name, listed(chairs.people[each].name for each in chairs.others)
    if not others:
        return f"This is the project of {own}, who has no co-chair."
    return f"This is the project of {own}, who shares the work with {others}."


def conflicts_in_words(project: Project, paper: str) -> str:
    found = project.workshop.chair_conflicts.get(paper, {})
    return "; ".join(
        f"{project.chairs.people[chair].name}: {why.removeprefix('found: ')}"
        for chair, why in sorted(found.items())
    )


def as_if_alone(project: Project) -> Project:
    """For a draw that is never stored. The papers of the chair's own conflicts still get no reviewer."""
    chairs, workshop = project.chairs, project.workshop
    if not (chairs.own != FIRST or chairs.charges):
        return project
    own = (paper for paper in workshop.elsewhere if chairs.own in workshop.chair_conflicts.get(paper, ()))
    return replace(project, chairs=Chairs(sealed=chairs.sealed.union(own)))


def charge_in_words(project: Project, paper: str) -> str:
    chairs = project.chairs
    chair = next_chair(chairs, paper, project.workshop.chair_conflicts.get(paper, {}))
    if chairs.is_anothers(paper):
        return chairs.who_has(paper)
    if paper in chairs.sealed:
        return "you, once you take in the copy that has it"
    return "you" if chair == chairs.own else f"{chairs.people[chair].name}, with their next copy"


def what_is_due(project: Project) -> str:
    """A sentence on the copies that the chair should save or take in. Empty if there is none."""
    chairs, workshop = project.chairs, project.workshop
    if missing := sorted(
        chairs.awaited.union(paper for paper in chairs.sealed if not chairs.is_anothers(paper))
    ):
        return f"An earlier copy handed you {workshop.papers_phrase(missing)}. Take in that copy."
    # Before the draw, a copy would have no panels yet.
    if not (project.draw or project.standings or chairs.own != FIRST):
        return ""
    leaving = {
        chairs.people[each].name: papers for each in chairs.others if (papers := leaving_for(project, each))
    }
    parts = (
        f"for {name}, which hands over {counted(len(papers), 'paper')}" for name, papers in leaving.items()
    )
    return f"Save a copy {listed(parts)}." if leaving else ""


def advice_before_the_draw(project: Project) -> str:
    chairs, workshop = project.chairs, project.workshop
    if not chairs.people:
        return (
            "Has a chair submitted a paper? Name the chairs before you draw. PeerDesk then keeps that "
            "paper's reviewers out of their sight."
        )
    if kept := kept_despite_a_conflict(project):
        way = "" if chairs.are_several else " Name a co-chair, and you can hand that over."
        return (
            f"You have a conflict with {workshop.papers_phrase(kept)}, and you will see who reviews it.{way}"
        )
    if own := [paper for paper, who in workshop.chair_conflicts.items() if chairs.own in who]:
        return (
            f"You have a conflict with {workshop.papers_phrase(own)}, so the draw leaves that out. "
            "Afterwards, save a copy for your co-chair, who draws those reviewers."
        )
    return ""
