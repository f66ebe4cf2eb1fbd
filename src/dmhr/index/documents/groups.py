"""The documents grouped by the values of a field, for counts by source, by field or over time."""

import numpy as np
import pyarrow.compute as pc

from dmhr.index.documents.conditions import PartCondition
from dmhr.index.documents.table import DocumentTable


class DocumentGroups:
    """The values that the chosen documents have, in sorted order, so dates are in order of time.

    The empty value stands for the documents that have none. A document whose field is a list is
    in the group of each member.
    """

    def __init__(self, documents: DocumentTable, by: str, chosen: np.ndarray) -> None:
        self._documents, self._by, self._chosen = documents, by, chosen
        self._field = documents.field(by)
        tokens = self._field.totals(np.where(chosen, np.diff(documents.bounds), 0))
        order = pc.sort_indices(self._field.values).to_numpy()
        self._codes = order[tokens[order] > 0]
        self.values: list[str] = self._field.values.take(self._codes).to_pylist()
        self.tokens: np.ndarray = tokens[self._codes]

    def totals(self, by_document: np.ndarray) -> np.ndarray:
        """For each value, the sum of a count that is given for every document of the corpus."""
        return self._field.totals(np.where(self._chosen, by_document, 0))[self._codes]

    def condition(self, value: str) -> str:
        """What to add to the part's own conditions, so that it narrows to exactly this value."""
        return str(PartCondition(self._by, "==", value))

    @property
    def note(self) -> str:
        """On the dates that could not be read, if the groups are of dates."""
        field = self._documents.dated_field(self._by.rpartition(":")[0])
        return self._documents.date_counts[field].note(field) if field else ""
