import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from texts import gold_text, made_up_text

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits an order to ignore Ctrl-C


class Shell:
    """Runs the installed commands through real pipes, in one folder."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")}

    def run(self, command):
        arguments = ["bash", "-o", "pipefail", "-c", command]
        return subprocess.run(
            arguments, cwd=self.folder, env=self.env, capture_output=True, text=True, stdin=subprocess.DEVNULL
        )

    def start(self, *arguments):
        return subprocess.Popen(
            arguments, cwd=self.folder, env=self.env, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def __call__(self, command):
        done = self.run(command)
        assert done.returncode == 0, done.stderr + done.stdout[-2000:]
        return done.stdout

    def rows(self, command):
        header, *lines = (line.split("\t") for line in self(command).splitlines())
        return [dict(zip(header, line, strict=True)) for line in lines]

    def fails(self, command):
        done = self.run(command)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """Three registers of 60,000 words and a background, in a made-up language, and a gold file for it."""
    folder = tmp_path_factory.mktemp("corpora")
    for register, name in enumerate(("news", "wiki", "tweets", "bible")):
        (folder / f"{name}.txt").write_text(made_up_text(60_000, register))
    (folder / "gold.txt").write_text(gold_text())
    return folder


@pytest.fixture
def sh(tmp_path, corpora):
    for file in corpora.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    return Shell(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def remarks(caplog):
    caplog.set_level(logging.INFO, "corsimtools")
    return caplog
