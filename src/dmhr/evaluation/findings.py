"""What the two papers found, and three controls."""

from typing import NamedTuple

CONTROL = "control"


class Claim(NamedTuple):
    source: str
    finding: str
    model: str  # the one that should be ahead
    against: str
    pos: str


CLAIMS = [
    Claim("Karan", "LSA beats RI", "LSA500P", "RI500P", "mean"),
    Claim("Karan", "LSA beats RI over windows too", "LSA500P", "RI500W", "mean"),
    Claim("Karan", "LSA: 500 dimensions beat 100", "LSA500P", "LSA100P", "mean"),
    Claim("Karan", "RI: 500 dimensions beat 100", "RI500D", "RI100D", "mean"),
    Claim("Karan", "LSA: paragraphs beat documents", "LSA500P", "LSA500D", "mean"),
    Claim("Karan", "RI: documents beat paragraphs", "RI500D", "RI500P", "mean"),
    Claim("Šnajder", "DM beats BOW on nouns", "DM", "BOW", "N"),
    Claim("Šnajder", "DM beats BOW on verbs", "DM", "BOW", "V"),
    Claim("Šnajder", "LSA is ahead of DM on adjectives", "LSA500P", "DM", "A"),
    Claim("Šnajder", "LSA is ahead of BOW", "LSA500P", "BOW", "mean"),
    Claim(CONTROL, "DM beats BOW with the same weighting", "DM", "BOW-LMI", "mean"),
    Claim(CONTROL, "DM beats picking the frequent word", "DM", "FREQ", "mean"),
    Claim(CONTROL, "LSA beats picking the frequent word", "LSA500P", "FREQ", "mean"),
]
