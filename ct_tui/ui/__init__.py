"""The dashboard.

What the first frame can do without is loaded just after it, which saves about a quarter of the start. For that, the
app, the screens and the tabs import these modules whole, and take no name from them until it is used.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType

_AFTER_FIRST_FRAME = {
    "ct_tui.workspace": "decisions",
    "ct_tui.present": "question_rows findings next_steps pipeline",
    "ct_tui.ui.dialogs": "help match search",
    "ct_tui.ui.flows": "comparing deciding evidence forms history projects sprint",
}


def _defer(package: str, name: str) -> ModuleType:
    if f"{package}.{name}" not in sys.modules and (spec := find_spec(f"{package}.{name}")) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        sys.modules[spec.name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], name, module)
    return sys.modules[f"{package}.{name}"]


_DEFERRED = [_defer(package, name) for package, names in _AFTER_FIRST_FRAME.items() for name in names.split()]


def load_the_rest() -> None:
    """Before any thread starts, since two must not load one module at once."""
    for module in _DEFERRED:
        vars(module)
