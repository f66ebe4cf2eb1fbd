"""WN-LMF, the Global WordNet Association's XML format.

A file is kept as its tree of elements and changed in place, so that whatever it holds comes back,
comments and unknown attributes included. `document` finds things in the tree, `reading` makes a
dictionary of it, `building` makes a tree from entries, and `revising` adds reviewers' changes.
"""
