"""Asking a reviewer to look at their own review again."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.round import Query
from peerdesk.model.wording import digest_of
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import fields_of
from peerdesk.workflow.reviews.review_status import Standing


def ask_again(project: Project, questions: Iterable[tuple[Standing, str]]) -> Project:
    """An empty question takes the request back."""
    queries, asked = dict(project.round.queries), defaultdict(list)
    for standing, question in questions:
        ids = standing.entry.ids
        if not can_be_asked(project, standing):
            raise InputError(
                f"PeerDesk cannot write to {project.workshop.pair_phrase(ids)}. The review must count, and "
                "its reviewer must be named and have no conflict."
            )
        asked[ids].append(question.strip())
        queries[ids] = Query(" ".join(asked[ids]), _digest(standing))
    queries = {ids: query for ids, query in queries.items() if query.question}
    return replace(project, round=replace(project.round, queries=queries))


def open_queries(project: Project) -> dict[IdPair, Query]:
    queries = project.round.queries
    return {
        each.entry.ids: query
        for each in (project.standings if queries else ())
        if (query := queries.get(each.entry.ids))
        and query.review == _digest(each)
        and can_be_asked(project, each)
    }


def can_be_asked(project: Project, standing: Standing) -> bool:
    """Whoever may have a conflict hears no more of the paper, even if the chair counts their review."""
    pair = project.workshop.pair_of(standing.entry.ids)
    is_free = pair is not None and pair not in project.workshop.conflicts and not standing.stated_conflict
    is_own = standing.review.paper not in project.workshop.elsewhere
    return is_free and is_own and standing.status is Status.COUNTS


def _digest(standing: Standing) -> str:
    """An answer in the discussion is no answer to this question."""
    corrections = [each.after for each in standing.amendments if not each.is_from_the_discussion]
    return digest_of(fields_of(standing.original), corrections)
