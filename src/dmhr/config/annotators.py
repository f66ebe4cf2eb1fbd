"""The settings of the tagger, lemmatiser and parser, and of the data that trains and scores them.

A trained annotator's folder in the cache is named by a hash of its section, so a new field in
one of these sections trains it again.
"""

from typing import Annotated, Literal

from pydantic import Field

from dmhr.config.specs import Download, File, Local
from dmhr.config.values import (
    Count,
    CountOrZero,
    Distinct,
    EvenCount,
    Name,
    Positive,
    Section,
    ShareBelowOne,
    Url,
)


class SpacySettings(Section):
    model: Literal["hr_core_news_md", "hr_core_news_lg"]
    folder: Local | None
    published: dict[str, Download]

    @property
    def download(self) -> Download:
        return self.published[self.model]


class UdpipeSettings(Section):
    tagger_iterations: Count
    parser_iterations: Count
    parser_hidden: Count


class ClasslaDownload(Section):
    url: Url
    md5: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]  # of the unzipped file


class VectorSettings(Section):
    """The word vectors that CLASSLA's tagger and parser read."""

    sources: Distinct[Name]
    dimensions: Count
    epochs: Count


class NetworkSettings(Section):
    """CLASSLA's tagger or parser."""

    epochs: Count
    hidden: Count
    layers: Count
    characters: CountOrZero
    batch: Count
    dropout: ShareBelowOne
    word_dropout: ShareBelowOne
    learning_rate: Positive


class LemmatiserSettings(Section):
    """CLASSLA's lemmatiser."""

    epochs: Count
    hidden: EvenCount
    examples: Count
    batch: Count
    learning_rate: Positive


class ClasslaSettings(Section):
    models: Literal["published", "trained"]
    folder: Local | None
    device: Literal["cpu", "cuda"]
    int8: bool
    published: dict[Literal["pos", "lemma", "depparse", "pretrain"], ClasslaDownload]
    vectors: VectorSettings
    tagger: NetworkSettings
    parser: NetworkSettings
    lemmatiser: LemmatiserSettings


class AnnotatorSettings(Section):
    name: Literal["spacy", "udpipe", "classla"]
    spacy: SpacySettings
    treebank: File
    lexicon: File | None
    test_sets: dict[Name, File]
    udpipe: UdpipeSettings
    classla: ClasslaSettings


class LemmaSettings(Section):
    choose: bool
    corrections: File | None
    encoding: str
    test_set: File | None
