"""The order of the waiting list, and who gets the place of a withdrawn paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from peerdesk.model.errors import InputError
from peerdesk.model.round import ALL
from peerdesk.model.wording import as_sentence, quoted
from peerdesk.workflow.decisions.deciding import decide, decided, decision_on
from peerdesk.workflow.decisions.places import places_used, running_counts, too_many
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import Ranking


@dataclass(frozen=True)
class Offer:
    withdrawn: str
    paper: str
    labels: Sequence[str]
    """The decisions that it could get, with the withdrawn paper's first."""
    words: str


def waiting_list(project: Project, ranking: Ranking) -> list[str]:
    """In the chair's order. Papers that joined it later follow by rank."""
    labels = project.round.settings.waiting_labels
    waiting = {paper: each.label for paper, each in decided(project).items() if each.label in labels}
    by_rank = [paper for paper in (*(row.paper for row in ranking.rows), *waiting) if paper in waiting]
    by_rank.sort(key=lambda paper: labels.index(waiting[paper]))
    return [paper for paper in dict.fromkeys((*project.round.waiting_order, *by_rank)) if paper in waiting]


def move_on_the_list(project: Project, waiting: Sequence[str], paper: str, typed: str) -> Project:
    if paper not in waiting:
        raise InputError(as_sentence(f"{project.workshop.paper_phrase(paper)} is not on the waiting list"))
    if not (typed.strip().isdecimal() and 1 <= int(typed) <= len(waiting)):
        raise InputError(f"{quoted(typed)} is no place on the waiting list. Type 1 to {len(waiting)}.")
    order = [each for each in waiting if each != paper]
    order.insert(int(typed) - 1, paper)
    return replace(project, round=replace(project.round, waiting_order=tuple(order)))


def free_places(project: Project) -> list[str]:
    """The accepted papers that were withdrawn, while others wait and the chair has not dealt with it."""
    state, places = project.round, project.ranking_settings.places
    is_full = places is not None and places_used(project)[ALL, ALL] >= places
    if is_full or not any(each.label in state.settings.waiting_labels for each in decided(project).values()):
        return []
    withdrawn = (paper for paper in project.workshop.withdrawn if paper not in state.settled_withdrawals)
    return [paper for paper in withdrawn if state.accepts(decision_on(project, paper))]


def next_offer(project: Project, ranking: Ranking) -> Offer | None:
    workshop, state = project.workshop, project.round
    if not (free := free_places(project)):
        return None
    gone, label, waiting = (
        workshop.paper(free[0]),
        decision_on(project, free[0]).label,
        waiting_list(project, ranking),
    )
    # A track with a limit of its own keeps its place, if one of its papers is waiting.
    track = next((each for _, each in state.places if each and each.casefold() == gone.track.casefold()), ALL)
    in_the_track = [paper for paper in waiting if track and workshop.tracks[paper] == track]
    paper, where = (in_the_track[0], f" in {track}") if in_the_track else (waiting[0], "")
    words = (
        f"You had accepted {gone.phrase} as {quoted(label)}, and it is withdrawn. The next on the waiting "
        f"list{where} is {workshop.paper_phrase(paper)}."
    )
    words += " " + too_many(
        running_counts(decide(project, [paper], label), ranking.places), "That would give"
    )
    return Offer(gone.id, paper, list(dict.fromkeys((label, *state.settings.accept_labels))), words.strip())


def answer_offer(project: Project, offer: Offer, label: str) -> Project:
    """An empty label leaves the place free."""
    if label:
        project = decide(project, [offer.paper], label)
    settled = project.round.settled_withdrawals | {offer.withdrawn}
    return replace(project, round=replace(project.round, settled_withdrawals=settled))
