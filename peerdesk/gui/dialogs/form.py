"""A few labelled fields, with OK and Cancel."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QAbstractSpinBox, QFormLayout, QWidget

from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.model.errors import PeerDeskError


class FormDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget]],
        done: Callable[[], object],
        verb: str = "OK",
    ) -> None:
        """A field without a name takes the whole width. If `done` refuses, the form stays as it was typed."""
        super().__init__(parent, title)
        self.fields, self.banner, self._done = dict(fields), Banner(), done
        form = QFormLayout()
        form.setVerticalSpacing(10)
        form.setHorizontalSpacing(12)
        for name, field in fields:
            if name:
                form.addRow(label(name, buddy=field), field)
            else:
                form.addRow(field)
        accept = button(verb, self._finish, primary=True)
        self.set_body(
            column(form, self.banner, row(STRETCH, button("Cancel", self.reject), accept), spacing=12)
        )
        accept.setDefault(True)
        self.setMinimumWidth(max(440, self.minimumSizeHint().width()))

    def _finish(self) -> None:
        # A number that is still being typed counts, even where a click doesn't move the focus.
        for box in self.findChildren(QAbstractSpinBox):
            box.interpretText()
        try:
            self._done()
        except PeerDeskError as error:
            self.banner.say("error", str(error))
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            self.accept()
