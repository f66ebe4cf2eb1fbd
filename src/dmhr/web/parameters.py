"""Checking a request against the parameters that its route declares, and packing its answer."""

import json
from typing import Annotated, Any, Self, get_origin

import flask
import pandas as pd
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from dmhr.index.query.lexer import MOST_CHARACTERS

# A word, a phrase or a part of the corpus.
Typed = Annotated[str, StringConstraints(max_length=300)]
# A search, which may be CQL, or a row of one of its tables.
Query = Annotated[str, StringConstraints(max_length=MOST_CHARACTERS)]


class Parameters(BaseModel):
    """Whatever does not fit the declared fields is a bad request that names the parameter."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def from_address(cls) -> Self:
        """An empty parameter counts as absent, as forms send it. Only a list may be repeated."""
        arguments: dict[str, str | list[str]] = {}
        for name, repeats in flask.request.args.lists():
            values = [value for value in repeats if value]
            field = cls.model_fields.get(name)
            if field and get_origin(field.annotation) is list:
                arguments[name] = values
            elif len(values) > 1:
                raise BadRequest(f"`{name}` is given {len(values)} times, but takes one value")
            elif values:
                arguments[name] = values[0]
        try:
            return cls.model_validate(arguments)
        except ValidationError as error:
            raise _bad_request(error) from error

    @classmethod
    def from_body(cls) -> Self:
        # A form on another site can send any text, but cannot declare it to be JSON.
        if not flask.request.is_json:
            raise UnsupportedMediaType("send JSON, as application/json")
        try:
            return cls.model_validate_json(flask.request.get_data(), strict=True)
        except ValidationError as error:
            raise _bad_request(error) from error


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows, with null for what is missing."""
    return json.loads(table.to_json(orient="records", double_precision=3))


def _bad_request(error: ValidationError) -> BadRequest:
    problem = error.errors()[0]
    place = f"`{problem['loc'][0]}`" if problem["loc"] else "the request"
    return BadRequest(f"{place}: {problem['msg']}")
