"""The styles and the sample project that come with the package."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def bundled(name: str) -> Path:
    """`styles` or `sample_project`: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "_bundled" / name
    return inside if inside.is_dir() else package.parent / name


@contextmanager
def scratch_sample() -> Iterator[tuple[Path, Path, Path]]:
    """A copy of the sample project, its sibling that has no CT, and their own state folder, all gone afterwards."""
    source = bundled("sample_project")
    with tempfile.TemporaryDirectory(prefix="ct-tui-demo-", ignore_cleanup_errors=True) as scratch:
        project = Path(scratch) / "ferryline"
        # Not copytree: an installed copy may be read-only, and its modes must not come along.
        for path in source.rglob("*"):
            if path.is_file():
                target = project / path.relative_to(source)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
        # Inside the sample, it would be taken for a part of that project.
        sibling = (project / "siblings" / "berth-map").rename(project.with_name("berth-map"))
        yield project, sibling, Path(scratch) / "state"
