"""Inputs and settings of the jobs that fetch the English wordnet and link words to it."""

import time
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from dmhr.config.evaluation import OPEN_ENGLISH_WORDNET
from dmhr.config.home import CACHE
from dmhr.config.specs import Download, FileSpec
from dmhr.core.download import is_offered
from dmhr.core.files import write_text
from dmhr.core.storage import MANIFEST, skip_reason
from dmhr.runner.labse_job import LabseJob
from dmhr.runner.plan import HEADWORDS, Plan, RuleInput, RuleInputs, Wildcards
from dmhr.runner.thesaurus_job import ThesaurusJobs
from dmhr.thesaurus.english.published import CREDIT, NOT_DOWNLOADED, published_files


class LinksJob(TypedDict):
    is_wanted: bool
    contents: list[str | None]  # the identities of the files that the settings name
    ili_map: Download | None  # not an input, since a run must finish without it
    encoding: str
    min_count: int
    seed: int


class LinksJobs:
    def __init__(self, plan: Plan, labse: LabseJob) -> None:
        self._plan, self._labse = plan, labse
        self._wordnet = wordnet = plan.settings.wordnet
        self._english: FileSpec | None = None
        if wordnet.english != OPEN_ENGLISH_WORDNET:
            self._english = wordnet.english
        self.is_wanted = bool(wordnet.english and plan.settings.dictionary.file and labse.folder)

    @property
    def credits(self) -> list[str]:
        if not self.is_wanted:
            return []
        files = [self._english, self._wordnet.ili_map, self._wordnet.bilingual]
        credits = [file.credit for file in files if isinstance(file, Download)]
        return credits if self._english else [CREDIT, *credits]

    def fetch_inputs(self) -> RuleInputs:
        """What tells whether a download would be in vain."""
        plan, out, ili_map = self._plan, self._plan.out, self._wordnet.ili_map
        return {
            "thesaurus": f"{out}/thesaurus",
            "vocabulary": f"{out}/{HEADWORDS}vocabulary",
            "word_map": f"{out}/{HEADWORDS}word_map",
            "labse": self._labse.folder,
            "english": plan.located(self._english),
            "ili_map": [] if isinstance(ili_map, Download) else plan.located(ili_map),
        }

    def inputs(self) -> RuleInputs:
        plan, out = self._plan, self._plan.out
        if not self.is_wanted:
            return {"thesaurus": f"{out}/thesaurus"}
        return self.fetch_inputs() | {
            "fetched": f"{out}/english_fetched",
            "models": ThesaurusJobs(plan).inputs()["models"],
            "forms": f"{out}/{HEADWORDS}forms.parquet",
            "corpus_index": f"{out}/corpus_index",
            "questions": f"{out}/questions",
            "bilingual": plan.located(self._wordnet.bilingual),
        }

    def job_settings(self) -> LinksJob:
        settings, wordnet = self._plan.settings, self._wordnet
        files = [self._english, wordnet.bilingual, wordnet.ili_map]
        return {
            "is_wanted": self.is_wanted,
            "contents": list(map(self._plan.identity, files)),
            "ili_map": wordnet.ili_map if isinstance(wordnet.ili_map, Download) else None,
            "encoding": wordnet.encoding,
            "min_count": settings.thesaurus.min_count,
            "seed": settings.seed,
        }

    def retry_mark(self, wildcards: Wildcards) -> RuleInput:
        """After a download that failed: an input that is newer, once the files can be had."""
        return self._fresh_mark

    @cached_property
    def _fresh_mark(self) -> RuleInput:
        folder = Path(self._plan.out, "links")
        if not self.is_wanted or not (folder / MANIFEST).exists():
            return []
        if skip_reason(folder) != NOT_DOWNLOADED:
            return []
        if not is_offered(published_files()[0].url, self._plan.settings.mirror):
            return []
        mark = f"{CACHE}/wordnets/retry"
        write_text(mark, f"{time.time_ns()}\n")
        return mark
