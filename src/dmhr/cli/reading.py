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
Members = Annotated[str | None, _option("Which files of an archive, such as '*.conllu'.")]
Columns = Annotated[str | None, _option("Of vertical text, such as form,msd,lemma.")]
TextField = Annotated[str | None, _option("Of records, such as articles.body.")]
Fields = Annotated[str | None, _option("Other fields to keep, such as date,portal.")]
Remove = Annotated[str | None, _option("A regular expression for what is not text.")]
CutShort = Annotated[bool, _option("TEI that ends early.", "--cut-short")]
Unique = Annotated[bool, _option("Keep each sentence of a file once.", "--unique-sentences")]
_SETTINGS = "format encoding layout lines_per_document members columns text_field fields remove"
_SETTINGS += " cut_short unique_sentences"


def source_settings(context: typer.Context) -> dict[str, Any]:
    given = {key: context.params.get(key) for key in _SETTINGS.split()}
    return {
        key: re.split(r"\s*,\s*", value) if key in ("columns", "fields") else value
        for key, value in given.items()
        if value
    }


@contextmanager
def naming_options(prefix: str = "") -> Iterator[None]:
    """The readers' messages name settings, but here there is no experiment file."""
    try:
        yield
    except InputError as error:
        settings = f"`({_SETTINGS.replace(' ', '|')})`"
        message = re.sub(settings, lambda m: f"`--{prefix}{m[1].replace('_', '-')}`", str(error))
        raise InputError(message.replace("the source's `--", "`--")) from error
