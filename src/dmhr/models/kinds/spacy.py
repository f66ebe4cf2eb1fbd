"""The vectors of spaCy's Croatian pipeline."""

from pathlib import Path
from typing import Any

from dmhr.annotate.spacy.vectors import Vectors
from dmhr.errors import Unavailable
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: dict[str, Any], given: ModelInputs) -> Model:
    if not given.pipeline:
        raise Unavailable(
            "it needs spaCy's Croatian pipeline, which this run does not annotate with: install "
            "it (`python -m spacy download hr_core_news_lg`), or set `annotator.spacy.folder`"
        )
    vectors = Vectors(Path(given.pipeline[0]).parent)
    return model_of_forms(vectors.of, given.vocabulary, given.forms, definition)
