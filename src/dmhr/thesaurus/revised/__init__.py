"""The dictionary as the reviewers' decisions leave it.

`synsets` holds the members of each synset that changes, `placing` finds the synset for a group of
synonyms, and `dictionary` applies the decisions in turn and gives the revision that is exported.
"""
