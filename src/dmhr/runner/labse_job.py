"""Who needs LaBSE, and when a download of it that failed is tried again."""

import time
from functools import cached_property
from pathlib import Path

from dmhr.config import labse
from dmhr.core.download import address_of, is_offered
from dmhr.core.files import write_text
from dmhr.core.storage import MANIFEST, skip_reason
from dmhr.models.encoders.fetch import local_copies
from dmhr.runner.patches import warn
from dmhr.runner.plan import Plan, RuleInput, Wildcards

_RETRY_MARK = f"{labse.FOLDER}.retry"


class LabseJob:
    def __init__(self, plan: Plan) -> None:
        settings = plan.settings
        self._mirror = settings.mirror
        names = settings.with_labse(settings.with_members(settings.models))
        self._models = [Path(plan.out, "models", name) for name in names]

    @property
    def folder(self) -> RuleInput:
        """An input for a job that can do without LaBSE. Empty if no model asks for it."""
        return labse.FOLDER if self._models else []

    def retry_mark(self, wildcards: Wildcards) -> RuleInput:
        """An input that is newer than the failure, once the files can be had.

        Merely trying again would rerun all that follows the models, in every run without a network.
        """
        return self._fresh_mark

    @cached_property
    def _fresh_mark(self) -> RuleInput:
        if not self._has_failed():
            return []
        for file in labse.FILES:
            if not (local_copies(file) or is_offered(file.url, self._mirror)):
                address = address_of(file.url, self._mirror)
                warn(f"LaBSE is still left out, since {address} cannot be fetched")
                return []
        # Snakemake overlooks a newer input whose content is the same.
        write_text(_RETRY_MARK, f"{time.time_ns()}\n")
        return _RETRY_MARK

    def _has_failed(self) -> bool:
        """Where the cache has been deleted, the models still tell."""
        folder = Path(labse.FOLDER)
        witnesses = [folder] if folder.exists() else self._models
        return any((path / MANIFEST).exists() and skip_reason(path) for path in witnesses)
