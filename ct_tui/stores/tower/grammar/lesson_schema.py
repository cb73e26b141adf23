"""What a lesson's front matter may say. Imported only when there is such a lesson, since pydantic is slow to load."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from ct_tui.entries.front_matter import FrontMatter
from ct_tui.entries.status import read_status, says_unrated
from ct_tui.markdown.dates import first_date
from ct_tui.model import entry
from ct_tui.model.errors import Reason, because


def _such_that(holds: Callable[[str], object]) -> AfterValidator:
    def validate(value: str) -> str:
        if not holds(value):
            raise ValueError(value)
        return value

    return AfterValidator(validate)


def _is_status(value: str) -> bool:
    return read_status(value) != (None, entry.State.ACTIVE) or says_unrated(value) or value.lower() == "active"


_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_Text = str | list[str]


class LessonFrontMatter(BaseModel):
    """The keys of a lesson file that are checked. Other keys are the author's own, and are kept and shown."""

    id: str = Field("", pattern=r"^\w[\w.-]{0,63}$")
    kind: Annotated[Literal["pattern", "anti-pattern", "sequence"], _AnyCase] = "pattern"
    zone: Annotated[entry.Zone | None, _AnyCase] = None
    status: Annotated[str, _such_that(_is_status)] = ""
    count: str = Field("", pattern=r"^\d{1,9}(\D|$)")
    date: Annotated[str, _such_that(first_date)] = ""
    summary: str = ""
    trigger: _Text = ""
    pattern: _Text = ""
    action: _Text = ""
    example: _Text = ""
    source: _Text = ""
    projects: _Text = ""


def invalid_fields(front_matter: FrontMatter) -> Iterator[tuple[entry.Field, Reason]]:
    """The keys whose values are not valid. Each is checked alone, since `status` and `confidence` mean one thing."""
    values = front_matter.values or {}
    for field in front_matter.fields:
        key = field.label.casefold()
        name = key if key in LessonFrontMatter.model_fields else field.meaning
        value = values.get(field.label)
        if not name or not value:
            continue
        try:
            LessonFrontMatter.model_validate({name: value})
        except ValidationError:
            wanted = name if name in ("id", "kind", "zone", "status", "count", "date") else "text"
            yield field, because("front-matter-invalid", key=field.label, wanted=because(f"wanted-{wanted}"))
