"""Switching controls off, always with the reason."""

from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.text import tooltip

_USUAL_TIP = "usual_tip"


def allow_unless(reason: str, *controls: QWidget) -> None:
    """With a reason, the controls are off, and their tooltips give it. Without one, they are on."""
    for control in controls:
        if control.property(_USUAL_TIP) is None:
            control.setProperty(_USUAL_TIP, control.toolTip())
        control.setEnabled(not reason)
        control.setToolTip(tooltip(reason) or control.property(_USUAL_TIP))
