"""A user's own study, through real DVC."""

import json
import re
import shutil
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import yaml
from conftest import Shell
from scipy import stats
from texts import corpus_of, made_up_text

import corsimtools
from corsimtools.base.errors import CorsimError
from corsimtools.study.pipeline.correlations import correlations, mantel_p
from corsimtools.study.pipeline.editing import DEFAULTS, PIPELINE
from corsimtools.study.pipeline.inputs import save_corpora
from corsimtools.study.pipeline.params import read_params
from corsimtools.study.pipeline.sizes import fitting_sizes
from corsimtools.study.pipeline.validation import validate
from corsimtools.text.corpus import read_corpora, read_corpus
from corsimtools.text.reader import Reading
from corsimtools.text.sampling import Sampler

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = ROOT / "tests/data/study-1"  # written by 0.1.0's `corsim init` and `dvc repro`
SECOND_FORMAT = ROOT / "tests/data/study-2"
QUICK = "--preset quick.yaml --epochs 2"


def posts(count, words=600):
    """JSON Lines, in which each author wrote four documents in a row."""
    records = [{"text": made_up_text(words, 1, n), "year": 1850 + n, "author": f"a{n // 4}"} for n in range(count)]
    return "".join(json.dumps(record) + "\n" for record in records)


def edit(study, change, name="params.yaml"):
    document = yaml.safe_load((study.folder / name).read_text())
    change(document)
    (study.folder / name).write_text(yaml.safe_dump(document, allow_unicode=True, sort_keys=False))


def stages_run(log):
    return set(re.findall(r"Running stage '(.*)':", log)) - {"check"}


def results(study, name="results/study.json"):
    return json.loads((study.folder / name).read_text())


def make_quick(params):
    params["compare"] |= {"dim": 10, "epochs": 1}
    params["svd"]["dim"] = 10
    params["tuning"]["grid"] = {"dim": [8], "win": [2], "neg": [1], "cds": [1], "eig": [0], "epochs": [1]}
    params["tuning"]["grid"]["model"] = ["ppmi", "svd"]
    params["jobs"] = 1


@pytest.fixture(scope="module")
def finished(tmp_path_factory, corpora):
    outside = Shell(tmp_path_factory.mktemp("study"))
    (outside.folder / "a b;c.txt").write_text("12 13\n" + made_up_text(30_000))
    (outside.folder / "=1+1.jsonl").write_text(posts(60))
    outside(f"corsim init study 'a b;c.txt' --lang no --fold v=u --pairs {corpora}/gold.txt")
    outside(f"train {corpora}/bible.txt --model svd --dim 5 -o theirs.vec")
    study = Shell(outside.folder / "study")
    study("corsim study add '<b>समाचार=../=1+1.jsonl' --where 'year>1851' --vectors ../theirs.vec")
    (study.folder / "quick.yaml").write_text("fasttext: {dim: 10, neg: 2}")
    edit(study, make_quick)
    edit(study, lambda params: params.update(train={"preset": "quick.yaml", "epochs": 2}, mine={"greeting": "hello"}))
    own = {"cmd": "echo ${mine.greeting} > mine.txt", "deps": ["results/study.json"], "outs": ["mine.txt"]}
    edit(study, lambda pipeline: pipeline["stages"].update(mine=own), "dvc.yaml")
    study("dvc repro && git add . && git commit -m results")
    return study


@pytest.fixture
def study(finished, tmp_path):
    """A copy of the finished study, to change."""
    return Shell(shutil.copytree(finished.folder, tmp_path / "study"))


def test_reliability_is_the_commands_own_on_the_original_documents(finished):
    row = results(finished)["tables"]["learnt"][2]
    options = f"--where 'year>1851' --lang no --fold v=u --words {row['words']} {QUICK} -j 1"
    (own,) = finished.rows(f"corsim reliability ../=1+1.jsonl {options}")
    assert (row["corpus"], row["model"], row["unit"]) == ("<b>समाचार", "fasttext", "document")
    for column in ("reliability", "control", "learnt", "low", "held_out", "targets"):
        assert row[column] == pytest.approx(float(own[column]), abs=1e-5)


def test_the_experiments_agree_with_scipy(finished):
    tables = results(finished)["tables"]
    (pair,), values = tables["robustness"], [row["rho"] for row in tables["rho_by_size"]]
    expected = np.ptp(values), stats.ttest_1samp(values, pair["held_out"]).pvalue
    assert (pair["range"], pair["p"]) == pytest.approx(expected, rel=2e-3)
    curve = [(row["size"] / 1e6, row["stability"]) for row in tables["stability"] if row["corpus"] == "a b;c"]
    assert tables["growth"][0]["slope"] == pytest.approx(stats.linregress(*zip(*curve, strict=True)).slope, rel=1e-4)
    assert {row["preset"] for row in tables["transfer"]} == {"vanilla", "levy2015", "tuned", "pretrained"}


def test_the_report_is_offline_explains_every_column_and_keeps_names_as_text(finished):
    page = (finished.folder / "results/report.html").read_text()
    assert page.count("<svg") == len(list((finished.folder / "results/figures").iterdir())) == 7
    assert "&lt;b&gt;समाचार" in page
    assert "<b>समाचार" not in page
    assert "http" not in page
    for table in re.findall(r"<table>.*?</dl>", page, re.DOTALL):
        assert set(re.findall(r"<th[^>]*>(.*?)<", table)) == set(re.findall(r"<dt>(.*?)<", table))


def test_git_has_no_data_and_a_users_own_stage_runs(finished):
    assert all(name.endswith((".dvc", ".gitignore")) for name in finished("git ls-files -z data").split("\0")[:-1])
    assert str(finished.folder) not in (finished.folder / "dvc.lock").read_text()
    assert finished("cat mine.txt") == "hello\n"


def test_an_experiment_reruns_what_it_reaches_and_its_metrics_fit_a_screen(study, tmp_path):
    ran = stages_run(study("dvc exp run -S train.epochs=3"))
    assert {name.partition("@")[0] for name in ran} == {
        "reliability",
        "train",
        "overlap",
        "summarize",
        "report",
        "mine",
    }
    changes = study("dvc metrics diff").splitlines()
    assert any("nor.corpora.a b;c.fasttext.held_out" in line for line in changes)
    assert len(changes) < 10
    study(f"dvc remote add --default local {tmp_path}/remote && dvc push")
    assert list(tmp_path.glob("remote/files/md5/*/*"))


def test_an_edited_preset_retrains_and_going_back_does_not(study):
    def models():
        return study("cat work/models/nor/*/* | cksum")

    before = models()
    (study.folder / "quick.yaml").write_text("fasttext: {dim: 12, neg: 2}")
    assert stages_run(study("dvc repro train")) == {"train@nor/a b;c", "train@nor/<b>समाचार"}
    assert models() != before
    assert stages_run(study("git checkout quick.yaml && dvc repro train")) == set()
    assert models() == before


def test_a_new_revision_reruns_just_the_stages_behind_which_it_stands(study, tmp_path):
    shutil.copytree(Path(corsimtools.__file__).parent, tmp_path / "new/corsimtools")
    with open(tmp_path / "new/corsimtools/base/revisions.py", "a") as file:
        file.write('REVISIONS["similarity"] += 1\nREVISIONS["change"] += 1\n')
    ran = stages_run(study(f"PYTHONPATH={tmp_path}/new dvc repro"))
    assert ran - {"summarize", "report", "mine"} == {"rho@nor", "rho-by-size@nor", "registers@nor"}


def test_what_is_taken_out_of_the_parameters_leaves_no_results(study):
    def take_out(params):
        params["tuning"]["languages"] = []
        del params["corpora"]["nor/a b;c"]

    edit(study, take_out)
    assert not any(name.startswith(("train", "reliability")) for name in stages_run(study("dvc repro")))
    assert study("grep -rl -e 'a b;c' -e svd metrics results/tables; find work results -name '*a b;c*'") == ""
    assert study("find results -path '*tuning/*' -o -name 'transfer*' -o -name 'slices*'") == ""


def test_an_added_folder_goes_to_dvc_and_is_named_if_it_is_too_small(study, tmp_path):
    (tmp_path / "tiny").mkdir()
    for number in range(2):
        (tmp_path / f"tiny/{number}.txt").write_text(made_up_text(300, 3, number))
    assert "tiny: has 600 words, too few" in study("corsim study add ../tiny 2>&1")
    assert [name for name in stages_run(study("dvc repro")) if "train" in name] == ["train@nor/tiny"]
    assert study("git add . && git diff --cached --name-only -- 'data/*tiny*'") == "data/corpora/tiny.dvc\n"
    assert results(study)["plans"]["nor"]["members"]["disjoint"] == ["a b;c", "<b>समाचार"]
    assert "already has nor/tiny" in study.fails("corsim study add ../tiny")


def test_a_second_language_gets_its_own_sizes_and_is_tuned_without_a_gold_file(study, corpora):
    study(f"corsim study add {corpora}/wiki.txt --lang yor && dvc repro")
    found = results(study)
    assert {row["lang"]: row["words"] for row in found["tables"]["learnt"]} == {"nor": 15_000, "yor": 30_000}
    assert {row["dataset"] for row in found["tables"]["transfer"] if row["lang"] == "yor"} == {"held-out"}
    assert "several languages" in study.fails(f"corsim study add {corpora}/news.txt")


def test_a_study_of_the_first_release_stops_until_it_is_upgraded(sh):
    sh(f"mkdir old && for name in dvc.yaml params.yaml; do cp {FIRST_RELEASE}/$name.txt old/$name; done")
    old = Shell(sh.folder / "old")
    old("mkdir -p data/{corpora,backgrounds,gold} && cp ../{news,wiki,tweets}.txt data/corpora")
    old("cp ../bible.txt data/backgrounds && cp ../gold.txt data/gold")
    old(f"git init && mkdir .dvc && cp {ROOT}/.dvc/config .dvc")
    edit(old, lambda pipeline: pipeline["stages"].update(mine={"cmd": "touch x", "outs": ["x"]}), "dvc.yaml")
    assert "run `corsim study upgrade`" in old.fails("dvc repro")
    before = yaml.safe_load((old.folder / "params.yaml").read_text())
    assert "changed stages" not in old("corsim study upgrade 2>&1")
    assert "# kept small" in (old.folder / "params.yaml").read_text()
    before["overlap"]["oov"] = "subword"  # which was then the only way
    added = {"format": 3, "reliability": {"samples": 5}, "compare": {"model": "blend"}}
    assert yaml.safe_load((old.folder / "params.yaml").read_text()) | {"example": []} == before | added
    assert {"mine", "rho@nor", "reliability@nor/wiki"} <= stages_run(old("dvc repro mine rho reliability@nor/wiki"))
    assert "up to date" in old("corsim study upgrade 2>&1")


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_study_of_the_second_format_is_upgraded_and_keeps_its_models(study, is_edited):
    def go_back(pipeline):
        pipeline["stages"] |= yaml.safe_load((SECOND_FORMAT / "dvc.yaml.txt").read_text())["stages"]
        if is_edited:
            pipeline["stages"]["report"]["desc"] = "My own words."

    before = {name: yaml.safe_load((study.folder / name).read_text()) for name in ("dvc.yaml", "params.yaml")}
    edit(study, go_back, "dvc.yaml")
    edit(study, lambda params: params.update(format=2))
    assert "run `corsim study upgrade`" in study.fails("corsim study check")
    study("corsim study upgrade")
    assert {name: yaml.safe_load((study.folder / name).read_text()) for name in before} == before
    assert (study.folder / "dvc.before-upgrade.yaml").exists() == is_edited
    assert is_edited or not any(name.startswith("train") for name in stages_run(study("dvc repro train")))


def test_no_shell_decides_the_order_of_a_stages_inputs(sh):
    """A shell's order depends on the locale. `train` makes a model of each file, so there it does not matter."""
    commands = re.findall(r"corsim (\w+) (?:sample )?(\S*\*\S*)", PIPELINE.read_text())
    assert {name for name, pattern in commands if not pattern.endswith('"')} == {"train"}
    sh("mkdir texts && cp news.txt texts/a.txt && cp wiki.txt texts/B.txt")
    assert sh("chunk 'texts/*'") == sh("chunk texts/B.txt texts/a.txt")
    assert "no such file" in sh.fails("chunk 'texts/*.csv'")


def test_a_study_needs_no_git(sh):
    without_git = f"PATH={Path(sys.executable).parent}"
    assert "git is not installed" in sh(f"{without_git} corsim init study news.txt 2>&1")
    sh(f"cd study && {without_git} dvc repro read")
    assert sh("cat study/work/text/corpora/und/news/*") == sh("corsim normalize news.txt")


def test_skip_short_leaves_out_what_is_too_small_and_changes_nothing_else(sh):
    (sh.folder / "short.txt").write_text(made_up_text(9000))
    assert sh("chunk short.txt news.txt --size 5000 --skip-short") == sh("chunk news.txt --size 5000")
    assert "fewer than 2 chunks" in sh.fails("chunk short.txt --size 5000 --skip-short")
    assert sh.rows("corsim registers short.txt news.txt --size 5000 --skip-short") == []


def test_the_corporas_text_field_spares_a_plain_background(sh):
    (sh.folder / "posts.jsonl").write_text(posts(10).replace('"text"', '"body"'))
    sh("corsim init study posts.jsonl --text-field body --background bible.txt && cd study && dvc repro background")
    assert sh("cat study/work/text/backgrounds/und/*/*") == sh("corsim normalize bible.txt")


def test_init_overwrites_nothing(sh):
    sh("mkdir mine && echo precious >mine/params.yaml")
    assert "overwrites nothing" in sh.fails("corsim init mine news.txt")
    assert sh("ls -A mine; cat mine/params.yaml").split() == ["params.yaml", "precious"]


def test_the_example_is_a_study_with_one_stage_of_its_own():
    example, pipeline = (yaml.safe_load(path.read_text()) for path in (ROOT / "dvc.yaml", PIPELINE))
    del example["stages"]["fetch"]
    assert example == pipeline
    assert set(yaml.safe_load((ROOT / "params.yaml").read_text())) == {*yaml.safe_load(DEFAULTS.read_text()), "example"}


@pytest.mark.parametrize(
    ("words", "disjoint"),
    [([30_000, 24_000], 12_000), ([120_000, 66_000, 18_000], 33_000), ([120_000, 6000, 6000], 60_000)],
)
def test_a_small_corpus_does_not_shrink_the_others_samples(words, disjoint):
    samplers = [Sampler(corpus_of(made_up_text(count, seed=seed))) for seed, count in enumerate(words)]
    assert fitting_sizes(samplers, 2).disjoint == disjoint


def test_pairs_that_share_corpora_do_not_make_a_correlation_out_of_nothing():
    def pairs(seed, is_related):
        """Each of eight corpora raises or lowers the values of all its pairs."""
        x, y = np.random.default_rng(seed).normal(size=(2, 8))
        y = x + y / 4 if is_related else y
        return [{"lang": "", "a": a, "b": b, "x": x[a] + x[b], "y": y[a] + y[b]} for a, b in combinations(range(8), 2)]

    unrelated = [pairs(seed, False) for seed in range(40)]
    assert sum(stats.pearsonr(*zip(*((r["x"], r["y"]) for r in rows), strict=True))[1] < 0.05 for rows in unrelated) > 8
    assert sum(mantel_p(rows, "x", "y") < 0.05 for rows in unrelated) <= 4
    assert mantel_p(pairs(0, True), "x", "y") < 0.01


def test_the_growth_of_stability_is_pooled_over_languages_of_any_sizes():
    sizes, (x, y) = {"hin": 4000, "mar": 8000}, np.random.default_rng(0).normal(size=(2, 2, 4))
    growth = [
        {"lang": lang, "size": size, "homogeneity": x[at, n], "increase": y[at, n], "slope": None}
        for at, (lang, size) in enumerate(sizes.items())
        for n in range(4)
    ]
    plans = {lang: {"nested": [size // 2, size]} for lang, size in sizes.items()}
    *_, pooled = correlations({"growth": growth, "overlap_with_rho": [], "reliability": []}, plans, 0)
    centred = [(values - values.mean(axis=1, keepdims=True)).ravel() for values in (x, y)]
    assert (pooled["lang"], pooled["n"]) == ("pooled", 8)
    assert pooled["pearson"] == pytest.approx(stats.pearsonr(*centred)[0])


@pytest.mark.parametrize("options", [{}, {"split": "year:1880"}, {"group_by": "author"}])
def test_a_saved_corpus_gives_the_samples_that_the_original_gives(write, tmp_path, options):
    path = write(posts(60), "posts.jsonl")
    save_corpora(str(path), Reading(**options), tmp_path / "saved")
    files = sorted((tmp_path / "saved").iterdir())
    for original, file in zip(read_corpora(path, **options), files, strict=True):
        samples = [Sampler(corpus).disjoint([5000, 5000]) for corpus in (original, read_corpus(file))]
        assert [sample.fingerprint for sample in samples[0]] == [sample.fingerprint for sample in samples[1]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("epochs: 20", "epoch: 20", "train: unknown parameter 'epoch'; did you mean 'epochs'"),
        ("held-out:", "held_out:", "did you mean 'held-out'"),
        ("chunk:", "chunks:", "has no 'chunk'"),
        ("epochs: 20", "epochs: 2.5", "whole number"),
        ("keep-case: false", "keep-case: no", "true or false"),
        ("keep-case: false", "fold: vu", "text: --fold vu"),
        ("seed: 0", "seed: 0\nseed: 1", "line 4: 'seed' is set twice"),
        ("seed: 0", "seed: [0", "not valid YAML"),
        ("format: 3", "format: 4", "from a newer corsimtools"),
        ("eng/news:", "eng/$(news):", "the id must be"),
        ("  eng: {}", "  eng: {}\n  en: {}", "en: is the same language as eng"),
        ("eng/news:", "hin/news:", "not under languages"),
        ("path: data/news.jsonl", "path: new.txt", "does not exist"),
        ("model: blend", "preset: results/tuning/eng.yaml", "is made by a stage"),
        ("languages: [eng]", "languages: [hin]", "unknown language 'hin'"),
    ],
)
def test_mistakes_in_params(write, old, new, message):
    path = write((ROOT / "params.yaml").read_text().replace(old, new))
    with pytest.raises(CorsimError, match=message):
        validate(read_params(str(path)), lambda path: path.startswith(("data/", "results/")))


def test_params_are_read_as_dvc_reads_them(write):
    text = (ROOT / "params.yaml").read_text().replace("eng", "no").replace("epochs: 20", "subsample: 1e-5")
    params = read_params(str(write(text)))
    assert (list(params.languages), params.flags["train"]["subsample"]) == (["no"], 1e-5)
