"""What the list and the meeting show from the submissions: the chosen columns, and the shared authors."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from peerdesk.evidence.conflicts.cells import read_cell
from peerdesk.model.people import emails_in, name_keys
from peerdesk.model.workshop import Paper
from peerdesk.workflow.decisions.deciding import decided, decision_on
from peerdesk.workflow.project import Project


def columns_of_paper(paper: Paper) -> dict[str, str]:
    """All that is not shown anyway, by header."""
    lists = {
        "Authors": paper.authors,
        "Authors' addresses": paper.author_emails,
        "Affiliations": paper.affiliations,
        "Topics": paper.topics,
    }
    texts = {**dict(paper.extras), **{name: "; ".join(items) for name, items in lists.items() if items}}
    return texts | ({"Link": paper.link} if paper.link else {})


def available_columns(project: Project) -> list[str]:
    return list(dict.fromkeys(name for paper in project.workshop.papers for name in columns_of_paper(paper)))


def shown_columns(project: Project) -> list[str]:
    chosen = project.round.shown_columns
    return [name for name in available_columns(project) if name in chosen] if chosen else []


def show_columns(project: Project, headers: Iterable[str]) -> Project:
    return replace(project, round=replace(project.round, shown_columns=frozenset(headers)))


def accepted_by_the_same_authors(project: Project) -> dict[str, dict[str, str]]:
    """By paper, the other accepted papers that share an author with it, each with that author."""
    accepted = [paper for paper, each in decided(project).items() if project.round.accepts(each)]
    papers_of, settings = defaultdict(list), project.round.settings
    for paper in accepted:
        for key in _authors_of(project.workshop.paper(paper)):
            papers_of[key].append(paper)
    shared: dict[str, dict[str, str]] = defaultdict(dict)
    # A paper that is rejected no longer competes for an author's time.
    in_the_running = (
        each
        for each in project.workshop.papers
        if not settings.is_rejection(decision_on(project, each.id).label)
    )
    for each in in_the_running if accepted else ():
        for key, author in _authors_of(each).items():
            for other in papers_of[key]:
                if other != each.id:
                    shared[each.id].setdefault(other, author)
    return shared


def _authors_of(paper: Paper) -> dict[str, str]:
    """By each key that certainly means them. Names come before addresses."""
    text = "; ".join(paper.authors)
    people = [each for each in read_cell(text).people if each.is_whole and len(each.words) > 1]
    names = {key: each.text for each in people for key in name_keys(each.name)}
    return names | {email: email for email in emails_in(" ".join((*paper.author_emails, text)))}
