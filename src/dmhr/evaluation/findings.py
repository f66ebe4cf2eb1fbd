"""What the two papers found, and three controls."""

# Source, finding, the model that should be ahead, the one behind, and the part of speech.
CLAIMS = [
    ("Karan", "LSA beats RI", "LSA500P", "RI500P", "mean"),
    ("Karan", "LSA beats RI over windows too", "LSA500P", "RI500W", "mean"),
    ("Karan", "LSA: 500 dimensions beat 100", "LSA500P", "LSA100P", "mean"),
    ("Karan", "RI: 500 dimensions beat 100", "RI500D", "RI100D", "mean"),
    ("Karan", "LSA: paragraphs beat documents", "LSA500P", "LSA500D", "mean"),
    ("Karan", "RI: documents beat paragraphs", "RI500D", "RI500P", "mean"),
    ("Šnajder", "DM beats BOW on nouns", "DM", "BOW", "N"),
    ("Šnajder", "DM beats BOW on verbs", "DM", "BOW", "V"),
    ("Šnajder", "LSA is ahead of DM on adjectives", "LSA500P", "DM", "A"),
    ("Šnajder", "LSA is ahead of BOW", "LSA500P", "BOW", "mean"),
    ("control", "DM beats BOW with the same weighting", "DM", "BOW-LMI", "mean"),
    ("control", "DM beats picking the frequent word", "DM", "FREQ", "mean"),
    ("control", "LSA beats picking the frequent word", "LSA500P", "FREQ", "mean"),
]
