"""A paragraph that says how reviewers are assigned and what that guarantees, to copy into a message."""

from peerdesk.model.wording import counted, percent
from peerdesk.workflow.assignment.words import cap_of, load_sentence, protects_little
from peerdesk.workflow.project import Outcome, Project, SeatOrigin

_SOURCES = {
    "plra": "the method of Jecmen et al. (NeurIPS 2020)",
    "pm": "Perturbed Maximization (Xu et al., NeurIPS 2023)",
}
_LIMIT = "This makes collusion less reliable, but does not detect it."


def for_a_co_chair(project: Project) -> str:
    """About the draw if there is one, since the settings may have moved on."""
    outcome = project.draw.outcome if project.draw else project.outcome
    assert outcome is not None
    plan, workshop, verb = outcome.plan, outcome.workshop, "were" if project.draw else "will be"
    share = percent(plan.metrics.relative_quality)
    # Papers may have been withdrawn or added since, and then the draw's own count would be a second one.
    is_the_same = len(workshop.papers) == len(project.workshop.papers)
    papers = counted(len(workshop.papers), "paper") if is_the_same else "papers"
    if outcome.method == "best":
        sentences = [
            f"The reviewers of our {papers} {verb} chosen for the best possible fit, without randomness.",
            "Somebody who knows the bids could predict the result.",
        ]
    else:
        sentences = [
            f"The reviewers of our {papers} {verb} drawn at random with PeerDesk,",
            f"by {_SOURCES[outcome.method]}.",
            f"On average, such a draw keeps {share} of the best possible fit between papers and reviewers.",
            _guarantee(outcome, is_fixed=outcome.settings.randomness.q is not None),
            "Such a high limit gives little protection against collusion."
            if protects_little(outcome) and cap_of(outcome) < 1
            else "",
        ]
    loads = load_sentence(outcome)
    sentences.append(
        f"The rule for the draw was this: {loads[0].lower()}{loads[1:]}" if project.draw else loads
    )
    if workshop.conflicts:
        closed = counted(int((plan.instance.conflicts & workshop.conflict_mask).sum()), "conflict")
        sentences.append(
            f"It ruled out the {closed} of interest that we knew of then."
            if project.draw
            else f"The assignment rules out {closed} of interest that we know of."
        )
    else:
        sentences.append("It takes no conflict of interest into account, since none was recorded.")
    return " ".join(filter(None, (*sentences, *_exceptions(project, outcome))))


def for_a_call_for_papers(project: Project) -> str:
    assert project.outcome is not None
    outcome = project.outcome
    conflicts = "Nobody will review a paper with which we know them to have a conflict of interest."
    if outcome.method == "best":
        return f"Each paper will go to the reviewers who fit it best. {conflicts}"
    how = f"Reviewers will be drawn at random by {_SOURCES[outcome.method]}."
    by_hand = "The chairs may assign some reviewers by hand, outside the draw."
    return " ".join(
        (how, "A better fit gives a higher chance.", _guarantee(outcome, is_fixed=True), conflicts, by_hand)
    )


def _guarantee(outcome: Outcome, *, is_fixed: bool) -> str:
    """A tuned Q follows the bids, so only a fixed one holds whatever they are."""
    who = "Whatever they bid, no" if is_fixed else "No"
    if (cap := cap_of(outcome)) >= 1:
        return "The chances have no upper limit, so some pairings may be certain."
    return f"{who} reviewer has a chance above {percent(cap)} of drawing any one paper. {_LIMIT}"


def _exceptions(project: Project, outcome: Outcome) -> list[str]:
    by_hand = int(outcome.plan.instance.kept.sum())
    if project.draw:
        by_hand = sum(
            origin not in (SeatOrigin.DRAWN, SeatOrigin.ON_TOP) for origin in project.seats_in_force.values()
        )
    sentences = []
    if by_hand and outcome.method != "best":
        sentences.append(
            f"This limit does not cover {counted(by_hand, 'pairing')} that we pinned, chose or added later."
        )
    if len(project.draws) > 1:
        sentences.append(f"We drew {len(project.draws)} times, and the limit applies only to a single draw.")
    elif project.draw and outcome.method != "best":
        sentences.append(f'We drew once, with the seed "{project.draw.seed}".')
    return sentences
