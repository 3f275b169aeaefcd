import pytest

from assistant import Assistant, BadInput


def test_a_keyword_beats_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_text(
        '\ufeffcandidates = 2\nagreement = "bleu"\nstrategy = "write"\n', "utf-8"
    )
    monkeypatch.setenv("SOUS_HOME", str(tmp_path))
    monkeypatch.setenv("SOUS_AGREEMENT", "rouge_l")
    monkeypatch.setenv("SOUS_CANDIDATES", "3")
    settings = Assistant(candidates=4).settings
    assert (settings.candidates, settings.agreement, settings.strategy) == (4, "rouge_l", "write")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"candidates": 0}, "candidates: input should be greater than or equal to 1"),
        ({"candidtes": 3}, "no setting candidtes"),
        ({"device": "gpu"}, "device"),
        ({"server_url": "http://127.0.0.1:1/v1"}, "set model"),
    ],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(BadInput, match=cause):
        Assistant(**settings)


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "config.toml").write_text("candidates = = 2", "utf-8")
    with pytest.raises(BadInput, match=r"config\.toml is not valid TOML"):
        Assistant(home=tmp_path)


def test_variables_are_read_in_any_case_and_empty_or_unknown_ones_are_passed_over(tmp_path, monkeypatch):
    variables = {"sous_candidates": "3", "SOUS_LOOK": "yes", "SOUS_DEVICE": "", "SOUS_VIDE": "55"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    settings = Assistant(home=tmp_path).settings
    assert (settings.candidates, settings.look, settings.device) == (3, True, "auto")
