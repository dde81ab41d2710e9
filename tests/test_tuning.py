import json
from collections import Counter

import numpy as np
import pytest

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor
from corsimtools.embeddings.counting import cooccurrence, svd
from corsimtools.embeddings.settings import Settings
from corsimtools.embeddings.skipgram import trainer
from corsimtools.embeddings.training import train
from corsimtools.evaluation.gold import Gold, read_gold
from corsimtools.evaluation.wordsim import wordsim
from corsimtools.study.tune.grid import checked_grid, configurations
from corsimtools.study.tune.selection import ModelSelection
from corsimtools.study.tune.transfer import transfer
from corsimtools.study.tune.tuning import tune
from corsimtools.text.corpus import read_corpus
from corsimtools.text.sampling import scrambled

HERE = Executor(jobs=1)


@pytest.fixture
def inputs(corpora):
    return read_corpus(corpora / "news.txt"), [read_gold(corpora / "gold.txt")]


@pytest.fixture
def calls(monkeypatch):
    """Counts the slow steps, and interrupts the one numbered `stop`."""
    calls = Counter()
    for module, name in ((cooccurrence, "count_pairs"), (svd, "truncated_svd"), (trainer, "train_skipgram")):
        real = getattr(module, name)

        def counted(*arguments, name=name, real=real):
            calls[name] += 1
            if calls["train_skipgram"] == calls["stop"] > 0:
                raise KeyboardInterrupt
            return real(*arguments)

        monkeypatch.setattr(module, name, counted)
    return calls


def test_the_papers_grid_shares_its_work_and_equals_single_runs(inputs, calls):
    assert Counter(settings.model for settings in configurations({})) == {"ppmi": 18, "svd": 108, "sgns": 36}
    grid = {"dim": [12], "epochs": [2]}
    result = tune(*inputs, grid, executor=HERE)
    assert calls == {"count_pairs": 3 + 18, "truncated_svd": 18, "train_skipgram": 18}
    assert " ".join(result.grid.columns).startswith(
        "model dim win cds neg eig add_context dataset spearman low high pairs scored"
    )
    for settings, row in list(zip(configurations(grid), result.grid.rows, strict=True))[::23]:
        assert row["spearman"] == wordsim([train(inputs[0], settings)], inputs[1]).rows[0]["spearman"]
    assert result.winners.rows[0]["best"] == max(row["common"] for row in result.grid.rows) > result.cross_validated
    assert {"runner-up", "vanilla svd", "levy2015 sgns", "bhatia2021 ppmi"} < {
        row["against"] for row in result.leads.rows
    }
    wide = np.mean([row["common"] for row in result.grid.rows if (row["model"], row["win"]) == ("svd", 5)])
    assert result.effects.nested()["svd"]["win"]["5"]["mean"] == pytest.approx(wide)


def test_an_interrupted_run_resumes(inputs, calls, tmp_path):
    grid = {"model": ["sgns"], "dim": [8], "epochs": [1], "neg": [1], "cds": [1.0]}
    whole = tune(*inputs, grid, executor=HERE)
    needed, calls["train_skipgram"], calls["stop"] = calls["train_skipgram"], 0, 3
    with pytest.raises(KeyboardInterrupt):
        tune(*inputs, grid, executor=HERE, cache=tmp_path)
    calls.clear()
    assert tune(*inputs, grid, executor=HERE, cache=tmp_path).to_json() == whole.to_json()
    assert calls["train_skipgram"] == needed - 2
    assert not list(tmp_path.iterdir())


def test_cross_validation_is_not_fooled_by_the_best_of_many_random_models():
    rng = np.random.default_rng(0)
    selections = [
        ModelSelection([Gold("g", [], rng.random(60))], [[rng.random(60)] for _ in range(100)]) for _ in range(8)
    ]
    assert np.mean([selection.scores.max() for selection in selections]) > 0.25
    assert abs(np.mean([selection.cross_validated(range(100)) for selection in selections])) < 0.08


def test_models_are_compared_on_the_pairs_that_all_cover():
    gold = Gold("g", [], np.arange(5.0))
    selection = ModelSelection([gold], [[np.array([1, 2, 3, 4, 0.0])], [np.array([1, 2, 4, 3, np.nan])]])
    assert (selection.ranking([0, 1]), selection.common(0, gold)) == ([0, 1], {"common": 1, "shared": 4})


def test_the_winner_transfers_through_a_file(sh, inputs):
    (sh.folder / "grid.yaml").write_text("model: [svd, ppmi]\ndim: 9\nwin: [2, 4]\n")
    command = "corsim tune news.txt --pairs gold.txt --grid grid.yaml --neg 1 --cds 1 --dynamic-window false,true -j 1"
    winner = json.loads(sh(f"{command} --save-preset best.yaml --json"))["winner"]
    assert (
        float(sh.rows("train news.txt --preset best.yaml | wordsim - --pairs gold.txt")[0]["spearman"])
        == winner["best"]
    )
    pretrained = train(inputs[0], Settings.of("svd", dim=5))
    presets = {"vanilla": "vanilla", "tuned": str(sh.folder / "best.yaml")}
    table = transfer(*inputs, presets, [pretrained], [0.5], executor=HERE)
    assert Counter((row["preset"], row["words"]) for row in table.rows) == {
        ("vanilla", 60_000): 2,
        ("tuned", 60_000): 2,
        ("tuned", 30_000): 2,
        ("pretrained", None): 1,
    }
    assert table.nested()["tuned"][winner["model"]]["1"]["gold"]["spearman"] == pytest.approx(winner["best"], abs=1e-6)


def test_mistakes_are_caught_before_training(inputs, calls):
    with pytest.raises(CorsimError, match="did you mean 'win'"):
        checked_grid({"wins": [2]})
    with pytest.raises(CorsimError, match="only 0 pairs"):
        tune(inputs[0], [Gold("g", [("किताब", "कागज़")], np.ones(1))], executor=HERE)
    assert not calls


def test_without_a_gold_file_every_model_is_tuned_on_held_out_text(sh):
    options = "--dim 10 --win 3 --neg 2 --cds 1 --eig 0 --add-context false --epochs 2 -j 1"
    result = json.loads(sh(f"corsim tune news.txt {options} --json"))
    assert set(result["winners"]) == {"fasttext", "sgns", "svd", "ppmi", "blend"}
    assert result["signature"]["words"] == pytest.approx(48_000, rel=0.02)
    assert result["winner"]["cross_validated"] > 0.5


def test_tuning_finds_nothing_in_scrambled_text(inputs):
    result = tune(scrambled(inputs[0]), model="svd", dim=10, cds=1, neg=1, executor=HERE)
    assert abs(result.cross_validated) < 0.06
