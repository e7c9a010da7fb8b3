"""The open and save dialogs, which remember their folder."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from peerdesk.files.paths import exists
from peerdesk.gui.dialogs.question import confirm
from peerdesk.gui.workspace.preferences import preferences

WORKBOOK = {".xlsx": "Excel workbook"}
TABLES = {**WORKBOOK, ".csv": "CSV file"}
FIGURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF document"}
_OPENABLE = (
    "Projects, spreadsheets and exports (*.peerdesk *.xlsx *.xlsm *.xls *.ods *.csv *.tsv *.txt *.zip "
    "*.xml *.json *.bib *.cat *.toi);;All files (*)"
)


def ask_to_open(parent: QWidget) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Open files", str(_folder()), _OPENABLE)
    if names:
        _remember(Path(names[0]))
    return [Path(name) for name in names]


def ask_for_a_project(parent: QWidget, title: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), "PeerDesk projects (*.peerdesk)")
    return Path(name) if name else None


def ask_for_folder(parent: QWidget, title: str, *, may_be_shared: bool = False) -> Path | None:
    """A folder that others may see is not offered for the next save."""
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder()))
    if name and not may_be_shared:
        preferences().setValue("folder", name)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """A path that ends in one of `kinds`, whose first is the default."""
    endings = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    suggested = _folder() / f"{stem}{next(iter(kinds))}"
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(endings))
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + endings.get(chosen, suggested.suffix))
        # The dialog asked about the name without its ending.
        if exists(path) and not confirm(parent, f"{path.name} already exists. Replace it?", "Replace"):
            return None
    _remember(path)
    return path


def _folder() -> Path:
    return Path(str(preferences().value("folder", str(Path.home()))))


def _remember(path: Path) -> None:
    preferences().setValue("folder", str(path.parent))
