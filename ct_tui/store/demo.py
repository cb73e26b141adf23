"""A scratch copy of the sample project."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ct_tui.model.snapshot import Roots
from ct_tui.store.locations import bundled, find_roots


@contextmanager
def scratch_sample() -> Iterator[tuple[Roots, Path]]:
    """The copy's roots and a state folder of its own, both gone afterwards."""
    source = bundled("sample_project")
    with tempfile.TemporaryDirectory(prefix="ct-tui-demo-", ignore_cleanup_errors=True) as scratch:
        project = Path(scratch) / "ferryline"
        # Not copytree: an installed copy may be read-only, and its modes must not come along.
        for path in source.rglob("*"):
            if path.is_file():
                target = project / path.relative_to(source)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
        yield find_roots(project, project / "global-layer"), Path(scratch) / "state"
