"""The round in plain words, for a steering committee."""

from collections import Counter

from peerdesk.model.round import ALL
from peerdesk.model.wording import counted, listed, percent
from peerdesk.workflow.chairs.naming import kept_despite_a_conflict
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.places import places_used, tracks_of
from peerdesk.workflow.project import Project, SeatOrigin
from peerdesk.workflow.ranking.ranked import AVERAGE, POOLED, Cause, Ranking
from peerdesk.workflow.ranking.words import grade_in_words, top_in_words

_CALIBRATIONS = {
    AVERAGE: "The papers were ranked by their average grade, without calibration.",
    POOLED: "Some reviewers grade more harshly than others, so the grades were calibrated: each reviewer's "
    "leniency was estimated from the papers that they shared with others, and allowed for.",
}
_BY_PREDICTIONS = (
    "Reviewers also said how much support they expected from the others, and a paper that got more support "
    "than expected moved up."
)


def outcome_in_words(project: Project) -> str:
    papers, decisions = len(project.workshop.papers), decided(project)
    accepted, labels = places_used(project)[ALL, ALL], project.round.settings.labels
    sentences = [
        f"The workshop considered {counted(papers, 'submission')} and accepted {accepted:,}, an acceptance "
        f"rate of {accepted / papers:.0%}."
    ]
    if withdrawn := len(project.workshop.withdrawn):
        sentences.append(f"This does not count {counted(withdrawn, 'withdrawn submission')}.")
    counts = Counter(each.label for each in decisions.values())
    if len(labels) > 2 and counts:
        parts = (f"{label} for {counts[label]:,}" for label in labels if counts[label])
        sentences.append(f"The decisions were {listed(parts, 99)}.")
    if undecided := papers - len(decisions):
        sentences.append(f"Still undecided: {counted(undecided, 'submission')}.")
    if reviews := [each for each in project.reviews if each.overall_grade]:
        people = len({each.reviewer for each in reviews} - {""})
        by = f" by {counted(people, 'reviewer')}" if people else ""
        each_paper = f"{len(reviews) / papers:.1f} for each submission"
        sentences.append(f"There were {counted(len(reviews), 'review')}{by}, or {each_paper}.")
    return " ".join(sentences)


def track_rows(project: Project) -> list[tuple[str, ...]]:
    """With their header. Empty without tracks."""
    sizes, used = Counter(project.workshop.tracks.values()), places_used(project)
    counts = {track: (sizes[track], used[ALL, track]) for track in tracks_of(project)}
    if counts and sizes[""]:
        counts["No track"] = sizes[""], used[ALL, ALL] - sum(accepted for _, accepted in counts.values())
    rows = [
        (track, str(size), str(accepted), f"{accepted / size:.0%}")
        for track, (size, accepted) in counts.items()
    ]
    return [("Track", "Submissions", "Accepted", "Rate"), *rows] if rows else []


def assignment_in_words(project: Project) -> str:
    if project.draw is None:
        return "The reviewers were not assigned with PeerDesk."
    outcome = project.draw.outcome
    if outcome.method == "best":
        sentences = ["Each paper was given to the reviewers who fitted it best, within their loads."]
    else:
        plan = outcome.plan
        highest = plan.marginals.max(where=~plan.instance.kept, initial=0)
        sentences = [
            "Reviewers were drawn at random, which makes it harder to count on getting a particular paper. "
            "Those who fitted a paper better had a higher chance.",
            f"No pairing had a chance above {percent(highest)}, and the chances kept "
            f"{percent(plan.metrics.relative_quality)} of the best possible fit.",
        ]
    sentences.append(
        f"The draw ruled out {counted(len(outcome.workshop.conflicts), 'conflict')} of interest."
    )
    if len(project.draws) > 1:
        sentences.append(f"The assignment was drawn {len(project.draws)} times.")
    seats = project.seats_in_force
    if changed := sum(origin not in (SeatOrigin.DRAWN, SeatOrigin.ON_TOP) for origin in seats.values()):
        sentences.append(f"The chairs fixed or changed {changed:,} of its {counted(len(seats), 'pairing')}.")
    return " ".join(sentences)


def chairs_in_words(project: Project) -> str:
    """Without the papers, since the report names no rejected one."""
    if not project.chairs.people:
        return "The chairs were not named, so PeerDesk did not check their own conflicts."
    conflicts, kept = len(project.workshop.chair_conflicts), len(kept_despite_a_conflict(project))
    if not conflicts:
        return "PeerDesk found no conflict between a chair and a submission."
    sentences = [f"A chair had a conflict with {counted(conflicts, 'submission')}."]
    if conflicts > kept:
        sentences.append(f"Another chair was in charge of {conflicts - kept:,} of these.")
    if kept:
        sentences.append(
            f"For {kept:,} of these, that chair stayed in charge, and could see the reviewers and the "
            "reviews."
        )
    return " ".join(sentences)


def calibration_in_words(project: Project, ranking: Ranking) -> str:
    sentences = [grade_in_words(ranking)] if ranking.criteria else []
    if ranking.is_by_track:
        sentences.append("Each track had a ranking of its own.")
    if ranking.method == AVERAGE:
        return " ".join([*sentences, _CALIBRATIONS[AVERAGE], "The chairs made the decisions."])
    sentences.append(_CALIBRATIONS[POOLED] if ranking.leniency else "The grades were calibrated.")
    if ranking.corrects_for(Cause.CONFIDENCE):
        sentences.append("A review counted more if its reviewer was more confident.")
    if ranking.method != POOLED or ranking.corrects_for(Cause.EXPECTATION):
        sentences.append(_BY_PREDICTIONS)
    moved_in, moved_out = (
        counted(count, "paper") if count else "no paper"
        for count in (sum(row.crossing == way for row in ranking.rows) for way in (1, -1))
    )
    sentences.append(
        f"Compared with the plain average, this moved {moved_in} into {top_in_words(ranking)}, and "
        f"{moved_out} out of it."
    )
    regraded = sum(
        any(each.field == "grade" and not each.is_from_the_discussion for each in standing.amendments)
        for standing in project.standings
    )
    if revised := sum(each.first_grade is not None for row in ranking.rows for each in row.reviews):
        sentences.append(
            f"Reviewers changed {counted(revised, 'grade')} after they had read the other reviews."
        )
    if regraded:
        sentences.append(f"The chairs changed the grade of {counted(regraded, 'review')}.")
    return " ".join([*sentences, "The ranking was advice, and the chairs made the decisions."])
