"""Each token's headword: its word as a dictionary prints it.

The papers' word is the lower-cased lemma in the treebank's spelling. The headword has the
dictionary's spelling, a name's capitals, and a reflexive verb's `se`: `kamatni_A`, `Most_N`,
`kandidirati se_V`.
"""
