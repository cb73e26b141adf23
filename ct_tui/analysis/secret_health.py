"""The project's records in which an earlier release left a secret."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.secrets import secret_in
from ct_tui.model.snapshot import Snapshot
from ct_tui.stores.agents.grammar.documents import StoreDocument
from ct_tui.stores.agents.grammar.masking import masked_record, with_masked_verdicts
from ct_tui.stores.agents.grammar.record import Record, RecordDocument


class ExposedRecord(NamedTuple):
    document: RecordDocument
    masked: Record
    kind: str  # of its secret, or `part` where it has only a piece of one


def exposed_records(snapshot: Snapshot, folder: Path) -> Iterator[ExposedRecord]:
    """The records in `folder`, the project's, that masking would change."""
    documents = snapshot.documents.values()
    shared = [each for each in documents if isinstance(each, RecordDocument) and each.path.parent == folder]
    if not shared:
        return
    files = [each.text for each in documents if isinstance(each, StoreDocument) and secret_in(each.text)]
    for document in shared:
        record = document.record
        if record is None:
            continue
        masked = masked_record(with_masked_verdicts(record, record.verdicts.text), files)
        if masked != record:
            yield ExposedRecord(document, masked, secret_in(document.text) or "part")
