"""The settings of models: a class for each type of context and for each kind of definition."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, SerializeAsAny, ValidationInfo

from dmhr.config import labse
from dmhr.config.fingerprints import digest
from dmhr.config.kinds import CONTEXT_TYPES, COUNTS, KINDS, LABSE_KIND, REDUCTIONS, Kind
from dmhr.config.specs import File, FileSpec, Local
from dmhr.config.values import (
    Count,
    CountOrZero,
    EvenCount,
    Names,
    NonNegative,
    Number,
    Positive,
    PositiveShare,
    Section,
    Share,
    Text,
    unknown_choice,
)


class ContextDefinition(Section):
    type: str

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments of the type's `count` function."""
        return self.model_dump(exclude={"type"})


class WindowDefinition(ContextDefinition):
    size: Count
    most_frequent: Count | None = None


class LinksDefinition(ContextDefinition):
    min_count: Count = 1


class Definition(Section):
    """What a model is made of. Each kind that has settings has a subclass."""

    kind: str
    column: Literal["word", "headword"] = "word"  # of the token table, whose words get the rows

    def __getitem__(self, key: str) -> Any:
        """A new kind needs no subclass, and reads its keys as `definition["places"]`."""
        return dict(self)[key]

    @property
    def recipe(self) -> Kind:
        return KINDS[self.kind]

    @property
    def builder(self) -> str:
        """The module whose `build` makes this model."""
        return f"dmhr.models.kinds.{self.recipe.module}"

    @property
    def context_names(self) -> list[str]:
        return list(getattr(self, "contexts", []))

    @property
    def member_names(self) -> list[str]:
        return list(getattr(self, "members", []))

    @property
    def input_file(self) -> FileSpec | None:
        """The file or folder that the model is read from."""
        return getattr(self, "file", None) or getattr(self, "folder", None)

    def contradiction(self) -> str | None:
        """Why these keys cannot work together. Only models that are in use are asked."""
        return None


class MatrixDefinition(Section):
    """The keys that decide a weighted matrix of counts, before any reduction."""

    contexts: Names
    weights: dict[str, Positive] = {}
    weighting: Literal["none", "tfidf", "context_idf", "lmi", "ppmi", "logdice"] = "none"
    smoothing: PositiveShare = 0.75
    shift: Positive = 1
    emphasis: Share = 0


_KEYS_OF_WEIGHTING = {"ppmi": {"smoothing", "shift"}}
_KEYS_OF_REDUCTION = {
    "svd": {"dimensions", "exponent", "emphasis"},
    "ri": {"dimensions", "nonzeros"},
}
_CONDITIONAL_KEYS = set().union(*_KEYS_OF_WEIGHTING.values(), *_KEYS_OF_REDUCTION.values())


def _default_dimensions(earlier_fields: dict[str, Any]) -> int:
    return 500 if earlier_fields.get("reduction") == "ri" else 300


class CountsDefinition(Definition, MatrixDefinition):
    kind: str = COUNTS
    similarity: Literal["cosine", "lin"] = "cosine"
    reduction: Literal["none", "svd", "ri"] = "none"
    dimensions: Count = Field(default_factory=_default_dimensions)  # only if it is reduced
    exponent: Number = 0.5
    nonzeros: EvenCount = 4

    @property
    def recipe(self) -> Kind:
        return REDUCTIONS[self.reduction]

    @property
    def matrix(self) -> MatrixDefinition:
        keys = set(MatrixDefinition.model_fields)
        return MatrixDefinition(**self.model_dump(include=keys))

    @property
    def decomposition_name(self) -> str:
        """Models that are cut from the same matrix get the same name, and so share one SVD."""
        keys = set(MatrixDefinition.model_fields) - self._idle_keys()
        return f"{self.contexts[0]}-{digest(self.model_dump(include=keys), 8)}"

    def _idle_keys(self) -> set[str]:
        """The keys that have no effect with this weighting and reduction."""
        of_weighting = _KEYS_OF_WEIGHTING.get(self.weighting, set())
        of_reduction = _KEYS_OF_REDUCTION.get(self.reduction, set())
        return _CONDITIONAL_KEYS - of_weighting - of_reduction

    def contradiction(self) -> str | None:
        if idle := self.model_fields_set & self._idle_keys():
            return f"`{min(idle)}` has no effect with its weighting and reduction"
        if self.similarity == "lin" and self.reduction != "none":
            return "Lin similarity needs non-negative weights, so it takes `reduction: none`"
        if self.reduction == "ri" and self.nonzeros > self.dimensions:
            return "`nonzeros` exceeds `dimensions`"
        if set(self.weights) - set(self.contexts):
            return "`weights` names contexts that the model does not use"
        return None


class EmbeddingDefinition(Definition):
    """Skip-gram or fastText."""

    kind: str = "skipgram"
    dimensions: Count = 100
    window: Count = 5
    epochs: Count = 5
    negative: Count = 5
    sample: NonNegative = 0.001
    learning_rate: Positive = 0.025
    max_words: Count = 300_000_000
    centre: bool = True
    min_n: Count = 3  # this and `max_n` are the lengths of fastText's character n-grams
    max_n: Count = 6


class EnsembleDefinition(Definition):
    derived = {"outside_members", "encoder_members"}

    kind: str = "ensemble"
    members: Annotated[dict[str, Positive], Field(min_length=1)]
    family: NonNegative = 0
    agreement: Share = 0  # a pretrained member counts less for a word below this agreement
    spelling: Share = 0  # the most that a cosine falls for likeness of spelling
    neighbours: NonNegative = 0  # the weight of its nearest words in a word's vector
    frequency: NonNegative = 0  # the height of a last dimension, which favours frequent words
    fallback: Text | None = None  # a model to build as well, in case an encoder cannot be had
    outside_members: list[str] = []  # those that know text from outside the corpus
    encoder_members: list[str] = []  # those that are an encoder, or have one among their parts


class ImportedDefinition(Definition):
    """Vectors or a tensor from a file."""

    kind: str = "word2vec"
    file: File
    encoding: str = "utf-8"


_Whitening = Annotated[NonNegative, Field(le=0.5)]


class FormsDefinition(Definition):
    """A pretrained model, which is given each word's most frequent forms."""

    forms: CountOrZero
    rare_forms: CountOrZero | None = None  # fewer, for rare words, names and function words
    whitening: _Whitening


class SpacyDefinition(FormsDefinition):
    kind: str = "spacy"
    forms: CountOrZero = 20
    whitening: _Whitening = 0.3


class EncoderDefinition(FormsDefinition):
    kind: str = "encoder"
    forms: CountOrZero = 5
    whitening: _Whitening = 0.15
    frame: NonNegative = 0  # the weight of the lemma inside a Croatian phrase; the forms have 1
    model: Text | None = None
    revision: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None
    folder: Local | None = None
    prefix: str = ""  # goes before every text, as e5's "query: " does
    credit: str = ""

    @property
    def is_labse(self) -> bool:
        return not self.folder and (self.model, self.revision) == (labse.MODEL, labse.REVISION)

    @property
    def recipe(self) -> Kind:
        return LABSE_KIND if self.is_labse else KINDS[self.kind]

    def contradiction(self) -> str | None:
        if self.folder or (self.model and self.revision):
            return None
        return "an encoder needs a `folder`, or a `model` and the commit hash of its `revision`"


class CustomDefinition(Definition):
    """A kind that has no class of its own. It takes any keys, beside those that rules read."""

    model_config = ConfigDict(extra="allow")

    contexts: list[str] = []
    members: dict[str, Number] | list[str] = []
    file: File | None = None
    folder: Local | None = None
    credit: str = ""


_CONTEXT_CLASSES: dict[str, type[ContextDefinition]] = {
    "window": WindowDefinition,
    "links": LinksDefinition,
}
_DEFINITION_CLASSES: dict[str, type[Definition]] = {
    COUNTS: CountsDefinition,
    "frequency": Definition,
    "skipgram": EmbeddingDefinition,
    "fasttext": EmbeddingDefinition,
    "ensemble": EnsembleDefinition,
    "word2vec": ImportedDefinition,
    "tensor_file": ImportedDefinition,
    "encoder": EncoderDefinition,
    "spacy": SpacyDefinition,
}


def _context_of_its_type(written: object) -> object:
    if not isinstance(written, dict) or "type" not in written:
        return written
    chosen = str(written["type"])
    if chosen not in CONTEXT_TYPES:
        raise unknown_choice("type", chosen, CONTEXT_TYPES)
    return _CONTEXT_CLASSES.get(chosen, ContextDefinition).model_validate(written)


def _definition_of_its_kind(written: object, info: ValidationInfo) -> object:
    if not isinstance(written, dict):
        return written
    chosen = str(written.get("kind", COUNTS))
    known = [COUNTS, *KINDS]
    if chosen not in known:
        raise unknown_choice("kind", chosen, known)
    definition_class = _DEFINITION_CLASSES.get(chosen, CustomDefinition)
    return definition_class.model_validate(written, context=info.context)


AnyContext = Annotated[SerializeAsAny[ContextDefinition], BeforeValidator(_context_of_its_type)]
AnyDefinition = Annotated[SerializeAsAny[Definition], BeforeValidator(_definition_of_its_kind)]
