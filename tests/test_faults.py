"""Bad input, signals and full disks: one clear message, and no file that looks whole when it is not."""

import signal
import sys

import pytest
from texts import made_up_text

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and devices")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("chunk missing.txt", "missing.txt: no such file"),
        ("chunk /dev/null", "empty"),
        ("chunk gold.txt --format text", "240 words"),
        ("head -c 999 /dev/zero | chunk", "binary"),
        ("featurize news.txt", "output of `chunk`"),
        ("chunk news.txt | rho", "output of `featurize`"),
        ("chunk news.txt --size 40000 | featurize | homogeneity", "60,000 words in one chunk"),
        ("(chunk news.txt | featurize; chunk wiki.txt | featurize) | rho", "different feature lists"),
        ("train gold.txt --min-count 99", "--min-count"),
        ("train news.txt wiki.txt", "-o FOLDER"),
        ("overlap news.txt wiki.txt", "not a model"),
        ("wordsim /dev/null --pairs gold.txt", "empty"),
        ("correlate gold.txt --x a --y b", "header"),
        ("corsim report gold.txt", "not JSON"),
    ],
)
def test_one_message_and_the_earlier_result_is_kept(sh, command, message):
    (sh.folder / "out").write_text("earlier")
    (error,) = (line for line in sh.fails(f"{command} -o out").splitlines() if "error:" in line)
    assert message in error
    assert (sh.folder / "out").read_text() == "earlier"
    assert not list(sh.folder.glob(".*.partial"))


@pytest.mark.parametrize(
    "command",
    [
        "chunk news.txt -o ./news.txt",
        "train news.txt -o link",
        "corsim normalize -o news.txt <news.txt",
        "chunk . -o news.txt",
    ],
)
def test_an_input_is_never_overwritten(sh, corpora, command):
    assert "also an input" in sh.fails(f"ln -s news.txt link; {command}")
    assert (sh.folder / "news.txt").read_bytes() == (corpora / "news.txt").read_bytes()


@pytest.mark.parametrize(
    "pipe",
    [
        "chunk news.txt cut.gz | featurize --background bible.txt | rho",
        "corsim normalize news.txt cut.gz | train --model ppmi",
    ],
)
def test_a_failure_mid_stream_fails_the_last_command_too(sh, pipe):
    done = sh.run(f"gzip <wiki.txt | head -c 50000 >cut.gz; set +o pipefail; {pipe}")
    assert (done.returncode, done.stdout) == (1, "")
    assert "cut off" in done.stderr.splitlines()[-1]


@linux_only
def test_a_full_disk(sh):
    assert "No space left" in sh.fails("chunk news.txt >/dev/full")
    (sh.folder / "out").write_text("earlier")
    assert "File too large" in sh.fails("ulimit -f 50; chunk news.txt -o out")
    assert (sh.folder / "out").read_text() == "earlier"
    assert not list(sh.folder.glob(".*.partial"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_signals(sh, number):
    (sh.folder / "out").write_text("earlier")
    process = sh.start("chunk", "--size", "100", "-o", "out")
    text = made_up_text(120_000)
    while not any(file.stat().st_size for file in sh.folder.glob(".*.partial")):
        process.stdin.write(text)
    process.send_signal(number)
    assert process.wait(30) != 0
    assert "Traceback" not in process.stderr.read()
    assert (sh.folder / "out").read_text() == "earlier"
    assert number == signal.SIGKILL or not list(sh.folder.glob(".*.partial"))


@linux_only
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo 90000000 9000 | corsim neighbors - rye", "cut off"),
        ("yes | tr -d '\\n' | chunk", "without a space"),
        ("seq -f w%g 60000 | paste -d ' ' - - | train --min-count 1 --model sgns --dim 10000 -o m.emb", "GB of memory"),
    ],
)
def test_huge_sizes_are_refused_under_a_memory_cap(sh, command, message):
    assert message in sh.fails(f"ulimit -v 2000000; {command}")


@linux_only
def test_one_long_line_takes_bounded_memory(sh):
    def peak_kilobytes(copies):
        (sh.folder / "line.txt").write_text(made_up_text(60_000).replace("\n", " ") * copies)
        measure = "import os, resource; os.system('chunk line.txt -o chunks'); print(resource.getrusage(-1).ru_maxrss)"
        return int(sh(f'python -c "{measure}"'))

    _, short, long = map(peak_kilobytes, (10, 10, 100))  # the first run may compile
    assert long < short + 10_000  # the longer line is 40 MB
    assert len((sh.folder / "chunks").read_text().splitlines()) == 300
