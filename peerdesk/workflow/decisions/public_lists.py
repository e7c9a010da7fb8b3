"""The lists for the workshop's web page and its programme. They hold no grade, and no rejected paper."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.cells import writable
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import require_ending, write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.people import closed_up, name_in, name_words
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Paper, Reviewer
from peerdesk.workflow.data.extra_columns import extra_headers
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.submissions import accepted_by_the_same_authors
from peerdesk.workflow.mail.letters import addresses_of_authors, author_names
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import subreviewers_of

_PAGE_ENDINGS = (".html", ".txt")
Section = tuple[str, list[str]]
"""A heading, which may be empty, and its lines."""


def _accepted(project: Project) -> list[tuple[str, str, Paper]]:
    """By decision, track and title, since the order of the ranking is not public."""
    labels, workshop = project.round.settings.accept_labels, project.workshop
    found = [
        (decision.label, workshop.tracks[paper], workshop.paper(paper))
        for paper, decision in decided(project).items()
        if decision.label in labels
    ]
    if not found:
        raise InputError("No paper is accepted yet.")
    return sorted(found, key=lambda each: (labels.index(each[0]), each[1], each[2].title.casefold()))


def export_accepted(project: Project, path: Path) -> None:
    """For the web page, and so without addresses."""
    has_several = len(project.round.settings.accept_labels) > 1

    def line(paper: Paper) -> str:
        return " – ".join(
            filter(None, (paper.title or f"Paper {paper.id}", listed(author_names(paper), 999)))
        )

    sections = [
        (", ".join(filter(None, (label if has_several else "", track))), [line(each[2]) for each in group])
        for (label, track), group in groupby(_accepted(project), key=lambda each: each[:2])
    ]
    require_ending(path, _PAGE_ENDINGS)
    _write_page(project, path, "Accepted papers", sections)


def export_programme(project: Project, path: Path) -> None:
    shared, extras = accepted_by_the_same_authors(project), project.round.shown_columns
    headers = [each for each in extra_headers(project.workshop.papers) if each in extras]
    rows = [
        [
            paper.id,
            label,
            track,
            paper.title,
            "; ".join(author_names(paper)),
            "; ".join(addresses_of_authors(paper)),
            "; ".join(paper.topics),
            "; ".join(f"{other} ({author})" for other, author in shared[paper.id].items()),
            *(dict(paper.extras).get(each, "") for each in headers),
            paper.abstract,
        ]
        for label, track, paper in _accepted(project)
    ]
    header = [
        "Paper",
        "Decision",
        "Track",
        "Title",
        "Authors",
        "Addresses",
        "Topics",
        "Shares an author with",
    ]
    table = OutputTable("Accepted papers", [*header, *headers, "Abstract"], rows, unprinted=["Abstract"])
    write_tables(path, [table])


def export_thanks(project: Project, path: Path) -> None:
    """By family name, and without counts or papers, which could show who reviewed what."""
    members = [project.workshop.reviewer(id_) for id_ in _those_who_served(project)[0]]
    helpers = [Reviewer(name) for review in project.reviews for name in subreviewers_of(review)]
    groups = {
        role: list(dict.fromkeys((each.short_label, each.affiliation) for each in sorted(people, key=_order)))
        for role, people in (("Reviewers", members), ("Additional reviewers", helpers))
        if people
    }
    if not groups:
        raise InputError("No review has come in from a reviewer whose name is known.")
    rows = [(name, place, role) for role, found in groups.items() for name, place in found]
    sections = [
        (role, [f"{name} ({place})" if place else name for name, place in found])
        for role, found in groups.items()
    ]
    require_ending(path, (".xlsx", *_PAGE_ENDINGS))
    if path.suffix.lower() == ".xlsx":
        write_tables(path, [OutputTable("With thanks", ["Name", "Affiliation", "Role"], rows)])
    else:
        _write_page(project, path, "With thanks", sections)


def _order(person: Reviewer) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Without a column of family names, it is what stands before a comma, or else the last word."""
    name = person.short_label
    before_a_comma, comma, _ = name_in(name).text.partition(",")
    words = name_words(closed_up(before_a_comma))
    family = words if comma else words[-1:]
    # The chair may have typed another name since.
    if person.family_name and person.family_name in name:
        family = name_words(closed_up(person.family_name))
    return family, name_words(name)


def who_cannot_be_thanked(project: Project) -> str:
    if not (unnamed := _those_who_served(project)[1]):
        return ""
    return f"It leaves out {listed(unnamed)}, whose names are not known. Type them under Data, Reviewers."


def _those_who_served(project: Project) -> tuple[list[str], list[str]]:
    """The ids of those with a name, and of those with only an address or a number."""
    ledger, withdrawn = project.ledger, project.workshop.withdrawn
    in_vain = (
        each.review for each in ledger.latest if each.ids[0] in withdrawn and each.ids not in ledger.excluded
    )
    served = {review.reviewer for review in (*project.reviews, *in_vain) if review.overall_grade}
    served.update(project.leads.values())
    named, unnamed = list[str](), list[str]()
    for each in project.workshop.reviewers:
        if each.id in served:
            has_a_name = "@" not in each.short_label and (each.name or not any(map(str.isdigit, each.id)))
            (named if has_a_name else unnamed).append(each.id)
    return named, unnamed


def _write_page(project: Project, path: Path, name: str, sections: Sequence[Section]) -> None:
    title, ending = f"{name}: {project.round.settings.workshop}", path.suffix.lower()
    if ending == ".html":
        lines = [f"<h2>{escape(title)}</h2>"]
        for heading, items in sections:
            lines += [f"<h3>{escape(heading)}</h3>"] if heading else []
            lines += ["<ul>", *(f"  <li>{escape(item)}</li>" for item in items), "</ul>"]
    else:
        lines = [title]
        for heading, items in sections:
            lines += ["", heading] if heading else [""]
            lines += [f"- {' '.join(item.split())}" for item in items]
    # With character references, the fragment is right in a page of any encoding.
    encoding = "ascii" if ending == ".html" else "utf-8"
    save(
        path, lambda file: file.write(writable("\n".join(lines) + "\n").encode(encoding, "xmlcharrefreplace"))
    )
