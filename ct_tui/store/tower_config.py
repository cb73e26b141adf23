"""CT's own settings, of which we need the playbook prefix."""

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from ct_tui.markdown.front_matter import load_yaml
from ct_tui.model.errors import FileError
from ct_tui.model.snapshot import Roots
from ct_tui.store.reading import read_text

_PREFIX = "^([A-Z]{2,4})?$"


class _Prefixes(BaseModel):
    gp_prefix: str = Field("", alias="gp-prefix", pattern=_PREFIX)
    project_prefix: str = Field("", alias="project-prefix")


def playbook_prefix(roots: Roots) -> str:
    """Empty when none is set. The project's file overrides the global one key by key."""
    values: dict[str, str] = {}
    for path in (roots.global_dir / "config.yaml", roots.folder / "_tower-config.yaml"):
        values |= _read(path).model_dump(exclude_unset=True)
    return values.get("gp_prefix") or values.get("project_prefix", "")


def _read(path: Path) -> _Prefixes:
    try:
        top = load_yaml(read_text(path) or "")
        nested = top.get("control-tower")
        merged = (nested if isinstance(nested, dict) else {}) | top
        return _Prefixes.model_validate({key: "" if value in ("~", "null") else value for key, value in merged.items()})
    except ValidationError as error:
        problem = error.errors()[0]
        raise FileError("bad-prefix-setting", path=path, key=problem["loc"][0], value=str(problem["input"])) from error
    except ValueError as error:
        raise FileError("bad-yaml", path=path, detail=str(error)) from error
