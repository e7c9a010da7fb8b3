"""The messages of the second look: asking again, and the discussion. Each has only what is new."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from peerdesk.files.writing.mail import addresses
from peerdesk.model.mail import Kind
from peerdesk.model.wording import digest_of, natural_key
from peerdesk.workflow.mail.requests import (
    Duty,
    Parcel,
    Request,
    Threads,
    attaches_sheets,
    has_reached,
    how_to_answer,
    line_for,
)
from peerdesk.workflow.mail.templates import Contents
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.discussion import discussed_reviews
from peerdesk.workflow.reviews.packets import sheet_stem
from peerdesk.workflow.reviews.queries import can_be_asked, open_queries

Wanted = Mapping[str, Mapping[Duty, str]]
"""By reviewer, each thing to tell them, with the words that follow its paper."""


def second_look(project: Project, threads: Threads) -> Iterator[Request]:
    queries: dict[str, dict[Duty, str]] = defaultdict(dict)
    for (paper, reviewer), query in open_queries(project).items():
        queries[reviewer][digest_of(query.question, query.review), paper] = f"\n  {query.question}"
    discussions: dict[str, dict[Duty, str]] = defaultdict(dict)
    for paper, reviews in discussed_reviews(project).items():
        # A review that comes later is news for those who have seen the others.
        whose = digest_of(sorted(each.key for each in reviews))
        for each in reviews:
            if can_be_asked(project, each):
                discussions[each.review.reviewer][whose, paper] = ""
    yield from _requests(project, threads, Kind.QUERY, queries)
    yield from _requests(project, threads, Kind.DISCUSSION, discussions)


def _requests(project: Project, threads: Threads, kind: Kind, wanted: Wanted) -> Iterator[Request]:
    has_sheet = kind is Kind.DISCUSSION or attaches_sheets(project)
    for person in (each for each in project.workshop.reviewers if each.id in wanted):
        history, to = threads.get((kind, person.id), ()), addresses(person.address)
        had = {
            duty for each in history if not each.is_reopened and has_reached(each, to) for duty in each.told
        }
        if not (new := sorted(wanted[person.id].keys() - had, key=lambda duty: natural_key(duty[1]))):
            continue
        # Under the same name, a later sheet would overwrite the work in the first.
        name = f"{kind.value} {len(history) + 1}" if history else kind.value
        papers = tuple(paper for _, paper in new)
        parcel = Parcel(person.id, sheet_stem(project, person.id, name), has_sheet, papers, kind=kind)
        lines = (line_for(project.workshop.paper(duty[1])) + wanted[person.id][duty] for duty in new)
        fields = {
            "name": person.short_label,
            "papers": "\n".join(lines),
            "how_to_answer": how_to_answer(project, parcel),
            "deadline": project.round.settings.second_deadline,
        }
        contents = Contents(kind.value, to, fields)
        yield Request(kind, person.id, tuple(new), contents, parcel if has_sheet else None, ())
