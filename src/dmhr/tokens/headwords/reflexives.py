"""Which verbs are reflexive, and which of their tokens belong to the headword with `se`.

The `se` of *kuća se gradi* makes a passive, and that of *vratio se* a word. One sentence seldom
shows which it is, but a verb's sentences together do. A passive or impersonal is in the third
person, seldom has a person as its subject, and is rare in the past, where *sagrađena je* serves.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dmhr.tokens.auxiliaries import AUXILIARIES
from dmhr.tokens.headwords.batch import Batch
from dmhr.tokens.headwords.clitics import MODALS, Chains


class Reflexivity(IntEnum):
    """Which of a verb's tokens belong to its headword with `se`. Each includes those before it."""

    NEVER = 0
    EVIDENTLY = 1  # those with `se` that are unlike a passive: *vidimo se*, but not *vidi se*
    SOMETIMES = 2  # those with `se`
    MOSTLY = 3  # also those that share the `se` of a conjoined verb
    ALWAYS = 4  # all, since the few without a `se` have lost it to an ellipsis or a wrong parse


class VerbCues(NamedTuple):
    """Either the rows of the tokens that show each cue, or their count for each verb."""

    with_se: np.ndarray  # no other verb can have that `se`
    personal: np.ndarray  # with `se`, in the first or second person
    unlike_passive: np.ndarray  # with `se`, and personal or with another sign that it is no passive
    shares_se: np.ndarray  # *usudio se doći*: the `se` may be another verb's
    plain: np.ndarray
    transitive: np.ndarray  # plain, with a direct object
    participle: np.ndarray  # passive


class VerbSigns(NamedTuple):
    """An item for each verb that is no auxiliary. It names others by how far back they are here."""

    row: np.ndarray
    is_active: np.ndarray
    has_se: np.ndarray  # in its chain
    is_no_passive: np.ndarray
    has_object: np.ndarray
    to_top: np.ndarray  # of its chain
    # To the verb that it is conjoined to, as in *umio se i obukao*. 0 if there is none.
    to_conjunct_by_tree: np.ndarray
    to_conjunct_by_order: np.ndarray


# Of a verb's active tokens, the share that has `se`. Wrong parses give any verb about 2%.
_SHARE_IF_NEVER_TRANSITIVE = 0.95
_SHARE_IF_ALWAYS = 0.87
_SHARE_IF_MOSTLY = 0.5
_SHARE_IF_EVIDENTLY = 0.08
# A verb is reflexive if it reaches both numbers of a pair: its share of tokens with `se`, and the
# share of those that are unlike passives. The more it has of one, the less it needs of the other.
_ENOUGH_EVIDENCE = ((0.045, 0.5), (0.12, 0.38), (0.2, 0.3), (0.3, 0.17), (0.65, 0.12))
# One token may be a wrong parse, so it counts only for a verb that has few plain ones.
_LEAST_TOKENS, _FEW_TOKENS = 2, 3
_PERSONAL_SHARE = 0.008  # of all active tokens, for a verb whose `se` is mostly passive
# A verb that is not transitive needs so few signs, unless it nearly always has `se`.
_UNLIKE_PASSIVE_IF_INTRANSITIVE = 0.08
# A verb has a passive if this share of its other tokens has an object or is a passive participle,
# and if those tokens are more than stray errors among all.
_TRANSITIVE_SHARE = 0.3
_STRAY_SHARE = 0.04


def cues_and_signs(batch: Batch, chains: Chains) -> tuple[VerbCues, VerbSigns]:
    """Here and below, tests have an item for each of `chains.rows`."""
    rows = chains.rows
    is_active = chains.is_verb[rows]
    is_personal = _is_personal(batch, chains)
    places = np.arange(len(rows))
    signs = VerbSigns(
        row=rows.astype(np.int32),
        is_active=is_active,
        has_se=is_active & (chains.se != batch.none),
        is_no_passive=is_personal | _is_unlike_passive(batch, chains),
        has_object=_has_object(batch)[rows],
        to_top=(places - chains.top).astype(np.int32),
        to_conjunct_by_tree=_distances(chains, _conjuncts_by_tree(batch, chains)),
        to_conjunct_by_order=_distances(chains, _conjuncts_by_order(batch, chains)),
    )
    may_take_se = is_active & ~batch.word(MODALS)[rows]
    has_se = may_take_se & signs.has_se
    rivals = np.bincount(chains.top[has_se], minlength=len(rows))[chains.top]
    with_se = has_se & (rivals == 1)
    plain = may_take_se & ~has_se
    cues = VerbCues(
        with_se=rows[with_se],
        personal=rows[with_se & is_personal],
        unlike_passive=rows[with_se & signs.is_no_passive],
        shares_se=rows[has_se & ~with_se],
        plain=rows[plain],
        transitive=rows[plain & signs.has_object],
        participle=np.flatnonzero(batch.pos("V") & batch.tag("Ap")),
    )
    return cues, signs


def _anywhere_in_chain(chains: Chains, of_token: np.ndarray) -> np.ndarray:
    of_top = np.zeros(len(chains.rows), bool)
    of_top[chains.top[of_token[chains.rows]]] = True
    return of_top[chains.top]


def _is_personal(batch: Batch, chains: Chains) -> np.ndarray:
    # *Mogu* and an imperative such as *vidi* are spelled like third persons.
    is_marked = batch.tag("V.[rmaef][12]") & ~batch.form("(?i:mogu|.{2,}i)")
    auxiliary = is_marked & batch.word(AUXILIARIES)
    verb = (is_marked & chains.is_verb) | batch.has_child(auxiliary)
    return _anywhere_in_chain(chains, verb) | auxiliary[batch.previous[chains.se]]


def _is_unlike_passive(batch: Batch, chains: Chains) -> np.ndarray:
    is_conditional = batch.has_child(batch.short_form("bi"))
    is_past = (batch.tag("V.p-.[mf]") & ~is_conditional) | batch.tag("V.[ae]")
    is_adverbial = batch.tag("Rr")  # *smijući se*
    # An institution's name is as often the subject of a passive, but a person is singular.
    subject_is_person = batch.has_child(batch.label("nsubj Sb") & batch.tag("Pp|Np.sn"))
    verb = chains.is_verb & (is_past | is_adverbial | subject_is_person)
    has_experiencer = batch.short_form("mi|nam")[batch.previous[chains.se]]  # *čini mi se*
    return _anywhere_in_chain(chains, verb) | has_experiencer


def _has_object(batch: Batch) -> np.ndarray:
    """A test of all tokens."""
    accusative = batch.tag("N...a|P....a") & ~batch.short_form("(?i:se)")
    by_tree = batch.has_child(accusative & batch.label("obj Obj"))
    # Without a tree: a noun in the accusative follows, perhaps after its adjective.
    begins_object = accusative | batch.tag("A....a")
    by_order = np.zeros(batch.none + 1, bool)
    by_order[batch.previous[begins_object & ~batch.is_parsed]] = True
    return by_tree | by_order


def _conjuncts_by_tree(batch: Batch, chains: Chains) -> np.ndarray:
    """The row of the token that each verb is conjoined to, or `none`."""
    return np.where(batch.label("conj")[chains.rows], batch.parent[chains.rows], batch.none)


def _conjuncts_by_order(batch: Batch, chains: Chains) -> np.ndarray:
    """The row of the verb before each, if a conjunction stands between them, or else `none`."""
    verb_before = batch.nearest_before(chains.rows, chains.is_verb, batch.sentence)
    conjunction_before = batch.nearest_before(chains.rows, batch.tag("Cc"), batch.sentence)
    stands_between = (conjunction_before > verb_before) & (conjunction_before != batch.none)
    return np.where(stands_between, verb_before, batch.none)


def _distances(chains: Chains, others: np.ndarray) -> np.ndarray:
    """How many places of `chains.rows` each verb is after its other token; 0 if that is no verb."""
    distances = np.zeros(len(others), np.int32)
    places = np.flatnonzero(chains.is_verb[others])
    distances[places] = places - np.searchsorted(chains.rows, others[places])
    return distances


def share_with_se(counts: VerbCues) -> np.ndarray:
    any_se = counts.with_se + counts.shares_se
    return any_se / np.maximum(any_se + counts.plain, 1)


def reflexivity(counts: VerbCues) -> np.ndarray:
    """Each verb's `Reflexivity`, from its counts in the whole corpus."""
    share = share_with_se(counts)
    with_se = np.maximum(counts.with_se, 1)
    active = counts.with_se + counts.plain

    has_some_signs = counts.unlike_passive >= _UNLIKE_PASSIVE_IF_INTRANSITIVE * with_se
    is_usual = (share >= _SHARE_IF_ALWAYS) | ((share >= _SHARE_IF_MOSTLY) & has_some_signs)
    is_reflexive = is_usual & ~_has_passive(counts)  # *sastojati se*
    least_tokens = np.where(counts.plain < _FEW_TOKENS, 1, _LEAST_TOKENS)
    for least_share, least_unlike_passive in _ENOUGH_EVIDENCE:
        needed = np.maximum(least_unlike_passive * with_se, least_tokens)
        is_reflexive |= (share >= least_share) & (counts.unlike_passive >= needed)

    is_personal = counts.personal >= np.maximum(_PERSONAL_SHARE * active, _FEW_TOKENS)
    hardly_transitive = counts.transitive <= _STRAY_SHARE * active
    is_always = (share >= _SHARE_IF_ALWAYS) & hardly_transitive & (counts.with_se >= _FEW_TOKENS)
    verdicts = {
        Reflexivity.ALWAYS: is_reflexive & is_always,
        Reflexivity.MOSTLY: is_reflexive & (share >= _SHARE_IF_MOSTLY),
        Reflexivity.SOMETIMES: is_reflexive,
        Reflexivity.EVIDENTLY: is_personal & (share >= _SHARE_IF_EVIDENTLY),
    }
    return np.select(list(verdicts.values()), list(verdicts), Reflexivity.NEVER)


def _has_passive(counts: VerbCues) -> np.ndarray:
    signs = counts.transitive + counts.participle
    without_se = counts.plain + counts.participle
    is_usual = signs >= _TRANSITIVE_SHARE * without_se
    return is_usual & (signs > _STRAY_SHARE * (without_se + counts.with_se))


def takes_se(verbs: VerbSigns, verdict: np.ndarray, share: np.ndarray) -> np.ndarray:
    """Whether each token is a reflexive verb, given its verb's `Reflexivity` and share of `se`."""
    places = np.arange(len(verbs.row))
    top = places - verbs.to_top
    is_evident = (verdict == Reflexivity.EVIDENTLY) & verbs.is_no_passive
    claims_se = verbs.has_se & ((verdict >= Reflexivity.SOMETIMES) | is_evident)
    # In *odlučio se vratiti* both verbs can have it, and the likelier one gets it.
    strongest = np.zeros(len(places), share.dtype)
    np.maximum.at(strongest, top[claims_se], share[claims_se])
    owns_se = claims_se & (share == strongest[top])

    may_share = verbs.is_active & (verdict >= Reflexivity.MOSTLY) & ~verbs.has_object
    conjunct_owns_se = (
        owns_se[places - verbs.to_conjunct_by_tree] | owns_se[places - verbs.to_conjunct_by_order]
    )
    shares_se = may_share & (verbs.has_se | conjunct_owns_se)
    is_transitive = verbs.has_object & (share < _SHARE_IF_NEVER_TRANSITIVE)
    lost_se = (verdict == Reflexivity.ALWAYS) & ~is_transitive
    return owns_se | shares_se | lost_se
