"""A new project from an old one: its committee, settings, mappings and texts, and nothing about a paper."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.choices import GROUPED_ROLES, Choices, MappingEdit
from peerdesk.files.mapping import LIST_ROLES, PAPER_ROLES
from peerdesk.files.sheet import Sheet, pack
from peerdesk.model.evidence import Detection
from peerdesk.model.ledger import Grading, Ledger
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import Round, RoundSettings
from peerdesk.model.workshop import Reviewer
from peerdesk.workflow.chairs.naming import name_chairs
from peerdesk.workflow.data.importing import with_sheets
from peerdesk.workflow.project import Project

_COMMITTEE = "Last year's committee"
_OF_ONE_YEAR = ("deadline", "bid_deadline", "second_deadline", "form_link")
_MAY_NAME_PAPERS = LIST_ROLES.union(PAPER_ROLES)


def next_year(old: Project, workshop_name: str, monitor: Monitor) -> Project:
    state, chairs = old.round, old.chairs
    afresh = {name: getattr(RoundSettings(), name) for name in _OF_ONE_YEAR}
    edits = {name: edit for name, edit in old.choices.by_name.items() if not _is_about_papers(edit)}
    project = Project(
        choices=Choices({name: _without_contents(edit) for name, edit in edits.items()}),
        detection=Detection(old.detection.switched_off, old.detection.aliases),
        ledger=Ledger(grading=Grading(old.ledger.grading.grades)),
        settings=old.settings,
        lead_rule=old.lead_rule,
        ranking_settings=old.ranking_settings,
        round=Round(
            settings=replace(state.settings, workshop=workshop_name or RoundSettings().workshop, **afresh),
            templates=state.templates,
            places=state.places,
            audiences={header: False for header, may_see in state.audiences.items() if not may_see},
            extra_columns=state.extra_columns,
            shown_columns=state.shown_columns,
        ),
    )
    if chairs.people:
        project = name_chairs(project, [chairs.people[each] for each in (chairs.own, *chairs.others)])
    members = [each for each in old.workshop.reviewers if not each.stands_in_for]
    return with_sheets(project, [_committee(members)], monitor) if members else project


def _committee(members: Sequence[Reviewer]) -> Sheet:
    """Without the ids, which next year's files may give to other people, and without one year's loads."""
    columns = {
        "name": [each.name or ("" if each.address else each.id) for each in members],
        "email": [each.address for each in members],
        "affiliation": [each.affiliation for each in members],
        "senior": ["yes" if each.senior else "" for each in members],
        "topics": ["; ".join(each.topics) for each in members],
        "collaborators": ["; ".join(each.collaborators) for each in members],
        "conflicts": ["; ".join((*each.declarations, *each.domains)) for each in members],
    }
    filled = [[header, *cells] for header, cells in columns.items() if any(cells)]
    return Sheet(_COMMITTEE, "", tuple(map(pack, zip(*filled, strict=True))), path=_COMMITTEE, is_pasted=True)


def _is_about_papers(edit: MappingEdit) -> bool:
    """As a grid of bids is, or one reviewer's sheet."""
    mapping = edit.mapping
    names_some = mapping and (
        mapping.paper or mapping.reviewer or any(each.paper for each in mapping.columns)
    )
    return bool(names_some) or not GROUPED_ROLES.isdisjoint(edit.roles.values())


def _without_contents(edit: MappingEdit) -> MappingEdit:
    mapping = edit.mapping
    if mapping:
        columns = (
            replace(each, values={}) if each.role in _MAY_NAME_PAPERS else each for each in mapping.columns
        )
        mapping = replace(mapping, columns=tuple(columns), rows={}, replaced_by="")
    values = {key: text for key, text in edit.values.items() if key[0] not in _MAY_NAME_PAPERS}
    return replace(edit, mapping=mapping, values=values, areas=None, cells={}, left_out={}, load_row=None)
