"""Finds the conflicts that nobody declared."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from peerdesk.evidence.declarations import Mentions
from peerdesk.evidence.institutions import Institutions
from peerdesk.evidence.people import author_keys, names_in, papers_by_key, reviewer_keys
from peerdesk.model.evidence import Detection
from peerdesk.model.people import emails_in
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Pair, Paper, Reviewer, Workshop

_WHOLE_INSTITUTION = re.compile(r"all\s*\((.*)\)", re.IGNORECASE)


def detect_conflicts(workshop: Workshop, detection: Detection) -> dict[Pair, str]:
    """Each pair with its first reason, dismissed or not."""
    return dict(_detect(workshop.papers, workshop.reviewers, replace(detection, dismissed=frozenset())))


# Most edits change neither list, and a conference's lists take a second to search.
@lru_cache(maxsize=2)
def _detect(
    papers: tuple[Paper, ...], reviewers: tuple[Reviewer, ...], detection: Detection
) -> dict[Pair, str]:
    workshop = Workshop(papers, reviewers)
    institutions, by_author = Institutions(detection.aliases), papers_by_key(workshop)
    by_institution, by_part = defaultdict(list), defaultdict(list)
    for position, paper in enumerate(workshop.papers):
        bracketed = [name for author in paper.authors for name in re.findall(r"\(([^()]+)\)", author)]
        for key, text in institutions.of(
            [*paper.affiliations, *bracketed], [*paper.author_emails, *paper.authors]
        ).items():
            by_institution[key].append((position, text))
        for key, text in institutions.within([*paper.affiliations, *bracketed]).items():
            by_part[key].append((position, text))
    if not by_author and not by_institution:
        return {}

    mentions = Mentions(papers if any(each.declarations for each in reviewers) else ())

    def reasons(reviewer: Reviewer) -> Iterator[tuple[str, int, str]]:
        themselves = reviewer_keys(reviewer)
        own = {paper: text for key in themselves for paper, text in by_author.get(key, ())}
        yield from (("author", paper, f"is an author ({text})") for paper, text in own.items())
        whole = institutions.of([reviewer.affiliation], [reviewer.email, reviewer.id], reviewer.domains)
        shared = [
            match
            for key in whole | institutions.within([reviewer.affiliation])
            for match in by_institution.get(key, ())
        ]
        shared += [match for key in whole for match in by_part.get(key, ())]
        yield from (("institution", paper, f"same institution ({text})") for paper, text in shared)
        for written in own:
            for key in sorted(author_keys(workshop.papers[written]).keys() - set(themselves)):
                for paper, text in by_author[key]:
                    if paper not in own:
                        yield "coauthor", paper, f"wrote {workshop.papers[written].id} with {text}"
        for line in reviewer.declarations:
            for paper, text in mentions.found_in(line):
                yield "collaborator", paper, f"declared {quoted(line)}, which matches {text}"
        for line in reviewer.collaborators:
            if everybody := _WHOLE_INSTITUTION.fullmatch(line):
                matches = [
                    match for key in institutions.of([everybody[1]]) for match in by_institution.get(key, ())
                ]
            else:
                matches = [
                    match for key in (*emails_in(line), *names_in(line)) for match in by_author.get(key, ())
                ]
            yield from (("collaborator", paper, f"lists {text} as a collaborator") for paper, text in matches)

    found: dict[Pair, str] = {}
    for position, reviewer in enumerate(workshop.reviewers):
        for kind, paper_position, reason in reasons(reviewer):
            if kind not in detection.switched_off:
                found.setdefault((paper_position, position), f"found: {reason}")
    return found
