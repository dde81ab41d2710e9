"""The installed commands, through real pipes."""

import json
import os
import pty
import subprocess

import pytest

from corsimtools.cli.commands import COMMANDS, OWN_NAMES

QUICK = "--dim 10 --neg 2 --epochs 2"


def test_the_pipe_needs_no_options_and_gives_the_same_bytes(sh):
    rows = sh.rows("chunk news.txt wiki.txt | featurize | rho")
    assert [(row["a"], row["b"], row["pairs"]) for row in rows] == [
        ("news", "news", "3"),
        ("news", "wiki", "9"),
        ("wiki", "wiki", "3"),
    ]
    assert float(rows[1]["high"]) < float(rows[0]["low"])
    assert (
        sh.rows("gzip <wiki.txt >w.gz; corsim chunk news=- wiki=w.gz <news.txt | corsim featurize - | corsim rho")
        == rows
    )


def test_lines_stand_alone_and_json_is_signed(sh):
    sh("corsim vocab bible.txt -o features.json; chunk news.txt wiki.txt --size 5000 --lang hi -o chunks.gz")
    result = json.loads(
        sh("gzip -dc chunks.gz | featurize --features features.json | grep '\"wiki\"' | homogeneity --json")
    )
    assert list(result["homogeneity"]) == ["wiki"]
    assert result["signature"].items() >= {"size": 5000, "type": "c4", "shuffle": False, "pairs": "all"}.items()
    assert (
        json.loads(sh("featurize chunks.gz --background bible.txt | homogeneity --json"))["signature"]
        == result["signature"]
    )


def test_all_eight_commands_together(sh):
    sh(
        f"train news.txt wiki.txt tweets.txt {QUICK} --jobs 2 -o models && train wiki.txt {QUICK} -o alone.emb "
        "&& cmp alone.emb models/wiki.emb"
    )
    sh(
        "corsim vocab bible.txt --targets --top 50 -o targets.txt; overlap models/* --targets targets.txt -o "
        "overlap.tsv"
    )
    assert sh("overlap models/* --background bible.txt --top 50") == (sh.folder / "overlap.tsv").read_text()
    assert (
        sh.rows("chunk news.txt wiki.txt tweets.txt | featurize | rho | correlate - overlap.tsv --x rho --y overlap")[
            0
        ]["n"]
        == "3"
    )
    (row,) = sh.rows("train news.txt --model svd --dim 20 | wordsim - --pairs gold.txt")
    assert (row["model"], row["dataset"], row["scored"]) == ("news", "gold", "80")
    assert float(row["spearman"]) > 0.6


def test_a_finished_model_is_kept_on_resuming(sh):
    sh(f"train news.txt {QUICK} -o models/")
    assert sh.run(f"train news.txt wiki.txt {QUICK} --resume -o models").stderr.count("up to date") == 1
    assert "up to date" not in sh.run(f"train news.txt {QUICK} --win 2 --resume -o models").stderr


def test_samples(sh):
    assert len(sh("corsim sample news.txt --words 1001").split()) == 1001
    sh("corsim sample news.txt --words 500 --disjoint 2 -o s; corsim sample news.txt --words 10 --words 20 -o s")
    assert sorted(os.listdir(sh.folder / "s")) == ["news-10.txt", "news-20.txt", "news-500-1.txt", "news-500-2.txt"]


@pytest.mark.parametrize("command", [*OWN_NAMES, *(f"corsim {name}" for name in COMMANDS if name not in OWN_NAMES)])
def test_help_has_an_example_and_loads_nothing_heavy(sh, command):
    done = sh.run(f"PYTHONPROFILEIMPORTTIME=1 {command} --help")
    assert "Example" in done.stdout
    assert "numpy" not in done.stderr


def test_shell_completion(sh):
    assert sh("COMP_WORDS='corsim homo' COMP_CWORD=1 _CORSIM_COMPLETE=complete_bash corsim").split() == ["homogeneity"]
    assert sh("COMP_WORDS='train --min-' COMP_CWORD=1 _TRAIN_COMPLETE=complete_bash train").split() == ["--min-count"]


def test_head_ends_a_pipe_quietly(sh):
    done = sh.run("chunk news.txt --size 10 | head -1")
    assert (done.returncode, done.stderr) == (0, "")


def test_names_stay_text_in_a_spreadsheet_and_read_back(sh):
    sh("cp news.txt =1+1.txt; chunk =1+1.txt wiki.txt tweets.txt | featurize | homogeneity -o h.tsv")
    assert (sh.folder / "h.tsv").read_text().splitlines()[1].startswith("'=1+1\t")
    (sh.folder / "mine.csv").write_text("corpus,n\n=1+1,1\nwiki,2\ntweets,4\n")
    assert sh.rows("correlate h.tsv mine.csv --x z --y n")[0]["n"] == "3"


def on_a_terminal(sh, command):
    ours, theirs = pty.openpty()
    subprocess.run(["bash", "-c", command], cwd=sh.folder, stdout=theirs, stderr=theirs, stdin=theirs)
    return os.read(ours, 10_000).decode()


def test_terminals(sh):
    assert "corpus  homogeneity" in on_a_terminal(sh, "chunk news.txt | featurize | homogeneity")
    assert "-o FILE" in on_a_terminal(sh, "train news.txt")
    assert "no input" in on_a_terminal(sh, "rho")


@pytest.mark.parametrize(
    "command",
    [
        "train news.txt --preset best.yaml -o best.yaml",
        "echo news.txt >best.yaml; cp best.yaml kept; corsim vocab @best.yaml -o best.yaml",
        "chunk news.txt --metadata best.yaml -o ./best.yaml",
        "corsim tune news.txt --pairs gold.txt --save-preset x -o ./x",
        "corsim audit news.txt --table x --output x",
        "mkdir -p s; cp news.txt s/a-10.txt; corsim sample a=s/a-10.txt --words 10 -o s",
    ],
)
def test_no_output_replaces_an_input_or_another_output(sh, command):
    assert "choose another name" in sh.fails(f"echo 'svd: {{dim: 5}}' | tee kept >best.yaml; {command}")
    sh("cmp best.yaml kept && test ! -e x")


def test_no_stale_sample_stays_and_any_case_of_an_extension_compresses(sh):
    sh("for n in 5 2; do corsim sample news.txt --words 500 --disjoint $n -o s; done")
    assert sorted(os.listdir(sh.folder / "s")) == ["news-500-1.txt", "news-500-2.txt"]
    sh("corsim normalize news.txt -o x.GZ; gzip -dc <x.GZ | cmp - news.txt")
