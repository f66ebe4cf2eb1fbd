"""The options that say how corpus files are read. They mirror a source's settings."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from dmhr.errors import InputError


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="How to read the text")


FileFormat = Annotated[str | None, _option("By default from each file's name.")]
FileEncoding = Annotated[str | None, _option("For instance windows-1250.")]
Layout = Annotated[str | None, _option("Of plain text: lines, paragraphs, document or sentences.")]
Lines = Annotated[int | None, _option("Group this many lines of plain text.")]
Members = Annotated[
    list[str] | None, _option("Which files of an archive, such as '*.conllu'. May be repeated.")
]
Columns = Annotated[str | None, _option("Of vertical text, such as form,msd,lemma.")]
TextField = Annotated[
    list[str] | None, _option("Of records, such as articles.body. May be repeated.")
]
Fields = Annotated[
    list[str] | None, _option("The other fields to keep, such as date,portal. May be repeated.")
]
Remove = Annotated[
    list[str] | None, _option("A regular expression for what is not text. May be repeated.")
]
CutShort = Annotated[bool, _option("TEI that ends early.", "--cut-short")]
Unique = Annotated[bool, _option("Keep each sentence of a file once.", "--unique-sentences")]

_SETTINGS = (
    "format",
    "encoding",
    "layout",
    "lines_per_document",
    "members",
    "columns",
    "text_field",
    "fields",
    "remove",
    "cut_short",
    "unique_sentences",
)
_SETTING_IN_MESSAGE = re.compile(f"`({'|'.join(_SETTINGS)})`")


def source_settings(context: typer.Context) -> dict[str, Any]:
    """The reading options that were typed, as a source of an experiment file would have them."""
    typed = {name: context.params.get(name) for name in _SETTINGS}
    return {name: _as_setting(name, value) for name, value in typed.items() if value}


def _as_setting(name: str, value: Any) -> Any:
    if name == "columns":
        return _split_at_commas(value)
    if name == "fields":
        return list(dict.fromkeys(_split_at_commas(",".join(value))))
    if name in ("members", "text_field", "remove"):
        return one_or_several(list(dict.fromkeys(value)))
    return value


def _split_at_commas(text: str) -> list[str]:
    return re.split(r"\s*,\s*", text)


def one_or_several(values: list[str]) -> str | list[str]:
    """A single value is written without a list."""
    return values[0] if len(values) == 1 else values


@contextmanager
def naming_options(prefix: str = "") -> Iterator[None]:
    """The readers' messages name settings, but here there is no experiment file."""

    def as_option(setting: re.Match[str]) -> str:
        return f"`--{prefix}{setting[1].replace('_', '-')}`"

    try:
        yield
    except InputError as error:
        message = _SETTING_IN_MESSAGE.sub(as_option, str(error))
        raise InputError(message.replace("the source's `--", "`--")) from error
