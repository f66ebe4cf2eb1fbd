"""The questions of an experiment, from its files to a stored folder."""

from pathlib import Path

import pandas as pd

from dmhr.config.evaluation import DictionarySettings, QuestionSettings
from dmhr.core.files import StrPath, atomic
from dmhr.core.tables import write_table
from dmhr.dictionary.synonyms import read_dictionary
from dmhr.errors import InputError
from dmhr.questions.columns import CUT, POS, SETS, select
from dmhr.questions.readers.questions import read_exclusions, read_questions
from dmhr.questions.sets import QuestionMaker
from dmhr.tokens.vocabulary.words import Vocabulary


def write_questions(
    folder: StrPath,
    vocabulary: Vocabulary,
    paths: dict[str, str],
    settings: QuestionSettings,
    dictionary_settings: DictionarySettings,
    seed: int,
) -> pd.DataFrame:
    """Write the questions, the retrieval pairs and the dictionary's pairs; return the counts."""
    if not paths.keys() & {"dictionary", "ready_made"}:
        raise InputError("scores need questions: set `dictionary.file`, or `questions.file`")
    dictionary, encoding = None, settings.encoding
    if "dictionary" in paths:
        dictionary = read_dictionary(
            paths["dictionary"], dictionary_settings.format, dictionary_settings.encoding
        )
    exclusions = read_exclusions(paths["exclusions"], encoding) if "exclusions" in paths else []
    maker = QuestionMaker(vocabulary, dictionary, settings, seed, exclusions)
    if "ready_made" in paths:
        questions, synonyms = maker.from_ready_made(read_questions(paths["ready_made"], encoding))
    else:
        questions, synonyms = maker.from_dictionary()
    if questions.empty:
        source = paths.get("ready_made", paths.get("dictionary"))
        reasons = "; ".join(
            f"{reason}: {count}" for reason, count in maker.left_out.items() if count
        )
        raise InputError(
            f"{source} gives no question for this corpus ({reasons}): add text, lower "
            "`questions.min_count`, or do without scores by setting the file to null"
        )
    with atomic(folder) as partial:
        partial.mkdir()
        questions.to_parquet(partial / "questions.parquet", compression="zstd")
        synonyms.to_parquet(partial / "synonyms.parquet", compression="zstd")
        pairs = pd.DataFrame(dictionary.pairs if dictionary else [], columns=["a", "b"])
        pairs.astype(str).to_parquet(partial / "dictionary.parquet", compression="zstd")
        write_table(questions[questions.draw == 0], Path(partial, "first_draw.tsv"))
    return _count_table(questions, maker.left_out)


def _count_table(questions: pd.DataFrame, left_out: dict[str, int]) -> pd.DataFrame:
    """The size of each set, by part of speech, and then what was left out."""
    first_draw = questions[questions.draw == 0]
    sets = {name: select(first_draw, name) for name in SETS}
    sets["cut by the split"] = sets["mixed"][sets["mixed"].half == CUT]
    rows = []
    for name, asked in sets.items():
        by_pos = {pos: (asked.pos == pos).sum() for pos in POS}
        rows.append({"questions": name} | by_pos | {"total": len(asked)})
    for reason, count in sorted(left_out.items()):
        if count:
            rows.append({"questions": f"left out, {reason}", "total": count})
    return pd.DataFrame(rows).astype(dict.fromkeys(POS, "Int64"))
