"""Figures, the report, and comparison with published results."""
