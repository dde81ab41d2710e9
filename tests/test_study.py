"""A user's own study, through real DVC."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from conftest import Shell
from scipy import stats
from texts import made_up_text

import corsimtools
from corsimtools.base.errors import CorsimError
from corsimtools.study.pipeline.params import read_params

ROOT = Path(__file__).parent.parent
NAMES = ["a b;c", "<b>समाचार", "=1+1"]


def edit(study, change):
    params = yaml.safe_load((study.folder / "params.yaml").read_text())
    change(params)
    (study.folder / "params.yaml").write_text(yaml.safe_dump(params, allow_unicode=True, sort_keys=False))


def rerun(study, command="dvc repro"):
    return set(re.findall(r"Running stage '(.*)':", study(command))) - {"check"}


@pytest.fixture(scope="module")
def study(tmp_path_factory, corpora):
    outside = Shell(tmp_path_factory.mktemp("study"))
    for register, name in enumerate(NAMES):
        (outside.folder / f"{name}.txt").write_text(made_up_text(30_000, register))
    outside(f"corsim init study ./*.txt --lang no --pairs {corpora}/gold.txt")
    study = Shell(outside.folder / "study")
    study(f"train {corpora}/bible.txt --model svd --dim 5 -o data/pretrained.vec")

    def quick(params):
        params["train"] |= {"dim": 10, "neg": 2, "epochs": 3}
        params["svd"]["dim"] = 10
        params["tuning"]["grid"] = {"dim": [8], "win": [2], "neg": [1], "cds": [1], "epochs": [1]}
        params["vectors"] = {"nor/theirs": {"path": "data/pretrained.vec", "lang": "nor"}}
        params["jobs"] = 1

    edit(study, quick)
    study("dvc repro && git add . && git commit -m results")
    return study


def results(study, name):
    return json.loads((study.folder / name).read_text())


def test_the_experiments_are_made_of_the_commands_own_numbers(study):
    tables = results(study, "results/study.json")["tables"]
    row = next(row for row in tables["reliability"] if row["corpus"] == "a b;c")
    overlaps = study.rows("overlap 'work/models/nor/a b;c'/disjoint-* --targets work/vocab/nor/targets.txt")
    assert (row["reliability"], row["pairs"]) == (
        pytest.approx(np.mean([float(each["overlap"]) for each in overlaps])),
        10,
    )
    pair = tables["robustness"][0]
    values = [row["rho"] for row in tables["rho_by_size"] if (row["a"], row["b"]) == (pair["a"], pair["b"])]
    assert (pair["range"], pair["p"]) == pytest.approx(
        (np.ptp(values), stats.ttest_1samp(values, pair["held_out"]).pvalue), rel=2e-3
    )
    curve = [
        (row["size"] / 1e6, row["stability"])
        for row in tables["stability"]
        if row["corpus"] == tables["growth"][0]["corpus"]
    ]
    assert tables["growth"][0]["slope"] == pytest.approx(stats.linregress(*zip(*curve, strict=True)).slope, rel=1e-4)
    ours = results(study, "metrics/reliability.json")["correlations"]["rho"]["overlap"]["nor"]
    assert [each["pearson"] for each in ours.values()] == [
        each["pearson"] for each in results(study, "metrics/correlation.json")["correlation"]["nor"].values()
    ]
    assert set(results(study, "metrics/tuning.json")["transfer"]["nor"]) == {
        "vanilla",
        "levy2015",
        "tuned",
        "pretrained",
    }


def test_the_report_is_offline_and_names_stay_text(study):
    page = (study.folder / "results/report.html").read_text()
    assert page.count("<svg") == len(list((study.folder / "results/figures").iterdir())) == 7
    assert "&lt;b&gt;समाचार" in page
    assert "<b>समाचार" not in page
    assert "http" not in page
    assert "in equal parts" in page
    assert str(study.folder) not in (study.folder / "dvc.lock").read_text()


def test_an_experiment_reruns_only_what_its_parameter_reaches(study, tmp_path):
    assert rerun(study, "dvc exp run -S overlap.k=5") == {"overlap@nor", "summarize", "correlate", "report"}
    assert "reliability.nor.a b;c.reliability" in study("dvc metrics diff")
    study(f"dvc remote add --default local {tmp_path} && dvc push")
    assert list(tmp_path.glob("files/md5/*/*"))


def test_an_upgrade_reruns_what_it_affects(study, tmp_path):
    shutil.copytree(Path(corsimtools.__file__).parent, tmp_path / "corsimtools")
    with open(tmp_path / "corsimtools/base/revisions.py", "a") as file:
        file.write('REVISIONS["similarity"] += 1\n')
    assert rerun(study, f"PYTHONPATH={tmp_path} dvc repro") == {"rho@nor", "rho-by-size@nor", "registers@nor"}


def test_a_new_corpus_retrains_no_other_and_a_small_one_is_named(study):
    (study.folder / "data/tiny.txt").write_text(made_up_text(600, 3))
    edit(study, lambda params: params["corpora"].update({"nor/tiny": {"path": "data/tiny.txt", "lang": "nor"}}))
    log = study("dvc repro overlap 2>&1")
    assert re.findall(r"Running stage '(train.*)':", log) == ["train@nor/tiny"]
    assert log.index("nor/tiny: has 600 words, so it is left out of experiment 3") < log.index("train@nor/tiny")


def test_init_overwrites_nothing(sh):
    sh("mkdir mine && echo precious >mine/params.yaml")
    assert "overwrites nothing" in sh.fails("corsim init mine news.txt")
    assert sh("ls -A mine; cat mine/params.yaml").split() == ["params.yaml", "precious"]


def test_a_study_has_the_examples_pipeline(study):
    assert (study.folder / "dvc.yaml").read_text() == (ROOT / "dvc.yaml").read_text()
    assert (
        (study.folder / ".dvc/config").read_text().startswith((ROOT / ".dvc/config").read_text().split("[parsing]")[0])
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("epochs: 20", "epoch: 20", "train: unknown parameter 'epoch'; did you mean 'epochs'"),
        ("held-out:", "held_out:", "did you mean 'held-out'"),
        ("epochs: 20", "epochs: 2.5", "whole number"),
        ("keep-case: false", "keep-case: no", "true or false"),
        ("seed: 0", "seed: 0\nseed: 1", "line 3: 'seed' is set twice"),
        ("seed: 0", "seed: [0", "not valid YAML"),
        ("eng/news:", "eng/$(news):", "the id must be"),
        ("eng/news:", "hin/news:", "not under languages"),
        ("data/news.txt", "data/new.txt", "does not exist"),
        ("languages: [eng]", "languages: []", "would go unused"),
    ],
)
def test_mistakes_in_params(write, old, new, message):
    with pytest.raises(CorsimError, match=message):
        read_params(str(write((ROOT / "params.yaml").read_text().replace(old, new))))


def test_params_are_read_as_dvc_reads_them(write):
    text = (ROOT / "params.yaml").read_text().replace("eng", "no").replace("epochs: 20", "subsample: 1e-5")
    params = read_params(str(write(text)))
    assert (list(params.languages), params.flags["train"]["subsample"]) == (["no"], 1e-5)
