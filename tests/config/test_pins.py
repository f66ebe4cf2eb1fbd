import pytest
import yaml
from conftest import ROOT


@pytest.mark.parametrize("name, extra", [("workflow", 0), ("pretrained", 1)])
def test_a_conda_environment_has_the_pinned_versions(name, extra):
    pinned = {line.split(" ;")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    environment = yaml.safe_load((ROOT / f"envs/{name}.yaml").read_text())
    unpinned = set(environment["dependencies"][-1]["pip"]) - pinned
    assert [pin.split("==")[0] for pin in unpinned] == ["sentence-transformers"] * extra
