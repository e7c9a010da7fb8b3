"""The record of what was sent. A log beside the project outlives a crash, and work that is not saved."""

import json
import os
import secrets
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from peerdesk.files.paths import exists
from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.mail import Draft
from peerdesk.model.chairs import FIRST
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Dispatch, Fate, Kind
from peerdesk.model.wording import time_stamp
from peerdesk.workflow.mail.outbox import Due, Gone, Message
from peerdesk.workflow.project import Project
from peerdesk.workflow.storage.encoding import decode_as, encode

_MARKED = "You marked it as sent."


def dispatch_of(message: Due, draft: Draft, fate: Fate, remark: str) -> Dispatch:
    return Dispatch(
        id=secrets.token_hex(16),
        kind=message.kind,
        about=message.about,
        told=message.told,
        to=draft.to,
        subject=draft.subject,
        body=draft.body,
        fate=fate,
        time=time_stamp(),
        remark=remark,
    )


def with_fate(dispatch: Dispatch, fate: Fate, remark: str) -> Dispatch:
    return replace(dispatch, fate=fate, remark=remark, is_reopened=False, revision=dispatch.revision + 1)


def marked_as_sent(messages: Iterable[Message]) -> list[Dispatch]:
    """One that never left PeerDesk is recorded without a text, since the chair has told them otherwise."""
    return [
        with_fate(each.dispatch, Fate.SENT, _MARKED)
        if isinstance(each, Gone)
        else dispatch_of(each, Draft(each.contents.to, "", ""), Fate.SENT, _MARKED)
        for each in messages
        if isinstance(each, Due) or each.dispatch.fate is not Fate.SENT or each.dispatch.is_reopened
    ]


def reopened(messages: Iterable[Message]) -> list[Dispatch]:
    gone = (each.dispatch for each in messages if isinstance(each, Gone))
    return [replace(each, is_reopened=True, revision=each.revision + 1) for each in gone]


def with_dispatches(project: Project, dispatches: Iterable[Dispatch]) -> Project:
    sent = dict(project.sent)
    for each in dispatches:
        if each.id not in sent or sent[each.id].revision < each.revision:
            sent[each.id] = each
    return project if sent == project.sent else replace(project, sent=sent)


def log_beside(project: Project, path: Path) -> Path:
    """Named after the project and not its file, it serves a renamed file and no other project."""
    # Two chairs may keep their projects in one folder.
    chair = "" if project.chairs.own == FIRST else f"-{project.chairs.own + 1}"
    return path.resolve().with_name(f"PeerDesk sent mail {project.uid}{chair}.log")


def without_sealed(
    dispatches: Iterable[Dispatch], papers: Collection[str], *, has_no_texts: bool
) -> dict[str, Dispatch]:
    """If only the texts that name these papers went, the gaps would tell who had them."""
    kept = dict[str, Dispatch]()
    for each in dispatches:
        if each.kind is Kind.LETTER:
            kept |= {} if each.about in papers else {each.id: each}
        elif (told := tuple(duty for duty in each.told if duty[1] not in papers)) or not each.told:
            kept[each.id] = replace(each, told=told, subject="", body="") if has_no_texts else each
    return kept


def rewrite(log: Path, project: Project) -> None:
    """So that it has no more than the project."""
    if exists(log):
        save(log, lambda file: file.write(_lines_of(project.sent.values())))


def _lines_of(dispatches: Iterable[Dispatch]) -> bytes:
    # Each record starts its own line, in case a crash has cut the last one short.
    return "".join(f"\n{json.dumps(encode(each)[0])}" for each in dispatches).encode()


def append_to(log: Path, dispatches: Sequence[Dispatch]) -> None:
    """It returns once they are on the disk."""
    try:
        with log.open("ab") as file:
            file.write(_lines_of(dispatches))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise InputError(f"PeerDesk cannot write its record of sent mail, {log}: {error.strerror}.") from None


def with_log(project: Project, log: Path) -> Project:
    try:
        lines = log.read_bytes().splitlines()
    except FileNotFoundError:
        return project
    except OSError as error:
        raise InputError(f"PeerDesk cannot read its record of sent mail, {log}: {error.strerror}.") from None
    dispatches = []
    for line in lines:
        with suppress(ValueError):
            dispatches.append(decode_as(Dispatch, json.loads(line), _no_array))
    # An older log may still name a paper that has been handed over since.
    sealed = project.chairs.sealed
    has_one = any(paper in sealed for each in dispatches for _, paper in each.told)
    return with_dispatches(project, without_sealed(dispatches, sealed, has_no_texts=has_one).values())


def _no_array(name: str) -> NoReturn:
    raise ValueError(name)
