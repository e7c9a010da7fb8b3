"""Each step's page. It is built only when it is asked for, so that the window opens at once."""

from importlib import import_module

from peerdesk.gui.import_lock import wait_for_libraries
from peerdesk.gui.pages.page import Page
from peerdesk.gui.workspace.desk import Desk
from peerdesk.workflow.steps import Step


def module_of(step: Step) -> str:
    return f"peerdesk.gui.pages.{step.lower()}.page"


def build_page(step: Step, desk: Desk) -> Page:
    wait_for_libraries()
    page: Page = getattr(import_module(module_of(step)), f"{step}Page")(desk)
    return page
