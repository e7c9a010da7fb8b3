"""What the scripts here share. Standard library only, since some run before anything is installed."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICONS = BUILD / "icons"
RECIPES = ROOT / "installer" / "recipes"
PUBLISHER = "The PeerDesk authors"
FILE_TYPE = "PeerDesk project"
_PAUSES_SECONDS = (5, 15, 30, 60)
Result = TypeVar("Result")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Set-up talks on standard error, which leaves standard output to peerdesk."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(list(map(str, command)), stdout=sys.stderr, env=environment).returncode == 0


def run(*command: object, cwd: Path | None = None) -> None:
    if subprocess.run(list(map(str, command)), cwd=cwd).returncode:
        sys.exit(f"This failed; its reason is above: {' '.join(map(str, command))}")


def retried(attempt: Callable[[], Result]) -> Result:
    """For steps that fail now and then through no fault of ours."""
    for pause in _PAUSES_SECONDS:
        try:
            return attempt()
        except (OSError, subprocess.CalledProcessError) as error:
            say(f"{error}. Trying again in {pause} seconds.")
            time.sleep(pause)
    return attempt()


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_in_new_environment(folder: Path, requirement: object, *options: object) -> Path:
    """Returns the environment's Python. `options` go to pip."""
    say(f"Installing {requirement}")
    run(sys.executable, "-m", "venv", folder)
    python = python_in(folder)
    usual = ("-q", "--disable-pip-version-check", "--no-compile")
    run(python, "-m", "pip", "install", *usual, *options, requirement)
    return python


def self_test(program: Path) -> None:
    """From an empty folder and with an empty PATH, so that neither the checkout nor a Python can help."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with tempfile.TemporaryDirectory() as empty:
        if subprocess.run([program, "--self-test"], cwd=empty, env=environment | {"PATH": empty}).returncode:
            sys.exit(f"The self-test of {program} failed.")


def bytes_in(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.lstat().st_size for file in files if not file.is_dir())
