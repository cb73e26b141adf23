"""The prefixes in one of CT's settings files, validated."""

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from ct_tui.disk.reading import read_text
from ct_tui.markdown.bounded_yaml import LIMIT_KIB, YamlBroken, YamlTooLarge, load_yaml
from ct_tui.model.errors import FileError, because


class _Prefixes(BaseModel):
    gp_prefix: str = Field("", alias="gp-prefix", pattern="^([A-Z]{2,4})?$")
    project_prefix: str = Field("", alias="project-prefix")


def read_prefixes(path: Path) -> dict[str, str]:
    """`gp_prefix` and `project_prefix`, each only if the file sets it."""
    try:
        top = load_yaml(read_text(path) or "")
        nested = top.get("control-tower")
        merged = nested | top if isinstance(nested, dict) else top
        values = {key: "" if value in ("~", "null") else value for key, value in merged.items()}
        return _Prefixes.model_validate(values).model_dump(exclude_unset=True)
    except ValidationError as error:
        problem = error.errors()[0]
        raise FileError("bad-prefix-setting", path=path, key=problem["loc"][0], value=str(problem["input"])) from error
    except YamlBroken as error:
        raise FileError("bad-yaml", path=path, detail=because("yaml-line", line=error.line)) from error
    except YamlTooLarge as error:
        raise FileError("yaml-expands", path=path, limit=LIMIT_KIB) from error
