"""Which verbs each `se` may belong to, from the tree or else from the order of words.

A clitic stands second in its clause, so in *može se kandidirati* it is beside the wrong verb. A
verb and the infinitives that complete it are therefore taken together as a *chain*.
"""

from typing import NamedTuple

import numpy as np

from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.headwords.batch import Batch

# With `se`, these only carry it for their infinitive, or are impersonal: *to se mora*.
MODALS = ("moći_V", "morati_V", "trebati_V", "smjeti_V", "valjati_V")
_LONGEST_CHAIN = 4  # *morao je početi učiti plivati*
_MOST_CLITICS_BEFORE_SE = 3  # *vratio li bi mu se*


class Chains(NamedTuple):
    """The arrays after the first two have an item for each of `rows`."""

    is_verb: np.ndarray  # for each token: an active form of a verb that is no auxiliary
    rows: np.ndarray  # of all verbs but auxiliaries, so of their passive participles too
    top: np.ndarray  # the first verb of its chain, as a place in `rows`
    se: np.ndarray  # the `se` of its chain, or `none`


def find_chains(batch: Batch) -> Chains:
    is_any_form = batch.pos("V") & ~batch.word(AUXILIARIES)
    is_verb = is_any_form & ~batch.tag("Ap")
    clause = _clause_numbers(batch)
    top = _chain_tops(batch, is_verb, clause)

    se_rows = np.flatnonzero(batch.short_form("(?i:se)"))
    se_rows = se_rows[~batch.pos("S")[batch.previous[se_rows]]]  # *na se* is a pronoun
    hosts = _hosts(batch, se_rows, is_verb, clause)
    se_of_top = np.full(batch.none + 1, batch.none)
    se_of_top[top[hosts]] = se_rows
    rows = np.flatnonzero(is_any_form)
    return Chains(is_verb, rows, np.searchsorted(rows, top[rows]), se_of_top[top[rows]])


def _clause_numbers(batch: Batch) -> np.ndarray:
    """Stretches between punctuation and subordinators, which no clitic leaves."""
    opens_clause = batch.form("[,;:.!?()–—…-]+") | batch.tag("Cs") | batch.word(["koji_P"])
    return np.cumsum(opens_clause | (batch.previous == batch.none), dtype=np.int32)


def _chain_tops(batch: Batch, is_verb: np.ndarray, clause: np.ndarray) -> np.ndarray:
    # The infinitive of a future, *će se vratiti*, completes no other verb.
    is_future = batch.has_child(batch.word(["htjeti_V"]) & batch.label("aux Aux"))
    infinitives = np.flatnonzero(is_verb & batch.tag("V.n") & ~is_future)
    parent = batch.parent[infinitives]
    by_tree = is_verb[parent] & batch.label("xcomp csubj Atv Obj Sb")[infinitives]

    stretch = np.cumsum(batch.pos("C"), dtype=np.int32) + clause
    verb_before = batch.nearest_before(infinitives, is_verb, stretch)
    follows_modal = batch.word(MODALS)[verb_before]
    by_order = (verb_before != batch.none) & (follows_modal | ~batch.is_parsed[infinitives])

    top = batch.rows.copy()
    top[infinitives] = np.select([by_tree, by_order], [parent, verb_before], infinitives)
    reached = infinitives
    for _ in range(_LONGEST_CHAIN - 1):
        reached = top[reached]
    top[infinitives] = reached
    return top


def _hosts(
    batch: Batch, se_rows: np.ndarray, is_verb: np.ndarray, clause: np.ndarray
) -> np.ndarray:
    """For each `se`, a verb of its chain, or `none`."""
    is_clitic = batch.short_form("(?i:li|sam|si|smo|ste|su|je|bih?|bismo|biste|ć[ue]|će(š|mo|te))")
    is_clitic |= batch.short_form("(?i:mi|ti|mu|joj|nam|vam|im|me|te|ga|nas|vas|ih)")
    before_clitics = batch.previous[se_rows]
    for _ in range(_MOST_CLITICS_BEFORE_SE):
        further = batch.previous[before_clitics]
        before_clitics = np.where(is_clitic[before_clitics], further, before_clitics)

    parent = batch.parent[se_rows]
    parent = np.where(batch.label("aux Aux")[parent], batch.parent[parent], parent)
    is_adverbial = batch.tag("Rr")
    next_verb = batch.nearest_after(se_rows, is_verb & ~is_adverbial, clause)
    next_conjunction = batch.nearest_after(se_rows, batch.tag("Cc"), clause)
    # The likeliest first. A clitic follows its verb only if that verb opens the clause, and this
    # order of words is a better guide than a parser is.
    candidates = [
        before_clitics,
        np.where(next_verb < next_conjunction, next_verb, batch.none),
        parent,
        next_verb,
        batch.nearest_before(se_rows, is_verb, clause),
        batch.nearest_after(se_rows, is_verb, batch.sentence),
    ]
    return np.select([is_verb[rows] for rows in candidates], candidates, batch.none)
