"""Builds the self-contained application for this system, self-tests it, and packages it in dist/.

python3 installer/build.py
python3 installer/build.py --no-package    stop at the self-tested application in build/frozen
"""

import shutil
import sys

from qt_libraries import OFF_SCREEN_LIBRARIES, X11_LIBRARIES, install_debian_packages, missing_packages
from toolbox import BUILD, ROOT, install_in_new_environment, run

_LINUX_TOOLS = {"dpkg-shlibdeps": "dpkg-dev", "objdump": "binutils", "xz": "xz-utils"}


def main() -> None:
    if sys.platform == "linux":
        missing = missing_packages(OFF_SCREEN_LIBRARIES | X11_LIBRARIES)
        missing += [package for tool, package in _LINUX_TOOLS.items() if not shutil.which(tool)]
        if missing and not install_debian_packages(missing):
            sys.exit(1)
    if BUILD.exists():
        shutil.rmtree(BUILD)
    # A new environment, so that nothing of a developer's finds its way into the application.
    python = install_in_new_environment(BUILD / "venv", f"{ROOT}[installer]", "-c", ROOT / "constraints.txt")
    run(python, ROOT / "installer" / "freeze.py", *sys.argv[1:], cwd=BUILD)


if __name__ == "__main__":
    main()
