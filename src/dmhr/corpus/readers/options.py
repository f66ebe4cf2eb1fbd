"""Reading settings that take one value or several."""

from collections.abc import Sequence


def as_list(setting: str | Sequence[str] | None) -> list[str]:
    """The values in their order, each once."""
    if isinstance(setting, str):
        return [setting]
    return list(dict.fromkeys(setting or ()))
