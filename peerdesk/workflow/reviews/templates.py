"""The templates of all messages. A template can reach only the fields that are built for it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from peerdesk.files.writing.mail import Draft
from peerdesk.model.errors import InputError
from peerdesk.model.round import Template
from peerdesk.model.wording import listed
from peerdesk.workflow.project import Project

_DECISION = "decision: "
# With spaces too, so that an invented field such as {camera date} is refused, and not sent.
_FIELD = re.compile(r"\{ *(\w[\w -]*?) *\}")
_EMPTY_LINES = re.compile(r"\n{3,}")


def _request(subject: str, text: str) -> Template:
    return Template(subject, f"Dear {{name}},\n\n{text}\n\nBest wishes,\n{{chair}}\n")


def _letter(text: str) -> Template:
    body = f"Dear {{authors}},\n\n{text}\n\n{{meta_review}}\n\n{{reviews}}\n\nBest wishes,\n{{chair}}\n"
    return Template('Your submission "{title}" to {workshop}', body)


_USUAL = {
    "bidding": _request(
        "Your bids for {workshop}",
        "Please mark the papers that you would like to review in the attached sheet, and send it back by "
        "{deadline}.",
    ),
    "reviewing": _request(
        "Your papers for {workshop}",
        "Thank you for reviewing. Your papers are:\n\n{papers}\n\nPlease send your reviews by {deadline}.",
    ),
    "reminder": _request(
        "Reviews due for {workshop}",
        "We don't yet have your reviews of:\n\n{papers}\n\nPlease send them by {deadline}.",
    ),
    "accepted": _letter('We are glad to accept "{title}" for {workshop}. Our decision is: {decision}.'),
    "rejected": _letter('We are sorry that we cannot accept "{title}" for {workshop}.'),
    "other": _letter('Thank you for submitting "{title}" to {workshop}. Our decision is: {decision}.'),
}


def letter_kind(label: str) -> str:
    return _DECISION + label


def template_of(project: Project, kind: str) -> Template:
    if own := project.round.templates.get(kind):
        return own
    if not kind.startswith(_DECISION):
        return _USUAL[kind]
    label, settings = kind.removeprefix(_DECISION), project.round.settings
    if label in settings.accept_labels:
        return _USUAL["accepted"]
    # "Waitlist" accepts nothing, and is no rejection either.
    return _USUAL["rejected" if settings.is_rejection(label) else "other"]


def set_template(project: Project, kind: str, template: Template) -> Project:
    if template == template_of(project, kind):
        return project
    templates = {**project.round.templates, kind: template}
    return replace(project, round=replace(project.round, templates=templates))


def drafted(
    project: Project, template: Template, about: str, to: tuple[str, ...], fields: Mapping[str, str]
) -> Draft:
    settings = project.round.settings
    fields = {"workshop": settings.workshop, "chair": settings.chair, "deadline": settings.deadline, **fields}
    # An empty field, such as a missing meta-review, leaves no gap.
    body = _EMPTY_LINES.sub("\n\n", _filled(template.body, fields))
    return Draft(about, to, _filled(template.subject, fields), body)


def _filled(text: str, fields: Mapping[str, str]) -> str:
    if unknown := [name for name in _FIELD.findall(text) if name not in fields]:
        raise InputError(
            f"There is no field {{{unknown[0]}}}. This message can use "
            f"{listed((f'{{{name}}}' for name in fields), most=99)}."
        )
    return _FIELD.sub(lambda match: fields[match[1]], text)
