"""The few settings of a finished run that look-ups need.

They are read as plain JSON, because importing the typed model would slow every look-up, and
because the run may come from a release that had other settings.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import dirname
from typing import Any

from dmhr.config.kinds import COUNTS, ModelGraph


@dataclass(frozen=True)
class RecordedSettings:
    experiment: str
    description: str
    seed: int
    resamples: int
    question_min_count: int
    thesaurus_min_count: int | None  # None if the run's release had no thesaurus
    models: list[str]  # as listed in `models`
    built: list[str]  # those, and all that they are made of
    members: dict[str, list[str]]  # of each built model
    outside: list[str]  # the built models that know text from outside the corpus
    inputs: list[str]  # the local files that the run read, as paths from its project's folder
    searched: list[str]  # the folders and patterns in which it found its corpus, likewise

    @classmethod
    def of(cls, record: dict[str, Any]) -> "RecordedSettings":
        """`record` is the content of run.json or lookups.json."""
        written = record["settings"]
        definitions = written["definitions"]
        graph = ModelGraph(
            kind_of=lambda name: definitions[name].get("kind", COUNTS),
            members_of=lambda name: definitions[name].get("members", []),
        )
        built = graph.with_members(written["models"])
        return cls(
            experiment=written["experiment"],
            description=written["description"],
            seed=written["seed"],
            resamples=written["statistics"]["resamples"],
            question_min_count=written["questions"]["min_count"],
            thesaurus_min_count=written.get("thesaurus", {}).get("min_count"),
            models=written["models"],
            built=built,
            members={name: list(graph.members_of(name)) for name in built},
            outside=[name for name in built if graph.knows_outside_text(name)],
            inputs=record["inputs"] if "inputs" in record else list(_possible_paths(written)),
            searched=[path for source in written["sources"].values() for path in _searched(source)],
        )


def _searched(source: dict[str, Any]) -> list[str]:
    if "searched" in source or not source.get("gathered"):
        return source.get("searched", [])
    # An earlier release recorded only the files. One beside the experiment may have been named
    # by a pattern, so the project's own folder does not count.
    folders = {dirname(file) for file in source["files"] if isinstance(file, str)}
    return sorted(folders - {""})


def _possible_paths(setting: object) -> Iterator[str]:
    """Earlier releases list no inputs, so every string with a slash or a dot counts as one."""
    if isinstance(setting, dict):
        yield from _possible_paths(list(setting.values()))
    elif isinstance(setting, list):
        for item in setting:
            yield from _possible_paths(item)
    elif isinstance(setting, str) and ("/" in setting or "." in setting):
        yield setting
