"""Training settings: their defaults for each model, the second paper's presets, and their limits."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from corsimtools.base.errors import CorsimError, unknown, wrong_type
from corsimtools.base.files.config import convert, mapping, read_yaml

MAX_DIM = 10_000
MODELS = ("fasttext", "sgns", "svd", "ppmi", "blend")
ENGINES = {"native": MODELS, "fasttext": ("fasttext", "sgns"), "gensim": ("fasttext", "sgns")}

# Where the paper leaves a value open, docs/methods.md says which one these take.
PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "vanilla": {
        "ppmi": {"win": 2, "cds": 1.0, "neg": 1},
        "svd": {"win": 2, "cds": 1.0, "neg": 1, "eig": 1.0, "add-context": False},
        "sgns": {"win": 2, "cds": 1.0, "neg": 1, "add-context": False},
    },
    "levy2015": {
        "ppmi": {"win": 2, "cds": 0.75, "neg": 1},
        "svd": {"win": 2, "cds": 0.75, "neg": 1, "eig": 0.0, "add-context": False},
        "sgns": {"win": 2, "cds": 0.75, "neg": 5, "add-context": False},
    },
    "bhatia2021": {
        "ppmi": {"win": 2, "cds": 0.75, "neg": 1},
        "svd": {"win": 5, "cds": 0.75, "neg": 1, "eig": 0.0, "add-context": False},
        "sgns": {"win": 5, "cds": 0.75, "neg": 15, "add-context": True},
    },
}

_COUNTING = {"min-count": 5, "subsample": 0.0, "dynamic-window": False, "delete-rare": False}
# A model takes the options that it has a default for, and no others.
DEFAULTS: dict[str, dict[str, Any]] = {
    "fasttext": {
        "dim": 100,
        "win": 5,
        "cds": 0.5,
        "neg": 50,
        "add-context": False,
        "epochs": 20,
        "lr": 0.05,
        "min-count": 5,
        "subsample": 1e-4,
        "minn": 3,
        "maxn": 6,
    },
    "sgns": {"dim": 500, **PRESETS["bhatia2021"]["sgns"], "epochs": 5, "lr": 0.025, "min-count": 5, "subsample": 1e-3},
    "svd": {"dim": 500, **PRESETS["bhatia2021"]["svd"], **_COUNTING},
    "ppmi": {**PRESETS["bhatia2021"]["ppmi"], **_COUNTING},
    "blend": {"dim": 200, "win": 30, "epochs": 15, "min-count": 5},
}
_LIMITS = {
    "dim": (1, MAX_DIM),
    "win": (1, 1000),
    "neg": (1, 10_000),
    "epochs": (1, 100_000),
    "min-count": (1, 10**12),
    "lr": (1e-9, 10),
    "cds": (0, 2),
    "eig": (-2, 4),
    "subsample": (0, 1),
    "minn": (0, 32),
    "maxn": (0, 32),
}
_ALWAYS_ON = ("dynamic-window", "delete-rare")  # in every skip-gram, so asking for them there is no error
_FASTTEXT_CDS = 0.5  # fixed in its code
_DEFAULT: Any = None  # stands for the model's own default


@dataclass(frozen=True, repr=False)
class Settings:
    """Everything that decides a model. An option left out takes the model's default, or is 0 if the model lacks it."""

    model: str = MODELS[0]
    engine: str = "native"
    seed: int = 0
    dim: int = _DEFAULT
    win: int = _DEFAULT
    cds: float = _DEFAULT
    neg: int = _DEFAULT
    eig: float = _DEFAULT
    add_context: bool = _DEFAULT
    epochs: int = _DEFAULT
    lr: float = _DEFAULT
    min_count: int = _DEFAULT
    subsample: float = _DEFAULT
    minn: int = _DEFAULT
    maxn: int = _DEFAULT
    dynamic_window: bool = _DEFAULT
    delete_rare: bool = _DEFAULT

    def __post_init__(self) -> None:
        model, engine = _checked_model(self.model, self.engine)
        values = {name: getattr(self, _attribute(name)) for name in OPTIONS}
        given = {name: value for name, value in values.items() if value is not _DEFAULT}
        given = {name: value for name, value in given.items() if value or name in DEFAULTS[model]}
        lacking = {name: kind() for name, kind in OPTIONS.items()}
        values = {"model": model, "engine": engine} | lacking | DEFAULTS[model] | checked_options(model, given)
        for name, value in values.items():
            object.__setattr__(self, _attribute(name), value)
        if self.maxn and not 1 <= self.minn <= self.maxn:
            raise CorsimError("--minn must be from 1 to --maxn; --maxn 0 turns subwords off")
        if engine == "fasttext" and self.cds != _FASTTEXT_CDS:
            advice = f"give --cds {_FASTTEXT_CDS}, its fixed value"
            raise CorsimError(f"--engine fasttext cannot honour --cds {self.cds:g}; {advice}")

    @classmethod
    def of(
        cls, model: str | None = None, engine: str = "native", preset: str | None = None, seed: int = 0, **options: Any
    ) -> "Settings":
        """The model's defaults, under the preset's values, under the options that are not None."""
        best, presets = read_preset(preset) if preset else (None, {})
        model, engine = _checked_model(model or best or MODELS[0], engine)
        if preset and model not in presets:
            raise CorsimError(f"--preset {preset} has no settings for {model}; add --model {' or '.join(presets)}")
        given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
        values = presets.get(model, {}) | checked_options(model, given)
        return cls(model, engine, seed, **{_attribute(name): value for name, value in values.items()})

    def __repr__(self) -> str:
        return f"<Settings {self.to_flags()} --engine {self.engine} --seed {self.seed}>"

    def options(self) -> dict[str, Any]:
        """The options that this model takes, spelled as flags are."""
        return {name: getattr(self, _attribute(name)) for name in DEFAULTS[self.model]}

    def to_flags(self) -> str:
        """The `train` options that give these settings."""
        changed = {name: value for name, value in self.options().items() if value != DEFAULTS[self.model][name]}
        return " ".join(["--model", self.model, *(_flag(name, value) for name, value in changed.items())])

    def to_record(self) -> dict[str, Any]:
        return {"model": self.model, "engine": self.engine, **self.options(), "seed": self.seed}


OPTIONS: dict[str, Any] = {
    field.name.replace("_", "-"): field.type for field in fields(Settings) if field.default is _DEFAULT
}


def settings_from(settings: Settings | str | None, options: Mapping[str, Any]) -> Settings:
    """What a Python caller means by some Settings or a model's name, and by options spelt as keywords."""
    if isinstance(settings, Settings):
        own = {_attribute(name): value for name, value in settings.to_record().items()}
        return Settings.of(**(own | dict(options))) if options else settings
    if not isinstance(settings, str | None):
        raise wrong_type(settings, "Settings or the name of a model")
    return Settings.of(**{"model": settings, **options})


def _attribute(option: str) -> str:
    return option.replace("-", "_")


def _flag(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {value}" if isinstance(value, int) else f"--{name} {value:g}"


def _checked_model(model: str, engine: str) -> tuple[str, str]:
    """Both names, in lower case."""
    model, engine = model.lower(), engine.lower()
    if model not in MODELS:
        raise unknown("--model", model, MODELS)
    if engine not in ENGINES:
        raise unknown("--engine", engine, ENGINES)
    if model not in ENGINES[engine]:
        raise CorsimError(f"--engine {engine} cannot train {model}; leave out --engine")
    return model, engine


def checked_value(name: str, value: Any, where: str = "") -> Any:
    """An option's value, of its type and within its limits."""
    flag = f"{where}: {name}" if where else f"--{name}"
    if name not in OPTIONS:
        raise unknown("parameter", name, OPTIONS, where)
    value = convert(value, OPTIONS[name], flag)
    low, high = _LIMITS.get(name, (False, True))
    if not low <= value <= high:
        raise CorsimError(f"{flag} is {value:g}; it must be from {low:g} to {high:g}")
    return value


def checked_options(model: str, options: Mapping[str, Any], where: str = "") -> dict[str, Any]:
    checked = {name: checked_value(name, value, where) for name, value in options.items()}
    for name, value in checked.items():
        holds_already = value is (name in _ALWAYS_ON)  # a switch, set the way that this model works anyway
        if name not in DEFAULTS[model] and not holds_already:
            flag = f"{where}: {name}" if where else _flag(name, value).split()[0]
            raise CorsimError(f"{flag} does not apply to --model {model}; leave it out")
    return {name: value for name, value in checked.items() if name in DEFAULTS[model]}


def read_preset(preset: str) -> tuple[str | None, dict[str, dict[str, Any]]]:
    """The model that a preset prefers, if any, and its options for each model. It is a name, or a file from `tune`."""
    if preset in PRESETS:
        return None, PRESETS[preset]
    if not os.path.exists(preset):
        raise unknown("--preset", preset, [*PRESETS, "a file from corsim tune"])
    document = dict(mapping(read_yaml(preset), preset, ["model", *MODELS]))
    best = convert(document.pop("model"), str, f"{preset}: model") if "model" in document else None
    presets = {
        model: checked_options(model, mapping(options, f"{preset}: {model}"), f"{preset}: {model}")
        for model, options in document.items()
    }
    if not presets:
        raise CorsimError(f"{preset}: has no settings; put them under a model's name, as in `svd: {{win: 3}}`")
    if best in presets:
        presets = {best: presets[best]} | presets  # first, for the message that lists them
    return best or next(iter(presets)), presets
