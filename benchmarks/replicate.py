"""Run the DVC study on every language that has three registers, and print its figures beside the first paper's.

With --tuning, run the second paper's stages on Hindi, Gujarati, Marathi and Punjabi instead.
"""

import json
import subprocess
from statistics import mean

import yaml
from common import arguments, corpus_files, load, print_table

from corsimtools.similarity.chunks import workable_size
from corsimtools.study.pipeline.project import create_study
from corsimtools.text.sampling import Sampler

# Dunn, Li and Sastre 2022: Table 2's feature type and accuracy, Table 4 at 10M words, Table 7.
PAPER = {
    "ara": ("c4", 99, 0.727, 0.567),
    "deu": ("c4", 98, 0.977, 0.897),
    "fra": ("w1", 100, 0.947, 0.979),
    "ita": ("w1", 94, 0.986, 0.999),
    "jpn": ("c2", 88, 0.994, 0.999),
    "kor": ("c4", 99, 0.541, 1.000),
    "por": ("c4", 98, 0.788, 0.910),
    "rus": ("c4", 100, 0.836, 0.786),
    "spa": ("c4", 99, 0.838, 0.999),
}
GOLD = {
    "hin": ["Hin-RG63.txt", "Hindi-WS.txt"],
    "guj": ["Gujarati-WS.txt"],
    "mar": ["Marathi-WS.txt"],
    "pan": ["Punjabi-WS.txt"],
}


def registers(data, lang):
    return [path for path in corpus_files(data, lang) if not path.name.startswith("background")]


def sizes(paths, most):
    """What the language's third largest register has room for, up to `most` words in a disjoint sample."""
    room = sorted(Sampler(load(path)).largest(5) for path in paths)[-min(3, len(paths))]
    size = min(most, workable_size(room, 1))
    return {"nested": [size // 2, size, 2 * size], "held-out": 2 * size, "disjoint": size}


def write_study(folder, data, languages, options):
    create_study(folder, registers(data, languages[0])[:1])
    params = yaml.safe_load((folder / "params.yaml").read_text())
    params |= {"jobs": options.jobs, "chunk": {"size": 10_000 if not options.tuning else 20_000}}
    params["languages"] = {lang: sizes(registers(data, lang), options.most) for lang in languages}
    params["corpora"] = {
        f"{lang}/{path.name.split('.')[0]}": {"path": str(path), "lang": lang}
        for lang in languages
        for path in registers(data, lang)
    }
    backgrounds = {lang: data / f"corpora/{lang}/background.txt.xz" for lang in languages}
    params["backgrounds"] = {lang: {"path": str(path)} for lang, path in backgrounds.items() if path.exists()}
    if options.tuning:
        params["gold"] = {
            f"{lang}/{name[:-4]}": {"path": str(data / "gold" / lang / name)} for lang in GOLD for name in GOLD[lang]
        }
        params["tuning"] |= {"languages": list(GOLD), "source": "hin", "slices": [0.25, 0.5]}
    (folder / "params.yaml").write_text(yaml.safe_dump(params, sort_keys=False))


def first_paper(study):
    tables, rows = study["tables"], []
    for lang, plan in study["plans"].items():
        own = {name: [row for row in table if row["lang"] == lang] for name, table in tables.items()}
        kind, paper = study["signature"]["feature_type"][lang], PAPER.get(lang, ("",) * 4)
        found = {row["y"]: row for row in own["correlations"]}  # for overlap, the largest size comes last
        rows.append(
            {"lang": lang, "sample": plan["disjoint"], "type": kind}
            | {
                "accuracy": next((row["accuracy"] for row in own["registers"] if row["type"] == kind), ""),
                "paper's": paper[1],
            }
            | {"rho, overlap (n)": "{pearson:.2f} ({n})".format(**found["overlap"]), "paper's r": paper[2]}
            | {"z, reliability (n)": "{pearson:.2f} ({n})".format(**found["reliability"]), "paper's  r": paper[3]}
            | {"reliability": mean(row["reliability"] for row in own["reliability"])}
            | {"range of rho": mean(row["range"] for row in own["robustness"])}
        )
    print_table(rows)
    print_table([row for row in tables["correlations"] if row["lang"] == "pooled"])
    tests = [row["p"] < 0.05 for row in tables["robustness"] if row["p"] is not None]
    print(f"Rho differs from held-out text's at p < 0.05 in {sum(tests)} of {len(tests)} pairs.")


def second_paper(folder):
    for lang in GOLD:
        tuning = json.loads((folder / f"work/scores/{lang}/tuning.json").read_text())
        print(lang)
        print_table([{"model": model, **row} for model, row in tuning["winners"].items()])
        print_table([{"against": name, **row} for name, row in tuning["leads"].items()])
        transfer = json.loads((folder / f"work/scores/{lang}/transfer.json").read_text())["transfer"]
        print_table(
            [
                {"preset": preset, "model": model, "share": share, "dataset": dataset, **row}
                for preset, models in transfer.items()
                for model, shares in models.items()
                for share, datasets in shares.items()
                for dataset, row in datasets.items()
            ]
        )


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--most", type=int, default=40_000, help="words in a disjoint sample")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    root, study = given.data.resolve(), given.work / ("tuning" if given.tuning else "replication")
    chosen = [path.name for path in sorted(root.glob("corpora/???")) if len(registers(root, path.name)) >= 3]
    if not study.exists():
        write_study(study, root, list(GOLD) if given.tuning else chosen, given)
    subprocess.run(["dvc", "repro", *["tune", "transfer"] * given.tuning], cwd=study, check=True)
    second_paper(study) if given.tuning else first_paper(json.loads((study / "results/study.json").read_text()))
