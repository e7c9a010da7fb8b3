"""What is remembered between runs: the window's geometry, the last folder, the theme."""

from PySide6.QtCore import QSettings


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "PeerDesk", "PeerDesk")


def keep_preferences_in(folder: str) -> None:
    """For runs that must not touch the user's own preferences."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
