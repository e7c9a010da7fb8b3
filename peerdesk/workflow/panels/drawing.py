"""A draw with its leads and reserves, and what it would replace."""

from dataclasses import replace

from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.assignment.assigning import draw_assignment
from peerdesk.workflow.panels.leads import missing_leads, require_seniors_for
from peerdesk.workflow.panels.on_top import seats_on_top
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.who_to_tell import news_between
from peerdesk.workflow.project import Project, SeatOrigin


def draw_panels(project: Project, seed: str) -> Project:
    require_seniors_for(project, project.lead_rule)
    drawn = draw_assignment(project, seed)
    if drawn is project:
        return project
    if on_top := seats_on_top(Panels.of(drawn), Monitor())[0]:
        drawn = replace(drawn, seats={**drawn.seats, **dict.fromkeys(on_top, SeatOrigin.ON_TOP)})
    drawn = replace(drawn, leads=dict(missing_leads(Panels.of(drawn), Monitor())))
    drawn = replace(drawn, reserves=Panels.of(drawn).named_reserves)
    if project.draw is None:
        return drawn
    event = replace(drawn.draws[-1], news=news_between(project, drawn))
    return replace(drawn, draws=(*project.draws, event))


def lost_by_drawing_again(project: Project) -> list[str]:
    """Sentences for the chair, before a new draw takes the place of these panels."""
    panels, workshop = Panels.of(project), project.workshop
    pinned = {workshop.ids_of(pair) for pair in workshop.kept}
    loose = {ids: origin for ids, origin in project.seats.items() if ids not in pinned}
    stays = f" Only the {counted(len(pinned), 'pinned pair')} will stay." if pinned else ""
    sentences = [
        "A new draw replaces the present panels, which have "
        f"{counted(len(project.seats), 'assigned pair')}.{stays}"
    ]
    if edited := sum(
        origin not in (SeatOrigin.DRAWN, SeatOrigin.KEPT, SeatOrigin.ON_TOP) for origin in loose.values()
    ):
        sentences.append(
            f"You lose {counted(edited, 'pair')} that came from your own changes or from a repair."
        )
    if panels.leads:
        sentences.append("Every lead is chosen again.")
    if reviewed := int((panels.reviewed & ~workshop.kept_mask).sum()):
        sentences.append(
            f"You already have {counted(reviewed, 'review')} from these panels. They will still count, but "
            "their papers may go to other reviewers."
        )
    sentences.append("If you draw until you like the result, the assignment is no longer random.")
    return sentences


def who_may_lose_papers(project: Project) -> str:
    """The new panels can't be shown beforehand, since that would be a choice between two draws."""
    workshop = project.workshop
    people = {reviewer for _, reviewer in project.seats} | set(project.leads.values())
    names = [workshop.reviewer_name(each.id) for each in workshop.reviewers if each.id in people]
    return (
        f"If you have sent these panels, you must tell {listed(names, most=60)}. After the draw, History "
        "lists what to tell each person."
    )
