"""Randomised reviewer assignment and calibrated rankings for small workshops.

The names in `__all__` are the public interface. Every module below this one is internal.
"""

from typing import TYPE_CHECKING, Any

from peerdesk.model.errors import InfeasibleError, InputError
from peerdesk.model.version import VERSION as __version__

if TYPE_CHECKING:
    from peerdesk.workflow.api.rank import rank
    from peerdesk.workflow.api.solve import solve

__all__ = ["InfeasibleError", "InputError", "__version__", "rank", "solve"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the window and --version don't wait for scipy.
    if name == "solve":
        from peerdesk.workflow.api.solve import solve

        return solve
    if name == "rank":
        from peerdesk.workflow.api.rank import rank

        return rank
    raise AttributeError(f"module 'peerdesk' has no attribute {name!r}")
