"""The second paper's experiments: tune on each of Hindi and its relatives, and try Hindi's settings on all four."""

from common import arguments, corpus_files, print_table, reading_for

import corsimtools as ct

GOLD = {
    "hin": ["Hin-RG63.txt", "Hindi-WS.txt"],
    "guj": ["Gujarati-WS.txt"],
    "mar": ["Marathi-WS.txt"],
    "pan": ["Punjabi-WS.txt"],
}

if __name__ == "__main__":
    given = arguments(__doc__).parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    for lang, names in GOLD.items():
        corpus = ct.read_corpus(corpus_files(given.data, lang), reading_for(lang))
        golds = [given.data / "gold" / lang / name for name in names]
        tuning = ct.tune(corpus, golds, cache=given.work / "tuning")
        (given.work / f"{lang}.yaml").write_text(tuning.to_preset())
        print(f"{lang}: {len(corpus):,} words")
        for table in (tuning.winners, tuning.leads, ct.transfer(corpus, golds, given.work / "hin.yaml")):
            print_table(table.rows)
