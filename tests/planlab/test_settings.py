import os
import re
from pathlib import Path

import pytest
import yaml

from planlab.console import BadUsage
from planlab.settings import Settings, read_settings

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("PLANLAB_", "XDG_"))]:
        monkeypatch.delenv(name)


def test_the_manual_lists_every_setting_with_its_default(monkeypatch):
    manual = (ROOT / "docs/operators.md").read_text()
    rows = dict(re.findall(r"(?m)^\| `(PLANLAB_\w+)` \| `?(.*?)`? ?\|", manual))
    assert set(rows) == {f"PLANLAB_{name.upper()}" for name in Settings.model_fields}
    defaults = read_settings()
    for variable, default in rows.items():
        monkeypatch.setenv(variable, default)
    assert read_settings() == defaults


def test_compose_passes_on_every_setting_but_those_that_the_image_decides():
    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["planlab"]
    passed = {variable.removeprefix("PLANLAB_").lower() for variable in service["environment"]}
    decided = {"backend", "host", "cache", "data", "labs", "added"}
    assert passed == set(Settings.model_fields) - decided


def test_an_option_wins_over_its_variable(monkeypatch):
    monkeypatch.setenv("PLANLAB_PORT", "9000")
    assert read_settings(port=None).port == 9000
    assert read_settings(port=0).port == 0


@pytest.mark.parametrize("name", ["added", "cache", "data", "labs"])
def test_a_tilde_means_the_home_folder(monkeypatch, tmp_path, name):
    (tmp_path / "mine").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv(f"PLANLAB_{name.upper()}", "~/mine")
    assert getattr(read_settings(), name) == tmp_path / "mine"


def test_each_bad_value_is_named_by_where_it_came_from(monkeypatch):
    for name, value in {"BACKEND": "podman", "IDLE_TTL": "45", "DISK": "lots"}.items():
        monkeypatch.setenv(f"PLANLAB_{name}", value)
    with pytest.raises(BadUsage) as raised:
        read_settings(port=-1)
    named = {line.partition(" cannot be ")[0] for line in str(raised.value).splitlines()}
    assert named == {"PLANLAB_BACKEND", "PLANLAB_IDLE_TTL", "PLANLAB_DISK", "--port"}


def test_a_misspelt_variable_is_pointed_out(monkeypatch, capsys):
    monkeypatch.setenv("PLANLAB_IDEL_TTL", "5m")
    monkeypatch.setenv("PLANLAB_BASE_IMAGE", "for compose")
    read_settings()
    assert capsys.readouterr().err == (
        "PLANLAB_IDEL_TTL is not a setting. Did you mean PLANLAB_IDLE_TTL?\n"
    )
