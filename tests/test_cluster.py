"""A real Dask scheduler and workers, on loopback."""

import os
import signal
import time

import pytest
from distributed import LocalCluster

from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor

TRAIN = "train news.txt wiki.txt tweets.txt --dim 10 --neg 2 --epochs 2"
TUNE = "corsim tune news.txt --pairs gold.txt --model svd --dim 8 --win 2,3 --neg 1 --cds 1"


@pytest.fixture(scope="module")
def address():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


def dies_once():
    def task(marker, number):  # local, so that it is sent by value
        if number == 2 and not os.path.exists(marker):
            open(marker, "w").close()
            os.kill(os.getpid(), signal.SIGKILL)
        return number * number

    return task


def test_results_are_the_local_ones(sh, address):
    (sh.folder / "params.yaml").write_text(f"scheduler: {address}\njobs: null\n")
    sh(f"{TRAIN} -o local && {TRAIN} --scheduler {address} -o remote && diff -r local remote")
    assert sh(f"{TUNE} -j 1") == sh(f"{TUNE} --cluster-from params.yaml")
    assert "--min-count" in sh.fails(f"{TRAIN} --min-count 9999 --scheduler {address} -o remote")


def test_a_killed_worker_loses_nothing(address, tmp_path):
    tasks = [(str(tmp_path / "died"), number) for number in range(5)]
    assert Executor(scheduler=address).map(dies_once(), tasks) == [0, 1, 4, 9, 16]
    assert (tmp_path / "died").exists()


def test_a_killed_local_process_is_a_clear_error(tmp_path):
    with pytest.raises(CorsimError, match="--jobs"):
        Executor(jobs=2).map(dies_once(), [(str(tmp_path / "died"), number) for number in range(3)])


def test_an_interrupted_batch_keeps_what_it_finished(sh):
    (sh.folder / "short.txt").write_text("rye oat corn\n" * 9)
    process = sh.start("train", "short.txt", "news.txt", "--epochs", "5000", "--jobs", "2", "-o", "models")
    while process.poll() is None and not (sh.folder / "models/short.emb").exists():
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert os.listdir(sh.folder / "models") == ["short.emb"]
    assert len(sh.rows("corsim neighbors models/short.emb rye")) == 2
