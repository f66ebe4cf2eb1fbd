"""Every public member of `Experiment` has an example in its docstring, and the example holds."""

import doctest
import inspect

import pytest

from dmhr import Experiment

# `review` is a part of the experiment, which its other members ask.
PUBLIC = [name for name in dir(Experiment) if not name.startswith("_") and name != "review"]


def example_of(name, run=None):
    docstring = inspect.getdoc(getattr(Experiment, name)) or ""
    return doctest.DocTestParser().get_doctest(docstring, {"run": run}, name, None, 0)


@pytest.mark.parametrize("name", PUBLIC)
def test_it_has_an_example_of_its_own(name):
    assert any(f"run.{name}" in example.source for example in example_of(name).examples)


@pytest.mark.parametrize("name", PUBLIC)
def test_its_example_holds(name, sample, tmp_path, monkeypatch):
    (tmp_path / "results").symlink_to(sample.parent)
    monkeypatch.chdir(tmp_path)
    report = []
    outcome = doctest.DocTestRunner().run(example_of(name, Experiment("sample")), out=report.append)
    assert not outcome.failed, "".join(report)
