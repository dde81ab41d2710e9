"""Damaged caches, signals, little memory, containers and closed streams: a quick end, with the real cause."""

import signal
import subprocess
import sys
import time

import pytest

from corsimtools.base import cgroups, machine
from corsimtools.base.errors import CorsimError
from corsimtools.base.files.config import read_yaml

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and devices")

KERNEL = """
from corsimtools.base.kernels.compiling import kernel

@kernel
def triple(number):
    return 3 * number

print(triple(14), len(triple.stats.cache_hits))
"""


def test_a_damaged_or_full_cache_is_compiled_again(sh):
    (sh.folder / "small.py").write_text(KERNEL)
    run = "NUMBA_CACHE_DIR=cache python small.py"
    assert sh(f"ulimit -f 0; {run}") == "42 0\n"
    assert sh(run) == "42 0\n"
    (code,), (index,) = sh.folder.glob("cache/*/*.nbc"), sh.folder.glob("cache/*/*.nbi")
    for file, damaged in ((index, b""), (code, code.read_bytes().replace(b"ELF", b"elf"))):
        file.write_bytes(damaged)
        assert sh(run) == "42 0\n"
    assert sh(run) == "42 1\n"


def test_a_signal_ends_a_call_that_holds_the_interpreter(sh):
    script = """
import ctypes
from corsimtools.base.files.writing import open_output
from corsimtools.cli.signals import stop_on_signals
stop_on_signals()
with open_output("out"):
    ctypes.PyDLL(None).system(b"exec 2>&-; touch started; sleep 5")
"""
    process = sh.start("python", "-c", script)
    while not (sh.folder / "started").exists():
        time.sleep(0.02)
    process.terminate()
    assert process.wait(30) == -signal.SIGKILL
    assert process.stderr.read() == "error: interrupted\n"
    assert not [*sh.folder.glob(".*.partial"), *sh.folder.glob("out")]


@linux_only
def test_a_kill_for_lack_of_memory_is_explained():
    script = """
import os
from corsimtools.cli import signals
signals.kills_for_memory = iter([0, 1]).__next__
signals.stop_on_signals()
os.kill(os.getpid(), 9)
"""
    assert "out of memory" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("chunk <&-", "standard input is closed"),
        ("train news.txt >&-", "standard output is closed"),
        ("corsim --help >&-", "standard output is closed"),
        pytest.param("ulimit -v 150000; train news.txt -o m.emb", "`ulimit -v` allows 146 MB", marks=linux_only),
        pytest.param("ulimit -v 300000; train news.txt -o m.emb", "`ulimit -v` allows 292 MB", marks=linux_only),
    ],
)
def test_one_message(sh, command, message):
    (line,) = sh.fails(command).splitlines()
    assert message in line


def test_streams_that_are_not_needed_may_be_closed(sh):
    assert sh("chunk news.txt --size 7000 -o chunks <&- >&- 2>&-; wc -l <chunks").strip() == "8"


def test_a_full_temporary_folder_is_named(sh):
    script = "from corsimtools.base.files.temporary import *; temporary_file().write(bytes(99999))"
    error = sh.run(f"mkdir scratch; ulimit -f 1; TMPDIR=scratch python -c '{script}'").stderr
    assert "scratch: File too large; set TMPDIR" in error


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"cpu.max": "200000 100000", "memory.max": "900", "memory.stat": "anon 300\nfile 500\nshmem 100"}),
        (
            "0::/job/step",
            {"job/step/cpu.max": "max 100000", "job/cpu.max": "150000 100000", "job/step/memory.max": "max"}
            | {"job/memory.max": "600", "job/memory.stat": "anon 100"},
        ),
        (
            "3:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n1:name=systemd:/",
            {"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "50000"}
            | {"memory/memory.limit_in_bytes": "700", "memory/memory.stat": "total_rss 200\ntotal_cache 400"},
        ),
    ],
)
def test_a_container_with_two_of_64_cores(monkeypatch, write, tmp_path, membership, files):
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda process: range(64), raising=False)
    monkeypatch.setattr(cgroups, "MEMBERSHIP", write(membership, "membership"))
    monkeypatch.setattr(cgroups, "MOUNT", tmp_path)
    assert machine.cores() == 64
    for name, content in files.items():
        write(content + "\n", name)
    assert (machine.cores(), machine.free_memory()) == (2, 500)


NESTED = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "message"),
    [(NESTED + "*a30 : 1", "expected a name"), (NESTED, "aliases"), ("a: &a [*a]", "aliases"), ("a: 1\na: 2", "twice")],
    ids=["key", "value", "circle", "twice"],
)
def test_yaml_that_multiplies_itself_is_refused(write, text, message):
    with pytest.raises(CorsimError, match=message):
        read_yaml(write(text))


def test_yaml_aliases_work(write):
    assert read_yaml(write("a: &same [1]\nb: *same")) == {"a": ["1"], "b": ["1"]}


@linux_only
def test_fasttext_fills_its_whole_matrix(sh):
    """The variable makes new memory hold huge numbers, so that any weight left as it was would diverge."""
    sh("MALLOC_PERTURB_=128 train news.txt --engine fasttext --model sgns --cds 0.5 --dim 64 --epochs 1 -o m.emb")
