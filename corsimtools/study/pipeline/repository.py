"""A study's folder as a repository of git and DVC."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.sources import PathLike

# Git gets DVC's pointers to the data, and never the data, even if someone copies a folder in by hand.
IGNORED = ["/work/", "/results/", "/data/**", "!/data/**/", "!/data/**/*.dvc", "!/data/**/.gitignore"]
_DVC_CONFIG = """\
[parsing]
    bool = boolean_optional
    list = append
[core]
    analytics = false
    check_update = false
"""


class Outputs:
    """The files and folders that DVC keeps in this study: its data, and what today's stages make."""

    def __init__(self) -> None:
        from dvc.exceptions import DvcException
        from dvc.repo import Repo

        try:
            with Repo() as repo:
                outputs = list(repo.index.outs)
        except DvcException as error:
            raise CorsimError(f"DVC cannot read this study: {error}") from error
        self._all = {_real(output.fs_path) for output in outputs}
        self._made = {_real(output.fs_path) for output in outputs if output.stage.cmd}
        self._folders = {folder for path in self._all for folder in path.parents}

    def hold(self, path: PathLike) -> bool:
        """Whether the path is one of them, or is in one."""
        return not self._all.isdisjoint([_real(path), *_real(path).parents])

    def are_made(self, path: PathLike) -> bool:
        """The same, for those that a stage makes."""
        return not self._made.isdisjoint([_real(path), *_real(path).parents])

    def are_inside(self, folder: PathLike) -> bool:
        return _real(folder) in self._folders


def _real(path: PathLike) -> Path:
    """Without links in its folders. The file itself may be a link into DVC's cache."""
    absolute = Path(os.path.abspath(path))
    return absolute.parent.resolve() / absolute.name


def write_settings(folder: Path) -> None:
    """What `dvc init` would write, with the parsing that dvc.yaml relies on."""
    (folder / ".dvc").mkdir()
    (folder / ".dvc/config").write_text(_DVC_CONFIG + ("" if shutil.which("git") else "    no_scm = true\n"))
    (folder / ".dvc/.gitignore").write_text("/config.local\n/tmp\n/cache\n")
    (folder / ".dvcignore").write_text("__pycache__\n.*.partial\n")
    ignore_data(folder)


def ignore_data(folder: Path) -> None:
    file = folder / ".gitignore"
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    file.write_text("\n".join(lines + [line for line in IGNORED if line not in lines]) + "\n", "utf-8")


def put_under_dvc(folder: Path, paths: Sequence[str]) -> None:
    if paths:
        _run(folder, sys.executable, "-m", "dvc", "add", "--", *paths)


def start_history(folder: Path, data: Sequence[str], files: Sequence[str]) -> None:
    """DVC's diffs and experiments need a first commit to start from."""
    if not shutil.which("git"):
        put_under_dvc(folder, data)
        remark("git is not installed, so `dvc metrics diff` and `dvc exp` will not work in this study")
        return
    _run(folder, "git", "init")
    put_under_dvc(folder, data)
    if not all(_has_git_setting(folder, name) for name in ("user.name", "user.email")):
        _run(folder, "git", "config", "user.name", "corsimtools")
        _run(folder, "git", "config", "user.email", "corsimtools@localhost")
        remark("git does not know you, so this study's commits are by corsimtools; `git config user.name` changes it")
    _run(folder, "git", "add", "--", *files)
    _run(folder, "git", "-c", "commit.gpgsign=false", "commit", "--message", "Start the study")


def _has_git_setting(folder: Path, name: str) -> bool:
    return not subprocess.run(["git", "config", name], cwd=folder, capture_output=True).returncode


def _run(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise CorsimError(f"{folder}: `{' '.join(command[:4])}` failed there: {done.stderr.strip()}")
