"""The settings that tuning tries."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from corsimtools.base.errors import CorsimError, unknown
from corsimtools.base.files.config import convert, listed, mapping, read_yaml
from corsimtools.base.files.sources import PathLike, label
from corsimtools.embeddings.settings import DEFAULTS, MODELS, OPTIONS, PRESETS, Settings, checked_value

Grid = dict[str, list[Any]]
# Bhatia, Aggarwal and Vaidya 2021, Table 1, at their 500 dimensions.
PAPER_GRID: Grid = {
    "model": ["ppmi", "svd", "sgns"],
    "dim": [500],
    "win": [2, 3, 5],
    "cds": [0.75, 1.0],
    "neg": [1, 5, 15],
    "eig": [0.0, 0.5, 1.0],
    "add-context": [False, True],
}
# The paper has no settings for these, which take their own defaults wherever the grid is silent.
OWN_GRIDS: dict[str, Grid] = {
    "fasttext": {"win": [5, 10], "neg": [15, 50], "add-context": [False, True], "maxn": [0, 6]},
    "blend": {},
}
MOST_CONFIGURATIONS = 100_000


def checked_grid(given: Mapping[str, Any], where: str = "") -> Grid:
    """Each option's distinct values, from a value, a list, or text with commas."""
    grid: Grid = {}
    for name, values in given.items():
        name = "model" if name == "models" else name.replace("_", "-")
        if name not in ("model", *OPTIONS):
            raise unknown("parameter", name, ["model", *OPTIONS], where)
        texts = [convert(value, str, f"{where}: {name}") for value in _as_list(values)]
        parts = [part.strip() for text in texts for part in text.split(",")]
        grid[name] = list(dict.fromkeys(_checked(name, part, where) for part in parts))
        if not grid[name]:
            raise CorsimError(f"{where}: {name} has no values; give one, or leave the line out")
    return grid


def _checked(name: str, value: str, where: str) -> Any:
    if name != "model":
        return checked_value(name, value, where)
    if value.lower() not in MODELS:
        raise unknown("model", value, MODELS, where)
    return value.lower()


def _as_list(values: Any) -> list[Any]:
    """Also from a tuple, a range or an array, as a Python caller may give."""
    values = values.tolist() if hasattr(values, "tolist") else values
    return list(values) if isinstance(values, tuple | range | set) else listed(values)


def read_grid(path: PathLike) -> Grid:
    document = read_yaml(path)
    if list(document) == ["grid"]:
        document = mapping(document["grid"], label(path))
    return checked_grid(document, label(path))


def configurations(grid: Grid, seed: int = 0) -> list[Settings]:
    """Every combination, for each model, of the options that it takes. What the grid leaves out is the paper's."""
    axes = {}
    for model in grid.get("model", PAPER_GRID["model"]):
        values = OWN_GRIDS.get(model, PAPER_GRID) | grid
        axes[model] = {name: values[name] for name in values if name in DEFAULTS[model]}
    if (count := sum(prod(map(len, axis.values())) for axis in axes.values())) > MOST_CONFIGURATIONS:
        raise CorsimError(f"the grid has {count:,} configurations, and the limit is {MOST_CONFIGURATIONS:,}; try fewer")
    return [
        Settings.of(model, seed=seed, **dict(zip(axis, values, strict=True)))
        for model, axis in axes.items()
        for values in product(*axis.values())
    ]


def presets_like(settings: Settings) -> dict[str, Settings]:
    """Each preset for this model, with whatever the presets leave open taken from these settings."""
    return {
        name: Settings.of(settings.model, seed=settings.seed, **(settings.options() | preset[settings.model]))
        for name, preset in PRESETS.items()
        if settings.model in preset
    }


def varied_options(all_settings: Sequence[Settings]) -> list[str]:
    """The options that differ between two settings of one model."""
    values = {(each.model, name, value) for each in all_settings for name, value in each.options().items()}
    choices = Counter((model, name) for model, name, _ in values)
    return [name for name in OPTIONS if any(choices[model, name] > 1 for model in MODELS)]
