"""The boundary behind which the decisions, flows and dialogs load, so that the first frame need not wait for them.

`later.forms` is the `forms` of `ui/deciding.py`. That module loads just after the first frame, or at its first use.
"""

from types import ModuleType
from typing import TYPE_CHECKING


def load() -> ModuleType:
    from ct_tui.ui import deciding

    return deciding


if TYPE_CHECKING:
    from ct_tui.ui.deciding import *  # noqa: F403
else:

    def __getattr__(name: str) -> ModuleType:
        return getattr(load(), name)
