"""Make a playbook of one or more lessons."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

from ct_tui.actions.context import Context
from ct_tui.actions.new_files import cautions, creation_notice, file_stem, other_layer
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import editable, require_lesson, require_text
from ct_tui.actions.tower import templates
from ct_tui.entries.editing import as_seen_from, noted, set_field
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.invisible import visible
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Refused, UsageError, because
from ct_tui.model.plans import Inquiry, Option, Plan, Request, Target, unmet
from ct_tui.model.profile import Decision
from ct_tui.rules import pipeline
from ct_tui.rules.confidence import is_trusted
from ct_tui.rules.remembered import TypedPrefix


@dataclass(frozen=True)
class MakePlaybook:
    entries: tuple[Entry, ...]
    name: str = ""
    layer: Layer = Layer.PROJECT
    prefix: str = ""
    override: str | None = None  # a reason to pass the gate
    text: str | None = None  # the preview as the person edited it

    def plan(self, context: Context) -> Plan | Inquiry:
        entries = [require_lesson(entry) for entry in context.allowing(Decision.PROMOTE, self.entries)]
        override = "" if self.override is None else require_text(self.override, "reason")
        for entry in entries:
            missing = unmet(pipeline.gate(entry, Target.PLAYBOOK))
            if missing and not override:
                option = Option(because("option-override"), from_text=lambda why: replace(self, override=why))
                return Inquiry(because("playbook-gate", ref=entry.ref, missing=missing), (entry,), (option,))
            linked = pipeline.playbook_of(entry)
            if linked and any(playbook.is_active for playbook in context.snapshot.with_id(linked)):
                raise Refused("has-playbook", ref=entry.ref, playbook=linked)

        if made := _unlinked_playbook(context, entries):
            playbook_id = made.id
            plan = Plan((because("playbook-linked", refs=[entry.ref for entry in entries], playbook=made.id),))
        elif prefix := playbook_prefix(context, self.prefix):
            playbook_id = next_playbook_id(context, prefix)
            needed_override = "" if all(map(is_trusted, entries)) else override
            plan = self._new_file(context, playbook_id, [*entries], needed_override)
        else:
            return prefix_question(lambda typed: replace(self, prefix=typed))
        plans = [plan, self._remembering(context)]
        for entry in entries:
            review = ReviewLine(context.today, Event.MADE_PLAYBOOK, playbook_id)
            if not is_trusted(entry):
                review = ReviewLine(context.today, Event.GATE_OVERRIDDEN, detail=override)
            plans.append(as_verdict(context, entry, noted(set_field(entry, "playbook", playbook_id), review)))
        return Plan.of(plans).about(*entries)

    def _remembering(self, context: Context) -> Plan:
        if not self.prefix.strip():
            return Plan()
        typed = TypedPrefix(playbook_prefix(context, self.prefix))
        return Plan(remembered=(typed.saving(context.reviewed),))

    def _new_file(self, context: Context, playbook_id: str, entries: list[Entry], override: str) -> Plan:
        """Write the playbook's file, offering to edit, rename or move it first."""
        first = entries[0]
        path = context.roots.playbooks(self.layer) / f"{playbook_id}-{file_stem(self.name, first.title, first.id)}.md"
        name = one_line(self.name) or first.title or first.id
        linked = [as_seen_from(editable(entry), path) for entry in entries]
        text = templates.playbook(name, linked, context.roots.name, self.layer, context.today, override)
        if self.text is not None:
            require_text(self.text, "playbook")
            text = self.text.replace("\r\n", "\n").rstrip() + "\n"
        text = visible(text)
        outcomes = [because("playbook-made", refs=[entry.ref for entry in entries], playbook=playbook_id)]
        outcomes += [*creation_notice(context, path), *cautions(entries)]
        if empty := templates.empty_sections(text):
            outcomes.append(because("sections-empty", sections=empty))
        options = [Option(because("option-edit"), from_text=lambda edited: replace(self, text=edited), initial=text)]
        # Either of these would fill the file anew, and lose the person's edits.
        if self.text is None:
            layer = other_layer(self.layer)
            options += [
                Option(because("option-rename"), from_text=lambda typed: replace(self, name=typed), initial=name),
                Option(because("option-layer", layer=layer), replace(self, layer=layer)),
            ]
        return Plan(tuple(outcomes), (Edit(path, "file", None, text),), needs_consent=True, options=tuple(options))


def _unlinked_playbook(context: Context, entries: Sequence[Entry]) -> Entry | None:
    """A playbook that already names these entries and only lacks their links, as after a crash between the files."""
    refs = {entry.ref for entry in entries}
    linked_ids = set()
    for entry in entries:
        linked_ids |= {pipeline.playbook_of(namesake) for namesake in context.snapshot.with_id(entry.id)}
    for playbook in context.snapshot.active(Kind.PLAYBOOK):
        if playbook.id not in linked_ids and pipeline.playbook_sources(playbook, context.roots.name) >= refs:
            return playbook
    return None


def playbook_prefix(context: Context, typed: str) -> str:
    """The letters in a new playbook's id: those typed now, else CT's setting, else those typed before, else none."""
    remembered = TypedPrefix.read(context.reviewed).letters
    prefix = normalize("NFKC", typed).strip().upper() or context.files.playbook_prefix() or remembered
    if prefix and not re.fullmatch("[A-Z]{2,4}", prefix):
        raise UsageError("bad-prefix", prefix=prefix)
    return prefix


def prefix_question(with_prefix: Callable[[str], Request]) -> Inquiry:
    return Inquiry(because("needs-prefix"), (), (Option(because("option-prefix"), from_text=with_prefix),))


def next_playbook_id(context: Context, prefix: str) -> str:
    # A playbook that cannot be read still holds its number.
    names = [entry.id for entry in context.snapshot.entries if entry.kind is Kind.PLAYBOOK]
    names += [notice.path.name for notice in context.snapshot.notices]
    taken = (re.match(rf"(?i)GP-{prefix}-(\d{{1,9}})", name) for name in names)
    highest = max((int(found[1]) for found in taken if found), default=0)
    return f"GP-{prefix}-{highest + 1:03}"
