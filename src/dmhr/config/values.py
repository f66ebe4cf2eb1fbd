"""What the settings are made of: sections, and values with limits."""

import difflib
from collections.abc import Iterable
from typing import Annotated, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticCustomError

# The validation context of what a user wrote, as opposed to what a run recorded.
WRITTEN_BY_USER = "written by user"


class Section(BaseModel):
    """A mapping of config.yaml. A field has a default here only if it has none there."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)
    # Fields that the program fills in, and that users cannot set.
    derived: ClassVar[set[str]] = set()

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, written: object, info: ValidationInfo) -> object:
        if not isinstance(written, dict) or cls.model_config["extra"] == "allow":
            return written
        reserved = cls.derived if info.context == WRITTEN_BY_USER else set()
        known = [key for key in cls.model_fields if key not in reserved]
        for key in written:
            if key not in known:
                details = {"key": key, "hint": hint(str(key), known)}
                raise PydanticCustomError("unknown_key", "unknown setting `{key}`{hint}", details)
        return written


def hint(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the likeliest known one, or else all."""
    by_lower_case = {option.lower(): option for option in known}
    if close := difflib.get_close_matches(name.lower(), by_lower_case, n=1):
        return f"; did you mean `{by_lower_case[close[0]]}`?"
    return f"; known: {', '.join(by_lower_case.values())}"


def unknown_choice(key: str, chosen: object, known: Iterable[str]) -> PydanticCustomError:
    """The error for a section whose `key` names something that does not exist."""
    details = {"key": key, "chosen": str(chosen), "hint": hint(str(chosen), known)}
    return PydanticCustomError("unknown_choice", "unknown `{chosen}`{hint}", details)


def _as_written(value: object, check: ValidatorFunctionWrapHandler) -> object:
    """Names in the cache are hashes of settings, so 0 must not become 0.0."""
    check(value)
    return value


def _without_repeats(items: list) -> list:
    for index, item in enumerate(items):
        if item in items[:index]:
            raise ValueError(f"`{item}` is listed twice")
    return items


_Item = TypeVar("_Item")
_KEEP = WrapValidator(_as_written)

Distinct = Annotated[list[_Item], AfterValidator(_without_repeats)]
Text = Annotated[str, Field(min_length=1)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_+.-]*$")]
Names = Annotated[Distinct[Name], Field(min_length=1)]
Url = Annotated[str, Field(pattern="^https?://")]

Count = Annotated[int, Field(ge=1)]
Counts = Annotated[Distinct[Count], Field(min_length=1)]
CountOrZero = Annotated[int, Field(ge=0)]
EvenCount = Annotated[int, Field(ge=2, multiple_of=2)]

Number = Annotated[float, _KEEP]
Positive = Annotated[float, Field(gt=0), _KEEP]
NonNegative = Annotated[float, Field(ge=0), _KEEP]
Share = Annotated[float, Field(ge=0, le=1), _KEEP]
PositiveShare = Annotated[float, Field(gt=0, le=1), _KEEP]
ShareBelowOne = Annotated[float, Field(ge=0, lt=1), _KEEP]
