"""Light and dark colours, and the one style sheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

CHOICES = ("system", "light", "dark")


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    stripe: str
    sidebar: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    alert: str
    alert_tint: str
    caution_tint: str
    scale: tuple[str, ...]
    """Steady in lightness, so that it reads the same with any colour vision."""
    series: tuple[str, str, str]


LIGHT = Colours(
    *("#f6f7f9", "#ffffff", "#f5f7f9", "#e9edf1", "#cfd6dd", "#1b242c", "#56626e", "#1f6f8b", "#ffffff"),
    *("#e0eff5", "#b8480a", "#fde9e0", "#fff4d6"),
    scale=("#ffffff", "#bfe3e0", "#5fb3c4", "#2a6fa8", "#16265c"),
    series=("#1f6f8b", "#c8680a", "#7b5ea7"),
)
DARK = Colours(
    *("#1e2329", "#15191e", "#1b2026", "#171b20", "#3a434d", "#e6ebef", "#a0acb8", "#5cb8d6", "#0c1a20"),
    *("#1d3540", "#ff9a5c", "#45281c", "#3f371b"),
    scale=("#15191e", "#1f4468", "#2a86a3", "#79ccc0", "#f2fad0"),
    series=("#5cb8d6", "#f0a04b", "#b9a0e8"),
)

_STYLE = """
QLabel[role="title"] {{ font-size: {title}pt; font-weight: 600; }}
QLabel[role="lead"] {{ font-size: {lead}pt; font-weight: 600; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {muted}; }}
QPushButton {{ padding: 5px 14px; border: 1px solid {line}; border-radius: 5px; background: {base}; }}
QPushButton:hover {{ background: {tint}; }}
QPushButton:focus {{ border-color: {text}; }}
QPushButton[role="primary"] {{
    background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: 600;
}}
QPushButton[role="primary"]:focus, QPushButton[role="primary"]:hover {{ border-color: {text}; }}
QPushButton:disabled, QPushButton[role="primary"]:disabled {{
    background: {window}; color: {faint}; border-color: {line};
}}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 8px; }}
QFrame[role="info"] {{ background: {tint}; border-radius: 6px; }}
QFrame[role="caution"] {{ background: {caution_tint}; border-radius: 6px; }}
QFrame[role="error"] {{ background: {alert_tint}; border-radius: 6px; }}
QListWidget#steps {{
    background: {sidebar}; border: none; padding: 10px 8px; outline: none; font-size: {step}pt;
}}
QListWidget#steps::item {{ padding: 10px 8px; border-radius: 6px; border: 1px solid transparent; }}
QListWidget#steps::item:hover {{ background: {tint}; }}
QListWidget#steps::item:selected {{ background: {accent}; color: {on_accent}; }}
QListWidget#steps::item:focus {{ border-color: {text}; }}
QHeaderView::section {{
    background: {window}; color: {muted}; border: none; border-bottom: 1px solid {line}; padding: 3px 6px;
}}
QTableView {{ border: 1px solid {line}; }}
QTableView::item {{ padding: 0 4px; }}
QCheckBox::indicator:unchecked {{ border: 1px solid {muted}; border-radius: 2px; background: {base}; }}
QTabWidget::pane {{ border: 1px solid {line}; background: {base}; top: -1px; }}
QTabBar::tab {{ padding: 5px 12px; color: {muted}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:focus {{ background: {tint}; }}
QToolTip {{ background: {base}; color: {text}; border: 1px solid {line}; padding: 4px; }}
"""


_on_paper: list[Colours] = []


@contextmanager
def on_paper() -> Iterator[None]:
    """Whatever is drawn meanwhile is drawn for a white page."""
    _on_paper.append(LIGHT)
    try:
        yield
    finally:
        _on_paper.pop()


def colours() -> Colours:
    if _on_paper:
        return LIGHT
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(choice: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT
    faint = QColor(chosen.muted).lighter(160 if chosen is LIGHT else 65).name()
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.base), QColor(chosen.window))
    for colour, roles in (
        (chosen.base, [role.Base, role.ToolTipBase]),
        (chosen.base if chosen is LIGHT else chosen.line, [role.Button]),
        (chosen.stripe, [role.AlternateBase]),
        (chosen.text, [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]),
        (chosen.muted, [role.PlaceholderText]),
        (chosen.accent, [role.Highlight, role.Link, role.Accent]),
        (chosen.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText, role.Highlight, role.Accent):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(faint))
    palette.setColor(QPalette.ColorGroup.Disabled, role.Button, QColor(chosen.window))
    size = app.font().pointSizeF()
    sizes = {"title": size * 1.7, "lead": size * 1.25, "step": size * 1.12}
    style = _STYLE.format(**vars(chosen), **sizes, faint=faint)
    if app.styleSheet() != style:
        app.setPalette(palette)
        app.setStyleSheet(style)
