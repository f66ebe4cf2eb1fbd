"""The files of the corpus index. Each array is raw little-endian numbers, in `<name>.bin`."""

KIND = "corpus index"
ARRAYS = {
    # For each token
    "form": "<i4",
    "word": "<i4",  # a verb with `se` is a word of its own
    "glued": "?",
    # For each sentence
    "sentence_starts": "<i8",
    "penalty": "u1",
    # The places of word w are places[word_starts[w] : word_starts[w + 1]]
    "word_starts": "<i8",
    "places": "<u4",
    # For each arc, in both directions, sorted by `arc_place`; the other two count from there
    "arc_place": "<u4",
    "arc_other": "<i2",
    "arc_via": "<i2",
    "arc_relation": "<i4",
}
MOST_TOKENS = 2**32
