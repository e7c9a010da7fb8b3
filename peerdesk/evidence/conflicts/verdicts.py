"""From what the search found, and what the chair said about it, to the pairs that are blocked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from peerdesk.model.evidence import Cause, Detection, Finding, Search
from peerdesk.model.workshop import Pair, Paper, Workshop


def with_conflicts_found(workshop: Workshop, search: Search, detection: Detection) -> Workshop:
    findings = [
        each
        for each in search.findings
        if detection.is_sure_of(each.follows) and not detection.has_dismissed(each.cause)
    ]
    authorships = [each for each in findings if each.kind == "author"]
    sure = [each for each in authorships if detection.is_sure_of(each.cause)]
    findings += _coauthors(sure, search, workshop.papers)
    settled = {pair for ids in detection.dismissed if (pair := workshop.pair_of(ids))}
    settled.update(workshop.conflicts)

    certain: dict[Pair, str] = {}
    possible: dict[Pair, str] = {}
    doubts: dict[Cause, list[Pair]] = defaultdict(list)
    for finding in findings:
        if finding.kind in detection.switched_off:
            continue
        pairs = [pair for paper in finding.papers if (pair := (paper, finding.reviewer)) not in settled]
        if detection.is_sure_of(finding.cause):
            reasons, reason = certain, f"{'confirmed' if finding.cause else 'found'}: {finding.reason}"
        elif finding.cause and "possible" not in detection.switched_off:
            reasons, reason = possible, f"possible: {finding.reason}"
            doubts[finding.cause] += pairs
        else:
            continue
        for pair in pairs:
            reasons.setdefault(pair, reason)

    open_doubts = {
        cause: undecided
        for cause, pairs in doubts.items()
        if (undecided := tuple(sorted({pair for pair in pairs if pair not in certain})))
    }
    return replace(
        workshop,
        conflicts={**possible, **certain, **workshop.conflicts},
        detected=frozenset(possible.keys() | certain.keys()),
        possible=frozenset(possible.keys() - certain.keys()),
        authorships=frozenset((each.papers[0], each.reviewer) for each in authorships),
        colleagues=colleagues_among(search, detection),
        search=search,
        doubts=open_doubts,
    )


def colleagues_among(search: Search, detection: Detection) -> tuple[tuple[int, ...], ...]:
    """The groups must not overlap, so somebody with two affiliations joins them into one."""
    group_of: dict[int, frozenset[int]] = {}
    for link in search.links:
        is_doubt_ignored = "possible" in detection.switched_off and not detection.is_sure_of(link.cause)
        if not (is_doubt_ignored or detection.has_dismissed(link.cause)):
            joined = frozenset(link.reviewers).union(*(group_of.get(each, ()) for each in link.reviewers))
            group_of |= dict.fromkeys(joined, joined)
    return tuple(sorted(tuple(sorted(group)) for group in set(group_of.values())))


def _coauthors(authorships: Sequence[Finding], search: Search, papers: Sequence[Paper]) -> Iterator[Finding]:
    if not authorships:
        return
    papers_of = defaultdict(list)
    for paper, identities in enumerate(search.identities):
        for key in identities:
            papers_of[key].append(paper)
    own: dict[int, set[int]] = defaultdict(set)
    for each in authorships:
        own[each.reviewer].update(each.papers)
    for reviewer, written in own.items():
        for paper in sorted(written):
            for key, text in search.identities[paper].items():
                others = tuple(other for other in papers_of[key] if other not in written)
                if others and key not in search.reviewer_identities[reviewer]:
                    yield Finding(
                        "coauthor", reviewer, others, f"wrote paper {papers[paper].id} together with {text}"
                    )
