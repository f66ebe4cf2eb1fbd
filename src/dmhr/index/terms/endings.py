"""The endings of Croatian adjectives."""

ADJECTIVE_ENDINGS = (
    "i", "a", "o", "e", "u", "og", "oga", "eg", "ega", "om", "ome", "omu", "em", "emu",
    "oj", "im", "ima", "ih",
)  # fmt: skip
# The first group is the stem.
INFLECTED_ADJECTIVE = f"^(.{{2,}}?)(?:{'|'.join(ADJECTIVE_ENDINGS)})$"
