"""Write a skill brief from a playbook. Nothing is ever installed."""

from dataclasses import dataclass, replace
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import file_stem, pass_gate, require_one_name
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import require_rated
from ct_tui.actions.tower import templates
from ct_tui.entries.editing import add_to_section, as_seen_from, replace_value
from ct_tui.markdown.invisible import visible
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan, Target
from ct_tui.model.profile import Decision
from ct_tui.rules.pipeline import playbook_sources
from ct_tui.stores.tower.grammar.playbooks import SKILL_NOTES, Playbook


@dataclass(frozen=True)
class WriteBrief:
    entries: tuple[Entry, ...]
    name: str = ""

    def plan(self, context: Context) -> Plan | Inquiry:
        playbooks = [_ready(entry) for entry in context.allowing(Decision.PROMOTE, self.entries)]
        require_one_name(self.name, playbooks)
        rename = Option(because("option-rename"), from_text=lambda typed: replace(self, name=typed), initial=self.name)
        plans = []
        for playbook in playbooks:
            stem = file_stem(self.name, playbook.title, playbook.id)
            path = context.roots.skill_briefs / f"{stem}.md"
            existing = context.files.document(path)
            if existing and f"playbook {playbook.id}." not in existing.text:
                return Inquiry(because("name-taken", path=path), (playbook,), (rename,))
            # A brief that is there already only lacks its note, as after a crash between the two files.
            edits: tuple[Edit, ...] = ()
            if not existing:
                text = visible(_text(context, as_seen_from(playbook, path), stem))
                edits = (Edit(path, "file", None, text),)
            plans.append(Plan((because("brief-made", ref=playbook.ref, path=path),), edits))
            plans.append(as_verdict(context, playbook, _noting(context, playbook, path)))
        options = (rename,) if len(playbooks) == 1 else ()
        return Plan.of(plans)._replace(needs_consent=True, options=options).about(*playbooks)


def _ready(entry: Entry) -> Playbook:
    playbook = require_rated(entry)
    if not isinstance(playbook, Playbook):
        raise Refused("playbooks-only", ref=entry.ref)
    if playbook.has_brief:
        raise Refused("has-brief", ref=entry.ref)
    pass_gate(playbook, Target.SKILL)
    return playbook


def _text(context: Context, playbook: Playbook, stem: str) -> str:
    refs = sorted(playbook_sources(playbook, context.roots.name))
    sources = [entry for ref in refs for entry in context.snapshot.with_id(ref)]
    location = playbook.path.relative_to(context.roots.root(playbook.layer).parent).as_posix()
    return templates.brief(stem, playbook, location, sources, context.today)


def _noting(context: Context, playbook: Playbook, brief: Path) -> Playbook:
    marked = add_to_section(playbook, SKILL_NOTES, f"- {context.today} skill brief：_skill-briefs/{brief.name}")
    flag = next((field for field in marked.fields if field.label == "Skill 候選"), None)
    return replace_value(marked, flag, "是") if flag else marked
