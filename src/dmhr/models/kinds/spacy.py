"""The vectors of spaCy's Croatian pipeline."""

from pathlib import Path

from dmhr.annotate.spacy.vectors import Vectors
from dmhr.config.models import SpacyDefinition
from dmhr.errors import Unavailable
from dmhr.models.kinds.inputs import ModelInputs
from dmhr.models.model import Model
from dmhr.models.pretrained import model_of_forms


def build(definition: SpacyDefinition, inputs: ModelInputs) -> Model:
    if not inputs.pipeline:
        raise Unavailable(
            "it needs spaCy's Croatian pipeline, which this run does not annotate with: install "
            "it (`python -m spacy download hr_core_news_lg`), or set `annotator.spacy.folder`"
        )
    vectors = Vectors(Path(inputs.pipeline[0]).parent)
    return model_of_forms(vectors.of, inputs.vocabulary, inputs.forms, definition)
