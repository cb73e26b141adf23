"""Publish a lesson as one line of a file that agents load at every start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from ct_tui.actions.context import Context
from ct_tui.actions.left_out import left_out
from ct_tui.actions.new_files import cautions, other_layer
from ct_tui.actions.planning import as_verdict, confirmed_too
from ct_tui.actions.reach import reach_of
from ct_tui.actions.to_rules import code_gone, let_through, offer_to_confirm, replacing_inherited
from ct_tui.actions.wording import can_hold_a_wording, typed_words, wording_option
from ct_tui.analysis.elsewhere import LearnedIn
from ct_tui.entries.approval import is_newly_confirmed, short_crc
from ct_tui.entries.editing import noted
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.one_line import as_list_item, words_of
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.language import tokens
from ct_tui.markdown.marked_block import find_block, label_of
from ct_tui.markdown.secrets import secret_in
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Inquiry, Option, Plan, Target
from ct_tui.rules.changed import awaits_approval
from ct_tui.rules.cost import is_a_paragraph
from ct_tui.rules.loading import is_generated
from ct_tui.rules.rules_files import PublishedRules


@dataclass(frozen=True)
class Publish:
    """Copy each lesson as one line to AGENTS.md or Claude's rules. Doing it again replaces an outdated line."""

    entries: tuple[Entry, ...]
    to: Target
    layer: Layer = Layer.PROJECT
    text: str | None = None  # the person's own words for the line
    confirms: bool = False
    wording: str | None = None  # the person's words for the rule itself, which the lesson is confirmed with
    file: str | None = None  # in place of the target's own, from the project's root

    @property
    def _has_typed_words(self) -> bool:
        return self.text is not None or self.wording is not None

    def plan(self, context: Context) -> Plan | Inquiry:
        if self._has_typed_words and len(context.all_current(self.entries)) > 1:
            raise UsageError("one-text")
        if inquiry := offer_to_confirm(context, self, self.to):
            return inquiry
        file = self.file_in(context)
        if inquiry := self._ask_for_words(context, file):
            return inquiry
        plan = context.plan_each(self.entries, lambda entry: self._publish(context, entry, file))
        layer = other_layer(self.layer)
        moved = Option(because(f"option-publish-{layer}"), replace(self, layer=layer))
        about = about_file(context, file, context.all_current(self.entries), plan)
        about = about._replace(options=(moved,) if self.file is None else ())
        return Plan.of([plan, about])._replace(for_every_project=self.layer is Layer.GLOBAL)

    def file_in(self, context: Context) -> PublishedRules:
        """The file to publish to. Refuses one that must not be written, before anything is asked."""
        usual = (each for each in context.roots.destinations if (each.target, each.layer) == (self.to, self.layer))
        destination = next(usual, None) if self.file is None else context.files.destination_at(self.file)
        if destination is None:
            raise Refused("memory-folder-only")
        return file_at(context, destination)

    def _ask_for_words(self, context: Context, file: PublishedRules) -> Inquiry | None:
        """The question for a lesson that gives no ready line, if there is one and the person has typed no words."""
        entries = context.all_current(self.entries)
        if self._has_typed_words:
            return None
        lessons = [let_through(context, entry, self.to, self.confirms) for entry in entries]
        lacking = [lesson for lesson in lessons if not line_kept(lesson, file) and file.why_no_line(lesson)]
        if not lacking:
            return None
        for lesson in lacking:
            rule = rule_of(lesson)
            # A rule with a secret has no line for the writer to refuse.
            if kind := secret_in(f"{rule.title}\n{rule.trigger}\n{rule.action}"):
                raise Refused("secret", path=file.path, kind=because(f"secret-{kind}"))
        first = lacking[0]
        why = because(f"no-line-{file.why_no_line(first)}")
        reason = because("needs-wording", ref=first.ref, why=why)
        if len(entries) > 1:
            raise Refused(reason.code, **reason.values)
        # A row has no room for a wording, so its words go into the line alone.
        from_text = self._worded if can_hold_a_wording(first) else self._reworded
        option = wording_option(first, from_text)
        option = option._replace(is_your_rule=True, publishes_to=file.destination)
        return Inquiry(reason, (first,), (option,))

    def _publish(self, context: Context, entry: Entry, file: PublishedRules) -> Plan:
        lesson = let_through(context, entry, self.to, self.confirms, self.wording)
        kept = line_kept(lesson, file) if self.text is None else ""
        inherited = replacing_inherited(context, entry, [file])
        saying_so, written = with_line(
            context, entry, lesson, file, self.text, kept, has_other_edits=bool(inherited.edits)
        )
        words = words_of(kept) or self.text or file.ready_words(lesson)
        reword = Option(because("option-reword"), from_text=self._reworded, initial=words)
        if self.text is None:  # words that are given are a remedy's or a command's, and get the plain preview
            reword = reword._replace(wording_for=entry, is_your_rule=True, publishes_to=file.destination)
        written = written._replace(options=(reword,) if len(self.entries) == 1 else ())
        if not written.needs_consent:
            return written
        confirmed = Plan(tuple(confirmed_too(entry, lesson)))
        return Plan.of([confirmed, written, inherited, as_verdict(context, entry, saying_so)])

    def _reworded(self, text: str) -> "Publish":
        return replace(self, text=text) if self.wording is None else self._worded(text)

    def _worded(self, text: str) -> "Publish":
        return replace(self, wording=text)


def file_at(context: Context, destination: Destination) -> PublishedRules:
    """The file to publish to. Refuses one that must not be written."""
    path = destination.path
    context.files.require_publishable(path)
    document = context.files.document(path)
    if document is None:
        context.files.require_harmless(path)
    elif is_generated(document.text):
        raise Refused("is-generated", path=path)
    else:
        find_block(path, document.text)  # which refuses a damaged block
    return context.files.published_rules(destination)


def about_file(context: Context, file: PublishedRules, lessons: Sequence[Entry], plan: Plan) -> Plan:
    """Say who will get the lines that the plan writes to this file, and who will not."""
    return Plan((*reach_of(context, file, lessons, plan), *_ignored(context, file)))


def with_line(
    context: Context,
    entry: Entry,
    lesson: MarkdownEntry,
    file: PublishedRules,
    typed: str | None = None,
    kept: str = "",
    has_other_edits: bool = False,
) -> tuple[MarkdownEntry, Plan]:
    """The lesson with its line in this file noted, and the plan that writes the line. `entry` is the lesson as it was.

    The line is `kept` if there is one, else the `typed` words, else the lesson's ready line.
    """
    old = file.find(lesson)
    words = file.ready_words(lesson) if typed is None else typed_words(typed)
    new = kept or as_list_item(words, _free_label(context, lesson, file))
    about = {"ref": lesson.ref, "file": file.name, "line": new, "tokens": tokens(new)}
    is_settled = new == old and not file.is_outdated(lesson) and not has_other_edits
    if is_settled and not is_newly_confirmed(entry, lesson):
        return lesson, Plan((because("already-published", **about),))
    # After a crash between the two files, the line is there and the lesson does not say so.
    edits = () if new in file.rules else (file.edit(old or None, new),)
    outcomes = [because("republished" if old else "published", **about)]
    if old and edits:
        outcomes.append(because("words-replaced", line=old))
    if not old and edits and label_of(new) in map(label_of, file.rules):
        outcomes.append(because("label-taken", label=label_of(new), file=file.name))
    if typed is None:
        outcomes += cautions([lesson])
        if edits:
            outcomes += left_out(lesson, words)
    outcomes += code_gone(context, entry)
    if file.reveals(lesson):
        outcomes.append(because("private-lesson", ref=lesson.ref, file=file.name, label=label_of(new)))
    if is_a_paragraph(new):
        outcomes.append(because("long-rule", ref=lesson.ref))
    saying_so = noted(lesson, file.review_line(lesson, new, context.today))
    if not file.reviews(saying_so):
        raise Refused("not-for-publishing", name=file.name)  # its line could never be found again
    return saying_so, Plan(tuple(outcomes), edits, needs_consent=True)


def line_kept(lesson: Entry, file: PublishedRules) -> str:
    """The lesson's line in the file, unless it is outdated: until then, the words that someone chose for it stand."""
    return "" if file.is_outdated(lesson) else file.find(lesson)


def _ignored(context: Context, file: PublishedRules) -> list[Reason]:
    is_ignored = file.layer is Layer.PROJECT and context.files.is_ignored(file.path)
    return [because("ignored-file", file=file.name)] if is_ignored else []


def _free_label(context: Context, lesson: Entry, file: PublishedRules) -> str:
    """A label for the lesson's line that no other lesson's line has."""
    label = file.label_for(lesson)
    if not file.labelled(label):
        return label
    # A renamed lesson's line keeps its old id, which may since have passed to this lesson.
    others = (other for other in context.snapshot.entries if other.ref != lesson.ref)
    taken = {label_of(file.find(other)) for other in others}
    if file.layer is Layer.GLOBAL and lesson.layer is Layer.PROJECT:
        lines_we_wrote = {file.find(lesson), *context.blocks_written(file.path)}
        another_project_has_the_label = not lines_we_wrote.issuperset(file.labelled(label))
        if another_project_has_the_label:
            label = _label_with_project_tag(context, lesson)
    numbered = (f"{label}.{number}" for number in count(2))
    return next(each for each in chain([label], numbered) if each not in taken)


def _label_with_project_tag(context: Context, lesson: Entry) -> str:
    """The label in a global file where another project of the same name came first, such as `api-3fa2/testing`."""
    tag = short_crc(str(context.roots.project))[1:5]
    return f"{context.roots.name}-{tag}/{lesson.ref}"


@dataclass(frozen=True)
class PublishForAll:
    """Publish to a global file a lesson that other projects learned too, offering any line that one has there."""

    entry: Entry
    to: Target
    elsewhere: tuple[LearnedIn, ...]
    text: str | None = None

    def plan(self, context: Context) -> Plan | Inquiry:
        lesson = context.current(self.entry)
        # Saying yes to the preview confirms it, but a change since its review has to be seen first.
        confirms = not awaits_approval(lesson, context.reviewed)
        publish = Publish((lesson,), self.to, layer=Layer.GLOBAL, text=self.text, confirms=confirms)
        file = publish.file_in(context)
        labels = {each.label for each in self.elsewhere}
        lines = [rule for rule in file.rules if label_of(rule) in labels]
        # Opposites look alike too, so only a person can say that other words mean the same.
        is_worded = self.text is not None or line_kept(lesson, file)
        if lines and not is_worded and file.ready_words(lesson) not in map(words_of, lines):
            theirs = words_of(lines[0])
            label = label_of(lines[0])
            join = Option(because("option-their-line"), replace(publish, text=theirs))
            options = join, Option(because("option-own-line"), publish)
            return Inquiry(because("their-words-differ", label=label, words=theirs, ref=lesson.ref), (lesson,), options)
        planned = publish.plan(context)
        if isinstance(planned, Inquiry):
            return planned
        there = []
        for project, other in self.elsewhere:
            there.append(because("learned-there", project=project, ref=other.ref, title=other.title))
        return planned._replace(outcomes=(*there, *planned.outcomes))
