"""The steps, in order. A page is built only when it is asked for, so that the window opens at once."""

from importlib import import_module

from peerdesk.gui.importing import wait_for_libraries
from peerdesk.gui.pages.page import Page
from peerdesk.gui.workspace.desk import Desk

STEPS = ("Start", "Data", "Assign", "Panels", "Reviews", "Ranking", "Decisions")


def module_of(step: str) -> str:
    return f"peerdesk.gui.pages.{step.lower()}.page"


def build_page(step: str, desk: Desk) -> Page:
    wait_for_libraries()
    page: Page = getattr(import_module(module_of(step)), f"{step}Page")(desk)
    return page
