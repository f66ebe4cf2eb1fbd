import yaml
from conftest import ROOT


def test_the_conda_environment_has_the_pinned_versions():
    pinned = {line.split(" ;")[0] for line in (ROOT / "requirements.txt").read_text().splitlines()}
    environment = yaml.safe_load((ROOT / "envs/workflow.yaml").read_text())
    assert set(environment["dependencies"][-1]["pip"]) < pinned
