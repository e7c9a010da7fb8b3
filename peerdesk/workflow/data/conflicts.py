"""The one list of conflicts, and the chair's say on it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum

from peerdesk.evidence.conflicts.titles import closest_papers
from peerdesk.model.evidence import CONFLICT_KINDS, Cause, Declaration
from peerdesk.model.verdicts import with_verdict
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import IdPair, Pair, Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.excluding import without_idle_admissions

_CONFIRMED = "confirmed: "
_MOST_NEARBY = 3


class Blocking(Enum):
    POSSIBLE = "Possible"
    CERTAIN = "Conflict"
    DISMISSED = "You allowed it"
    NEARBY = "Not blocked"


@dataclass(frozen=True)
class Line:
    pair: Pair
    blocking: Blocking
    reasons: tuple[str, ...]


def conflict_lines(project: Project) -> list[Line]:
    """Each pair once: those in doubt first, and last the papers that a reviewer's words come close to."""
    workshop, declarations = project.workshop, project.workshop.search.declarations
    removed = (workshop.pair_of(ids) for ids, reason in project.edits.conflicts.items() if reason is None)
    given = dict.fromkeys(filter(None, removed), "your files give it")
    given |= {
        pair: why.removeprefix(_CONFIRMED)
        for pair, why in workshop.conflicts.items()
        if pair not in workshop.detected
    }
    lines = {}
    for pair in sorted({*given, *workshop.reasons}):
        is_blocked = pair in workshop.conflicts
        found = workshop.reasons.get(pair, ())
        reasons = [
            given.get(pair),
            *(each.reason for each, verdict in found if verdict is not False or not is_blocked),
        ]
        blocking = Blocking.POSSIBLE if pair in workshop.possible else Blocking.CERTAIN
        own = tuple(dict.fromkeys(filter(None, reasons)))
        lines[pair] = Line(pair, blocking if is_blocked else Blocking.DISMISSED, own)
    closest = closest_papers(workshop.papers, tuple(each.text for each in declarations))
    for declaration, papers in zip(declarations, closest, strict=True):
        pairs = [(paper, declaration.reviewer) for paper in papers]
        for pair in [each for each in pairs if each not in lines][:_MOST_NEARBY]:
            why = f"close to their words: {listed(map(quoted, papers[pair[0]]))}"
            lines[pair] = Line(pair, Blocking.NEARBY, (why,))
    return sorted(lines.values(), key=lambda line: list(Blocking).index(line.blocking))


def unread_declarations(project: Project) -> list[Declaration]:
    people = project.workshop.reviewers
    return [
        each
        for each in project.workshop.search.declarations
        if (people[each.reviewer].id, each.text) not in project.detection.seen
        and people[each.reviewer].takes_papers
    ]


def unmatched_declarations(project: Project) -> list[Declaration]:
    return [each for each in unread_declarations(project) if not each.is_matched]


def reviewers_to_check(project: Project) -> set[int]:
    workshop, is_anothers = project.workshop, project.chairs.is_anothers
    in_doubt = {
        reviewer for paper, reviewer in workshop.possible if not is_anothers(workshop.papers[paper].id)
    }
    return in_doubt.union(each.reviewer for each in unread_declarations(project))


def rule_on(project: Project, pairs: Iterable[IdPair], is_conflict: bool) -> Project:
    """A confirmed conflict outlasts its reasons. An allowed pair is blocked again by any new one."""
    workshop, read = project.workshop, project.reading.workshop
    verdicts, entered = dict(project.detection.verdicts), dict(project.edits.conflicts)
    for ids in pairs:
        if (pair := workshop.pair_of(ids)) is None:
            continue
        findings = [each.finding for each in workshop.reasons.get(pair, ())]
        for each in findings:
            verdicts[each.about(ids)] = is_conflict
            # Other conflicts follow from being an author.
            if each.cause and each.kind == "author":
                verdicts[each.cause] = is_conflict
        is_in_the_files = read.pair_of(ids) in read.conflicts
        if is_conflict and not workshop.has_certain_conflict(ids):
            entered[ids] = _CONFIRMED + findings[0].reason if findings else "entered by the chair"
        elif not is_conflict and is_in_the_files:
            entered[ids] = None
        elif not is_conflict:
            entered.pop(ids, None)
    detection, edits = (
        replace(project.detection, verdicts=verdicts),
        replace(project.edits, conflicts=entered),
    )
    return without_idle_admissions(replace(project, detection=detection, edits=edits))


def shared_doubts(workshop: Workshop, pairs: Collection[Pair]) -> dict[Cause, list[Pair]]:
    """The open doubts about these pairs that block others too, with those others."""
    causes = {
        each.cause for pair in pairs for each, verdict in workshop.reasons.get(pair, ()) if verdict is None
    }
    others = defaultdict(list)
    for pair in sorted(workshop.possible.difference(pairs)):
        for finding, verdict in workshop.reasons[pair]:
            if (
                verdict is None
                and finding.cause
                and finding.cause in causes
                and finding.cause.kind == "institution"
            ):
                others[finding.cause].append(pair)
    return others


def settle(project: Project, causes: Iterable[Cause], verdict: bool | None) -> Project:
    """For every pair that they block, now or later. None opens them again."""
    verdicts = with_verdict(project.detection.verdicts, causes, verdict)
    return without_idle_admissions(replace(project, detection=replace(project.detection, verdicts=verdicts)))


def mark_as_read(project: Project, declarations: Iterable[IdPair]) -> Project:
    """Each is a reviewer's id, and the text that was on the screen."""
    return replace(
        project, detection=replace(project.detection, seen=project.detection.seen.union(declarations))
    )


def doubts_about_colleagues(project: Project) -> list[Cause]:
    """Two reviewers may be of one institution. It matters only to the panel rule on affiliations."""
    is_asked = (
        project.settings.rules.distinct_affiliations and "possible" not in project.detection.switched_off
    )
    links = project.workshop.search.links if is_asked else ()
    return list(dict.fromkeys(link.cause for link in links if link.cause))


def reviewed_in_doubt(project: Project) -> list[Pair]:
    """The pairs whose review counts although the reviewer may have a conflict."""
    workshop = project.workshop
    reviews = project.reviews if workshop.possible else ()
    pairs = (workshop.pair_of((review.paper, review.reviewer)) for review in reviews)
    return [pair for pair in pairs if pair and pair in workshop.possible]


def reviews_in_doubt(project: Project) -> list[str]:
    """A sentence about the reviews that count although their reviewer may have a conflict."""
    workshop = project.workshop
    names = [workshop.pair_phrase(workshop.ids_of(pair)) for pair in reviewed_in_doubt(project)]
    if not names:
        return []
    return [
        f"There is a possible conflict for {counted(len(names), 'review')}: {listed(names, most=2)}. Such a "
        "review counts until you confirm the conflict on the Data step."
    ]


def unchecked(project: Project) -> str:
    """What the search for conflicts could not check, in one sentence."""
    workshop, search = project.workshop, project.workshop.search
    serving = {position for position, each in enumerate(workshop.reviewers) if each.takes_papers}
    gaps = (
        ("the authors of", search.unknown_authors, "paper"),
        ("the institutions of", search.unknown_institutions, "paper"),
        ("a name for", serving.intersection(search.unnamed_reviewers), "reviewer"),
        ("an institution for", serving.intersection(search.unplaced_reviewers), "reviewer"),
    )
    parts = [f"{what} {counted(len(found), noun)}" for what, found, noun in gaps if found]
    sentences = (
        [f"PeerDesk could not check for every conflict, since it lacks {listed(parts)}."] if parts else []
    )
    return " ".join([*sentences, *switched_off(project)])


def switched_off(project: Project) -> list[str]:
    return [
        f"You switched off this kind of conflict: {quoted(words, 100)}."
        for kind, words in CONFLICT_KINDS.items()
        if kind in project.detection.switched_off
    ]
