"""The verbs that build tenses and moods."""

AUXILIARIES = frozenset({"biti_V", "htjeti_V"})
