import tomllib

import pytest
import yaml
from conftest import ROOT
from packaging.requirements import Requirement


@pytest.mark.parametrize("name, extra", [("workflow", 0), ("pretrained", 1)])
def test_a_conda_environment_has_the_pinned_versions(name, extra):
    pinned = {line.split(" ;")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    environment = yaml.safe_load((ROOT / f"envs/{name}.yaml").read_text())
    unpinned = set(environment["dependencies"][-1]["pip"]) - pinned
    assert [pin.split("==")[0] for pin in unpinned] == ["sentence-transformers"] * extra


def test_no_typer_that_needs_click_may_be_installed():
    """Those releases set no upper bound on click, and with a later click `--help` crashes."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (typer,) = [each for each in map(Requirement, project["dependencies"]) if each.name == "typer"]
    assert not list(typer.specifier.filter(["0.15.0", "0.25.0"]))
