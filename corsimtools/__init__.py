"""What can word embeddings learn from this corpus, which should I train, and which claims about words will hold?

Each command is a function of the same name. Nothing is loaded until it is used, so the commands start no slower.
"""

import importlib

__version__ = "0.2.0"

# Each public name, and where it lives: a module, and the name there if it is another.
_HOMES = {
    "CorsimError": "base.errors",
    "Executor": "base.executor",
    "Table": "base.tables.table",
    "Corpus": "text.corpus",
    "Normalization": "text.normalization",
    "Reading": "text.reader",
    "Sampler": "text.sampling",
    "read_corpus": "text.corpus",
    "read_corpora": "text.corpus",
    "inspect": "text.inspection",
    "normalize": "text.corpus",
    "concordance": "text.concordance",
    "sample": "text.sampling",
    "scrambled": "text.sampling",
    "vocab": "similarity.features:background_features",
    "chunk": "similarity.chunks:chunk_corpora",
    "featurize": "similarity.vectors",
    "rho": "similarity.scores",
    "homogeneity": "similarity.scores",
    "registers": "similarity.registers:identify_registers",
    "keywords": "similarity.keywords",
    "Model": "embeddings.model",
    "Settings": "embeddings.settings",
    "train": "embeddings.training",
    "load_model": "embeddings.formats",
    "save_model": "embeddings.formats",
    "convert": "embeddings.formats",
    "Gold": "evaluation.gold",
    "read_gold": "evaluation.gold",
    "neighbors": "evaluation.neighbors",
    "overlap": "evaluation.overlap",
    "wordsim": "evaluation.wordsim",
    "correlate": "evaluation.correlate",
    "audit": "study.trust.audit",
    "verdict": "study.trust.verdict",
    "reliability": "study.trust.reliability",
    "predict": "study.trust.prediction",
    "tune": "study.tune.tuning",
    "transfer": "study.tune.transfer",
    "associate": "study.claims.association",
    "change": "study.claims.change",
    "example": "study.pipeline.example:fetch_example",
    "init": "study.pipeline.project:create_study",
    "report": "study.report.study:study_report",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'corsimtools' has no attribute '{name}'")
    module, _, own_name = _HOMES[name].partition(":")
    return getattr(importlib.import_module(f"corsimtools.{module}"), own_name or name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
