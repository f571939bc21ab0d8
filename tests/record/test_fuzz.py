import pytest

from tools.soak import fuzz


@pytest.mark.parametrize(
    ("trial", "trials", "outcomes"),
    [
        (fuzz.record, 300, {"legal", "line refused", "not a record"}),
        (fuzz.entry, 2000, {"legal", "refusal", "unreadable"}),
        (fuzz.code, 2000, {"its card", "no card"}),
        (fuzz.frames, 2000, {"its press", "no press"}),
        (fuzz.image, 40, {"its card", "no card", "not a picture"}),
    ],
)
def test_damage_and_noise_give_only_refusals(trial, trials, outcomes):
    assert {fuzz.attempt(trial, seed) for seed in range(trials)} >= outcomes
