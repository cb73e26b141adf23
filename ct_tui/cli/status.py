"""`status`. Scripts and prompts call it often, so its JSON imports as little as it can."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from ct_tui.cli import output
from ct_tui.cli.session import Session, exit_code, notices_json
from ct_tui.model.entry import TIERLESS_KINDS, Kind, Layer, State, Tier
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.lines import BLANK, Line, heading, line, muted, strong
from ct_tui.rules.stages import stage_counts

_READY_SHOWN = 12


def run_status(session: Session, arguments: Namespace) -> int:
    snapshot, roots = session.snapshot(), session.workspace.roots
    if session.json:
        places = {"project": roots.name, "folder": roots.folder, "global_dir": roots.global_dir}
        output.print_json({**places, "counts": _counts(snapshot), "notices": notices_json(snapshot.notices)})
    else:
        from ct_tui.cli.warnings import warn_of_lost_work

        warn_of_lost_work(session, snapshot)
        output.print_lines(_picture(session, snapshot))
    return exit_code(snapshot)


def _counts(snapshot: Snapshot) -> dict[str, object]:
    entries = snapshot.entries
    tiers = Counter(entry.tier or "unrated" for entry in entries if entry.kind not in TIERLESS_KINDS)
    counts: dict[str, object] = {"total": len(entries), "tier": {name: tiers[name] for name in (*Tier, "unrated")}}
    for name, values in (("state", State), ("layer", Layer), ("kind", Kind)):
        found = Counter(getattr(entry, name) for entry in entries)
        counts[name] = {value: found[value] for value in values}
    return counts | {"stage": {f"L{level}": count for level, count in enumerate(stage_counts(snapshot))}}


def _picture(session: Session, snapshot: Snapshot) -> Iterator[Line]:
    from ct_tui.present.entries import named
    from ct_tui.present.pipeline import picture
    from ct_tui.rules.pipeline import next_steps

    tr, roots = session.tr, session.workspace.roots
    retired = sum(not entry.is_active for entry in snapshot.entries)
    totals = f"  {tr('entries-count', n=len(snapshot.entries))} · {tr('retired-count', n=retired)}"
    yield line(strong(roots.name), muted(totals))
    if not session.workspace.has_global_layer():
        yield line(muted(tr("no-global-layer", path=roots.global_dir)))
    yield BLANK
    if not snapshot.entries:
        yield line(tr("list-empty", path=roots.learnings))
        return
    yield from picture(snapshot, tr, min(output.width(), 100))
    ready = [step for step in next_steps(snapshot, roots.name) if step.is_ready]
    yield from (BLANK, heading(tr("ready-heading")))
    for entry, target, _ in sorted(ready, key=lambda step: step.target == "global")[:_READY_SHOWN]:
        yield line(*named(entry, tr), muted(f"  → {tr(f'target-{target}')}"), hang=3)
    if len(ready) > _READY_SHOWN:
        yield line(muted(tr("cut-short", n=len(ready) - _READY_SHOWN)))
    elif not ready:
        yield line(muted(tr("ready-none")))
