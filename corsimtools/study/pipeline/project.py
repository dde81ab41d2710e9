"""A user's own study: a DVC project with the example's pipeline, and sizes that fit their corpora."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.files.sources import STDIN, PathLike, Source, name_sources
from corsimtools.evaluation.gold import read_gold
from corsimtools.similarity.chunks import CHUNK_WORDS, workable_size
from corsimtools.similarity.registers import LEAST_CHUNKS
from corsimtools.study.pipeline.params import PARAMS, UNSAFE_IN_NAMES
from corsimtools.study.pipeline.samples import DISJOINT_SAMPLES, Sizes
from corsimtools.text.corpus import read_corpus
from corsimtools.text.reader import DEFAULT_READING, Reading
from corsimtools.text.sampling import Sampler

_HERE = Path(__file__).parent
_LEAST_WORDS = 2000
_OUTLIER = 10  # sizes are not fitted to a corpus that is so many times smaller than the middle one
_FILES = {
    ".dvc/config": "[core]\n    analytics = false\n    check_update = false\n{no_scm}"
    "[parsing]\n    bool = boolean_optional\n    list = append\n",
    ".dvc/.gitignore": "/config.local\n/tmp\n/cache\n",
    ".dvcignore": "__pycache__\n.*.partial\n",
    ".gitignore": "/work/\n/results/\n",
}
_TAKEN = (
    PARAMS,
    "dvc.yaml",
    "dvc.lock",
    ".dvc",
    ".dvcignore",
    ".gitignore",
    ".git",
    "data",
    "work",
    "results",
    "metrics",
)


def create_study(
    folder: PathLike,
    corpora: Sequence[PathLike | Source],
    reading: Reading = DEFAULT_READING,
    background: PathLike | None = None,
    pairs: Sequence[PathLike | Source] = (),
    gold_options: dict[str, str | None] | None = None,
) -> None:
    """Write the study, with copies of its inputs under data/. Nothing that is in the folder already is touched."""
    folder = Path(folder).absolute()
    if taken := [name for name in _TAKEN if os.path.lexists(folder / name)] or [folder.name] * folder.is_file():
        raise CorsimError(f"{folder}: already has {', '.join(taken)}, and init overwrites nothing; choose a new folder")
    lang = reading.normalization.lang or "und"
    sources = {
        "corpora": _named(corpora),
        "backgrounds": _named([background]) if background else [],
        "gold": _named(pairs) if pairs else [],
    }
    gold = {name: value for name, value in (gold_options or {}).items() if value}
    for source in sources["gold"]:
        read_gold(source, gold.get("score-column"), gold.get("word-columns"))
    for source in sources["backgrounds"]:
        read_corpus(source, reading)
    sizes, chunk = _fitting_sizes(sources["corpora"], reading)
    read = {"encoding": reading.encoding, "format": reading.format, "text-field": reading.text_field}
    options: dict[str, Any] = {"corpora": {"lang": lang, **read}, "backgrounds": read, "gold": gold}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=folder) as scratch:
        root, entries = Path(scratch), {}
        for kind, named in sources.items():
            extra = {name: value for name, value in options[kind].items() if value}
            keys = [lang if kind == "backgrounds" else f"{lang}/{source.name}" for source in named]
            entries[kind] = {key: {"path": _copy(s, root, kind), **extra} for key, s in zip(keys, named, strict=True)}
        text = {
            name.replace("_", "-"): v
            for name, v in reading.normalization.to_record().items()
            if name != "lang" and v != ""
        }
        _write_project(root, lang=lang, entries=entries, sizes=sizes, chunk=chunk, text=text)
        for path in root.iterdir():
            path.rename(folder / path.name)
    _start_history(folder, [entry["path"] for named in entries.values() for entry in named.values()])


def _named(paths: Sequence[PathLike | Source]) -> list[Source]:
    sources = name_sources(paths)
    if any(path == STDIN or not (os.path.isfile(path) or os.path.isdir(path)) for _, path in sources):
        raise CorsimError("a study keeps its inputs, so they must be files or folders; save the piped text first")
    return name_sources([Source(UNSAFE_IN_NAMES.sub("_", name), path) for name, path in sources])


def _fitting_sizes(sources: list[Source], reading: Reading) -> tuple[Sizes, int]:
    """The largest round sizes that the corpora have room for, up to the paper's; and a chunk size to match."""
    samplers = [Sampler(read_corpus(source, reading)) for source in sources]
    middle = sorted(len(sampler.corpus) for sampler in samplers)[len(samplers) // 2]
    samplers = [sampler for sampler in samplers if _OUTLIER * len(sampler.corpus) >= middle]
    if (words := min(2 * sampler.largest(2) for sampler in samplers)) < _LEAST_WORDS:
        raise CorsimError(
            f"a corpus has only {words:,} words outside repeated lines, and a study needs {_LEAST_WORDS:,}; add text"
        )
    step = min(workable_size(words, 6), max(Sizes().nested) // 4)
    disjoint = min(workable_size(min(sampler.largest(DISJOINT_SAMPLES) for sampler in samplers), 1), Sizes().disjoint)
    chunk = min(CHUNK_WORDS, workable_size(words, LEAST_CHUNKS))
    return Sizes((step, 2 * step, 3 * step, 4 * step), 2 * step, disjoint), chunk


def _copy(source: Source, root: Path, kind: str) -> str:
    suffixes = "" if os.path.isdir(source.path) else "".join(Path(source.path).suffixes[-2:])
    path = Path(
        "data", kind, source.name + UNSAFE_IN_NAMES.sub(lambda found: "." if found[0] == "." else "_", suffixes)
    )
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    if not os.path.isdir(source.path):
        shutil.copyfile(source.path, root / path)
    elif root.resolve().is_relative_to(Path(source.path).resolve()):
        raise CorsimError(f"the study would be inside its corpus {source.path}; choose a folder outside it")
    else:
        shutil.copytree(source.path, root / path, ignore=shutil.ignore_patterns(".*"), copy_function=shutil.copyfile)
    return str(path)


def _write_project(root: Path, **values: Any) -> None:
    import jinja2

    environment = jinja2.Environment(keep_trailing_newline=True, trim_blocks=True)
    environment.filters["yaml"] = lambda value: json.dumps(value, ensure_ascii=False)
    (root / ".dvc").mkdir()
    for name, text in _FILES.items():
        (root / name).write_text(text.format(no_scm="" if shutil.which("git") else "    no_scm = true\n"))
    (root / PARAMS).write_text(environment.from_string((_HERE / "params.jinja").read_text()).render(values), "utf-8")
    shutil.copyfile(_HERE / "pipeline.yaml", root / "dvc.yaml")


def _start_history(folder: Path, data: list[str]) -> None:
    """DVC's diffs and experiments need a first commit to start from."""

    def run(*command: str, check: bool = True) -> bool:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode and check:
            raise CorsimError(
                f"{folder}: is written, but `{' '.join(command[:4])}` failed there: {done.stderr.strip()}"
            )
        return not done.returncode

    if git := shutil.which("git"):
        run(git, "init")
    run(sys.executable, "-m", "dvc", "add", *data)
    if not git:
        remark("git is not installed, so `dvc metrics diff` and `dvc exp` will not work in this study")
        return
    if not (run(git, "config", "user.name", check=False) and run(git, "config", "user.email", check=False)):
        run(git, "config", "user.name", "corsimtools")
        run(git, "config", "user.email", "corsimtools@localhost")
        remark(
            "git does not know who you are, so this study's commits are by corsimtools; `git config user.name` "
            "changes it"
        )
    run(git, "add", "--", PARAMS, "dvc.yaml", "data", *_FILES)
    run(git, "-c", "commit.gpgsign=false", "commit", "--message", "Start the study")
