"""Saves copies for a co-chair, and takes in theirs."""

import time
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TypeVar

from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.paths import exists
from peerdesk.files.writing.folders import safe_stem
from peerdesk.gui.dialogs import files, question
from peerdesk.gui.dialogs.chairs import ask_which_co_chair, preview_intake
from peerdesk.gui.workspace.document import file_of_chair
from peerdesk.gui.workspace.workspace import Workspace
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.chairs.copies import Handover, hand_over
from peerdesk.workflow.chairs.taking_in import Intake, adopted, intake_of
from peerdesk.workflow.mail import sent_log
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step
from peerdesk.workflow.storage.saving import open_project, save_project

T = TypeVar("T")
_PROJECTS = {PROJECT_ENDING: "PeerDesk project"}


class CoChairs:
    def __init__(self, desk: Workspace) -> None:
        self._desk = desk

    def save_a_copy(self) -> None:
        desk = self._desk
        desk.editing_task.finish()
        chairs = desk.project.chairs
        if not chairs.are_several:
            desk.go_to(Step.DATA, "Chairs")
            desk.banner.report("caution", "First name the chairs.")
            return
        if (chair := ask_which_co_chair(desk.window, chairs, "Who is the copy for?")) is not None:
            self._on_the_project(
                lambda project, monitor: hand_over(project, chair, int(time.time()), monitor),
                partial(self._offer_to_save, chairs.people[chair].name),
            )

    def _offer_to_save(self, name: str, before: Project, handover: Handover) -> None:
        desk, document = self._desk, self._desk.document
        if not question.confirm(desk.window, handover.words, "Save the copy…"):
            return
        stem = safe_stem(f"Copy for {name}, {time.strftime('%Y-%m-%d %H.%M')}")
        if not (path := files.ask_to_save(desk.window, f"Save a copy for {name}", stem, _PROJECTS)):
            return
        if exists(path):
            desk.banner.report(
                "error", f"{path.name} may hold work that no other file has. Choose a new name."
            )
            return
        try:
            self._require_unchanged(before)
            save_project(handover.copy, path)
        except InputError as error:
            desk.show_error(error)
            return
        if not handover.is_final:
            desk.store.amend(handover.own)
        elif not self._replace_for_good(handover.own):
            return
        own = f" Your own project is {document.path.name}. Never send that one." if document.path else ""
        desk.banner.report("info", f"Saved {path}\nSend it to {name}, and to nobody else.{own}")

    def choose_a_copy(self) -> None:
        if path := files.ask_for_a_project(self._desk.window, "Take in a co-chair's copy"):
            self._desk.reading_task.start(lambda _: open_project(path), self.take_in, self._desk.show_error)

    def take_in(self, copy: Project) -> None:
        self._on_the_project(lambda project, monitor: intake_of(project, copy, monitor), self._preview)

    def _preview(self, before: Project, intake: Intake) -> None:
        desk = self._desk

        def apply() -> None:
            self._require_unchanged(before)
            if not intake.is_final:
                desk.apply("Take in a copy", lambda _: intake.project)
            elif not self._replace_for_good(intake.project):
                return
            desk.banner.report("info", f"You have taken in the copy from {intake.sender}.")

        preview_intake(desk.window, intake, apply)

    def receive(self, copy: Project, begin: Callable[[Path | None, Project], object]) -> None:
        """For a copy that was opened like a project. `begin` puts a project into the window."""
        desk, chairs = self._desk, copy.chairs
        assert chairs.sender is not None
        sender, name = chairs.people[chairs.sender].name, chairs.people[chairs.own].name
        if desk.project.uid == copy.uid:
            self.take_in(copy)
            return
        about = f"{sender} saved this copy for {name}. It may show who reviews another chair's paper."
        if own := file_of_chair(copy.uid, chairs.own):
            about += (
                f"\n\nPeerDesk opens your project {own.name}, and shows what this copy would change in it."
            )
        if not question.confirm(desk.window, about, f"I am {name}".replace("&", "&&")):
            return

        def arrive(project: Project) -> None:
            begin(own, project)
            if own:
                self.take_in(copy)
                return
            desk.document.mark_modified()
            text = (
                "This is now your own project. Save it under a new name. You can then take in later copies."
            )
            desk.banner.report("info", text, [("Save my project…", desk.document.save_as)])

        desk.reading_task.start(
            lambda monitor: open_project(own) if own else adopted(copy, monitor), arrive, desk.show_error
        )

    def may_open(self, project: Project) -> bool:
        """A co-chair may have sent their own project in place of a copy."""
        chairs = project.chairs
        is_known = any(file_of_chair(project.uid, each) for each in chairs.others)
        if not is_known or file_of_chair(project.uid, chairs.own):
            return True
        name = chairs.people[chairs.own].name
        text = (
            f"This is the project of {name}, and not a copy for you. It may show who reviews your paper. "
            'Ask them to use "Save a copy for a co-chair".'
        )
        return question.confirm(self._desk.window, text, f"I am {name}".replace("&", "&&"))

    def _on_the_project(
        self, work: Callable[[Project, Monitor], T], done: Callable[[Project, T], object]
    ) -> None:
        desk = self._desk
        desk.reading_task.finish()
        desk.editing_task.finish()
        project = desk.project
        desk.reading_task.start(partial(work, project), partial(done, project), desk.show_error)

    def _require_unchanged(self, before: Project) -> None:
        """Chances that were worked out meanwhile are no change."""
        now = self._desk.project
        names = (each.name for each in fields(Project) if each.name != "outcome" and each.repr)
        if any(getattr(now, name) is not getattr(before, name) for name in names):
            raise InputError("Your project has changed meanwhile, so nothing was done. Please try again.")

    def _replace_for_good(self, project: Project) -> bool:
        """No Undo, recovery copy, file or log may keep what was erased. False if the old file stays."""
        desk = self._desk
        desk.document.replace_for_good(project)
        desk.go_to(Step.DATA, "Chairs")
        path = desk.document.path
        try:
            if path:
                sent_log.rewrite(sent_log.log_beside(project, path), project)
        except InputError as error:
            desk.show_error(error)
        return desk.document.save() or not path
