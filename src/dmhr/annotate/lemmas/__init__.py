"""Choosing each token's lemma, after any annotator and after its cache.

Read the modules in this order:

1. `grammar`: the paradigms, which cut a form into a stem and an ending.
2. `hrlex`, `kinds` and `lexicon`: the readings (a lemma with a tag) of a form that hrLex knows.
3. `guesses`: the lemmas that an unknown form may have.
4. `weights` and `candidates`: the score of each reading of one tagged token.
5. `batches`, `choice` and `telling`: add what the whole corpus says, and take the best reading.
6. `spelling` and `adjectives`: the chosen lemma as a dictionary prints it.
7. `corrections`: the user's table, which overrides all that.

`homographs` decides the few lemmas that need the sentence's tree, before all of these.

Tags are MULTEXT-East MSDs. The first letter is the part of speech: `N` noun, `V` verb,
`A` adjective, `R` adverb, `P` pronoun, `M` numeral, `S` preposition, `Y` abbreviation and `X`
anything else. `Ncfsg` is a common noun (`Np` is a name), feminine, singular and genitive.
"""
