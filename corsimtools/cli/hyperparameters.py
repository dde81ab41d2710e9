"""The settings of a model as options: one value each for `train` and `audit`, and lists of values for `tune`."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from corsimtools.cli.groups import Group
from corsimtools.cli.options import option
from corsimtools.embeddings.settings import DEFAULTS, ENGINES, MODELS, OPTIONS, PRESETS

_MEANINGS = {
    "dim": "Dimensions.",
    "win": "Words of context on each side.",
    "cds": "Context distribution smoothing.",
    "neg": "Negative samples, or the shift of PPMI.",
    "eig": "The power of the singular values.",
    "add-context": "Add each word's context vector.",
    "epochs": "Passes over the text.",
    "lr": "The first learning rate.",
    "min-count": "Leave out rarer words.",
    "subsample": "Thin out words commoner than this share; 0 for none.",
    "minn": "The shortest subword.",
    "maxn": "The longest subword; 0 for none.",
    "dynamic-window": "Weigh near words more.",
    "delete-rare": "Delete rare words before windowing.",
}

ModelName = Annotated[str | None, option(f"One of {', '.join(MODELS)}. [default: {MODELS[0]}]", "NAME")]
Engine = Annotated[str, option(f"One of {', '.join(ENGINES)}.", "NAME")]
Preset = Annotated[str | None, option(f"{', '.join(PRESETS)}, or a file from corsim tune.", "NAME|FILE")]


def shown(value: Any) -> str:
    """A value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else f"{value:g}"


def defaults_of(name: str) -> str:
    """An option's default for each model that takes it, as in `fasttext 100; sgns, svd 500`."""
    models_by_value: dict[str, list[str]] = {}
    for model, defaults in DEFAULTS.items():
        if name in defaults:
            models_by_value.setdefault(shown(defaults[name]), []).append(model)
    return "; ".join(f"{', '.join(models)} {value}" for value, models in models_by_value.items())


def option_group(annotation_of: Callable[[str], Any]) -> Group:
    """A group with an option for each setting. The command is passed those that were given, as a dict."""

    def given(**values: Any) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value not in (None, [])}

    kind = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter(name.replace("-", "_"), kind, default=None, annotation=annotation_of(name))
        for name in OPTIONS
    ]
    given.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return Group(given)


def _one_value(name: str) -> Any:
    metavar = {int: "N", float: "X"}.get(OPTIONS[name])
    description = f"{_MEANINGS[name]} [default: {defaults_of(name)}]"
    return Annotated[OPTIONS[name] | None, Option(help=description, metavar=metavar)]


Hyperparameters = Annotated[dict[str, Any], option_group(_one_value)]
