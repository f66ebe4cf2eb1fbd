"""hrLex's table of forms and lemmas, as the package `spacy-lookups-data` has it."""

import gzip
from importlib.resources import files

import numpy as np
import pyarrow as pa
import spacy_lookups_data

_QUOTES_PER_ENTRY = 4  # "form": "lemma"


def read_hrlex() -> pa.Table:
    """The file is one JSON object of 1.3 million strings, which `json` takes a second to read.

    None of them has an escape, so they are what lies between the quotation marks.
    """
    packed = files(spacy_lookups_data) / "data" / "hr_lemma_lookup.json.gz"
    text = gzip.decompress(packed.read_bytes())
    if b"\\" in text:
        raise ValueError(f"{packed} has escapes, unlike that of the pinned spacy-lookups-data")
    bounds = np.flatnonzero(np.frombuffer(text, np.uint8) == ord('"')).astype(np.int32)
    bounds[::2] += 1  # past each opening mark
    pieces = pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(text))
    forms = np.arange(0, len(pieces), _QUOTES_PER_ENTRY)
    return pa.table({"form": pieces.take(forms), "lemma": pieces.take(forms + 2)})
