"""All that the first frame does without. The app, its screens and its tabs reach it only through `ui/later.py`."""

from ct_tui.present import findings, next_steps, question_rows
from ct_tui.ui.dialogs import help as help_dialog
from ct_tui.ui.dialogs import match, search
from ct_tui.ui.flows import all_projects, decision, evidence, forms, going_back, sprint, switching
from ct_tui.workspace import decisions

__all__ = [
    "all_projects",
    "decision",
    "decisions",
    "evidence",
    "findings",
    "forms",
    "going_back",
    "help_dialog",
    "match",
    "next_steps",
    "question_rows",
    "search",
    "sprint",
    "switching",
]
