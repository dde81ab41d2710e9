"""A real Dask scheduler and workers, on loopback."""

import operator
import os
import signal
import time

import pytest
from distributed import LocalCluster
from texts import corpus_of, made_up_text

import corsimtools as ct
from corsimtools.base.errors import CorsimError
from corsimtools.base.executor import Executor, Job

TRAIN = "train news.txt wiki.txt tweets.txt --dim 10 --neg 2 --epochs 2"
TUNE = "corsim tune news.txt --pairs gold.txt --model svd --dim 8 --win 2,3 --neg 1 --cds 1"


@pytest.fixture(scope="module")
def address():
    """Two threads a worker, as Dask's own defaults often give, so that jobs share a process too."""
    with LocalCluster(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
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


def saved(model, folder):
    model.save(folder / "model.emb")
    return (folder / "model.emb").read_bytes()


def in_memory(words, register):
    return corpus_of(made_up_text(words, register), f"register-{register}")


def many_models(executor, folder):
    """The bytes of everything that trains many models."""
    text, other = in_memory(12_000, 0), in_memory(4000, 1)
    grid = {"dim": 10, "win": 3, "neg": 2, "cds": 1, "eig": 0, "epochs": 2, "add_context": False, "maxn": 6}
    return {
        "fasttext resamples": saved(ct.train(text, resamples=4, epochs=2, executor=executor), folder),
        "blend resamples": saved(ct.train(text, "blend", resamples=4, epochs=2, executor=executor), folder),
        "audit": ct.audit(text, with_corpus=other, executor=executor).to_json(),
        "reliability": ct.reliability([text, other], ["sgns", "ppmi"], executor=executor).to_json(),
        "predict": ct.predict([text, other], executor=executor).to_json(),
        "tune": ct.tune(text, executor=executor, **grid).to_json(),
    }


def test_many_models_are_the_same_bytes_on_one_job_and_on_a_cluster(address, tmp_path):
    assert many_models(Executor(scheduler=address), tmp_path) == many_models(Executor(jobs=1), tmp_path)


def test_an_audit_is_the_same_on_local_workers():
    one, two = (ct.audit(in_memory(12_000, 0), executor=Executor(jobs=jobs)).to_json() for jobs in (1, 2))
    assert one == two


def test_a_job_waits_for_the_jobs_among_its_arguments(address):
    for executor in (Executor(jobs=1), Executor(jobs=2), Executor(scheduler=address)):
        first = Job(operator.add, 1, 2)
        second = Job(operator.mul, first, first)
        third = Job(operator.sub, second, first)
        executor.finish([first, second, third])
        assert third.result == 6


def test_a_cluster_is_not_sent_to_read_its_own_standard_input(sh, address):
    assert "name files" in sh.fails(f"train /dev/stdin --model ppmi --scheduler {address} -o x.emb < wiki.txt")


@pytest.mark.filterwarnings("error:Sending large graph")
def test_a_large_text_goes_to_the_cluster_without_advice_that_users_cannot_follow(address):
    assert Executor(scheduler=address).map(len, [(bytes(12_000_000),)]) == [12_000_000]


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
