"""What `status` prints: the pipeline, and who is ready for the next step."""

from collections import Counter
from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.profile import Abilities, Decision
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import named
from ct_tui.present.frame import tier_counts
from ct_tui.present.lines import BLANK, Line, heading, line, muted, strong
from ct_tui.present.pipeline import stages
from ct_tui.rules.pipeline import next_steps
from ct_tui.stores.ct.grammar.paths import Roots

_READY_SHOWN = 12


def status_lines(
    roots: Roots, snapshot: Snapshot, abilities: Abilities, has_global: bool, tr: Translator, width: int
) -> Iterator[Line]:
    retired = sum(not entry.is_active for entry in snapshot.entries)
    totals = f"  {tr('entries-count', n=len(snapshot.entries))} · {tr('retired-count', n=retired)}"
    yield line(strong(roots.name), muted(totals))
    if not has_global and abilities.heeds_tiers:
        yield line(muted(tr("no-global-layer", path=roots.global_dir)))
    yield BLANK
    if not snapshot.entries:
        yield line(tr("list-empty", path=roots.learnings))
        return
    if not abilities.allows(Decision.PROMOTE):
        active = [entry for entry in snapshot.entries if entry.is_active]
        yield line(*tier_counts(snapshot))
        yield from (
            line(tr("status-in-store", store=tr(f"store-{store}"), n=n))
            for store, n in Counter(e.store for e in active).items()
        )
        return
    yield from (line(*tier_counts(snapshot)), BLANK, *stages(snapshot, tr, min(width, 100)))
    ready = [step for step in next_steps(snapshot, roots.name) if step.is_ready]
    yield from (BLANK, heading(tr("ready-heading")))
    for entry, target, _ in sorted(ready, key=lambda step: step.target == "global")[:_READY_SHOWN]:
        yield line(*named(entry, tr), muted(f"  → {tr(f'target-{target}')}"), hang=3)
    if len(ready) > _READY_SHOWN:
        yield line(muted(tr("cut-short", n=len(ready) - _READY_SHOWN)))
    elif not ready:
        yield line(muted(tr("ready-none")))
