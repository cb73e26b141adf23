"""The gate, file name and cautions of a promotion that writes to another file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import slug
from ct_tui.model.entry import Entry, Kind, Layer
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Target, unmet
from ct_tui.rules import pipeline
from ct_tui.rules.track_record import is_disputed


def pass_gate(entry: Entry, target: Target) -> None:
    if missing := unmet(pipeline.gate(entry, target)):
        raise Refused("gate-closed", ref=entry.ref, missing=missing)


def file_stem(typed: str, *fallbacks: str) -> str:
    if typed and not slug(typed):
        raise UsageError("bad-name", name=typed)
    stems = map(slug, (typed, *fallbacks))
    return next((stem for stem in stems if stem), "")


def require_one_name(name: str, entries: Sequence[Entry]) -> None:
    if name and len(entries) > 1:
        raise UsageError("one-name")


def other_layer(layer: Layer) -> Layer:
    return Layer.GLOBAL if layer is Layer.PROJECT else Layer.PROJECT


def creation_notice(context: Context, path: Path) -> list[Reason]:
    folder = context.roots.global_dir
    creates = path.is_relative_to(folder) and not context.files.exists(folder)
    return [because("creates-global", path=folder)] if creates else []


def cautions(entries: Sequence[Entry]) -> Iterator[Reason]:
    """What to know before these lessons are turned into something to follow."""
    for entry in entries:
        if entry.kind is not Kind.SEQUENCE and not rule_of(entry).holds_advice:
            yield because("no-action", ref=entry.ref)
    yield from disputes(entries)


def disputes(entries: Sequence[Entry]) -> list[Reason]:
    return [because("is-disputed", ref=entry.ref) for entry in entries if is_disputed(entry)]
