"""The settings of an experiment.

`settings.py` has the typed model, whose sections are in `sources.py`, `annotators.py`, `models.py`
and `evaluation.py`. `loading.py` fills it from the layers, and `checks.py` reports mistakes.
Look-ups read a finished run through `recorded.py`. The rest tells when a job must run again.
"""
