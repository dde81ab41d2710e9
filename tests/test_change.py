import json
import math
import re

import numpy as np
import pytest
from scipy import stats
from texts import WORDS, made_up_text

from corsimtools.base.errors import CorsimError
from corsimtools.similarity.keywords import keywords
from corsimtools.similarity.permutation import least_extreme, permutation_test, q_values, random_deals
from corsimtools.study.claims import change_passages
from corsimtools.study.claims.change import change, discoveries
from corsimtools.study.claims.change_statistic import Contrast, departures, distance
from corsimtools.text.corpus import Corpus

TAKER, GIVER = str(WORDS[0, 1]), str(WORDS[7, 1])


def documents(seeds, words=1500):
    """Each has its own frequencies, as real documents do."""
    return [made_up_text(words, register=seed) for seed in seeds]


def sides(a, b, **options):
    return Corpus.from_texts(a, "a", **options), Corpus.from_texts(b, "b", **options)


def planted(texts):
    return [re.sub(rf"\b{GIVER}\b", TAKER, text) for text in texts]


@pytest.fixture(scope="module")
def texts():
    return documents(range(30)), documents(range(30, 60))


def test_q_values_match_scipy():
    p = np.random.default_rng(0).random(200).round(2) ** 3
    assert q_values(p) == pytest.approx(stats.false_discovery_control(p))


def test_p_matches_scipys_exact_permutation_test():
    rng, in_a = np.random.default_rng(0), np.arange(14) < 6
    values = rng.normal(size=(14, 4)) + in_a[:, None] * np.array([0, 1, 2, 3])

    def count_extremes(words, deals):
        own = values[:, words]
        return sum(np.sum(batch @ own >= least_extreme(in_a @ own), axis=0) for batch in random_deals(in_a, deals, rng))

    exact = stats.permutation_test((values[:6], values[6:]), lambda a, b, axis: a.sum(axis), alternative="greater")
    assert permutation_test(count_extremes, 4) == pytest.approx(exact.pvalue, rel=0.5)


def test_a_deal_and_its_mirror_image_tie():
    in_a = np.arange(6) < 3
    vectors = np.random.default_rng(0).normal(size=(6, 20)).astype(np.float32) + 9 * in_a[:, None]
    extremes = Contrast(departures(vectors, np.ones(6)), in_a).count_extremes(20_000, np.random.default_rng(0))
    assert extremes / 20_000 == pytest.approx(2 / math.comb(6, 3), abs=0.01)


@pytest.mark.parametrize("units", [10, 300])
def test_distance_is_one_minus_the_true_cosine_however_few_the_uses(units):
    rng, in_a = np.random.default_rng(0), np.arange(2 * units) < units
    means = np.zeros((2 * units, 50))
    means[:, :2] = np.where(in_a[:, None], [1, 0], [0.6, 0.8])
    found = [distance(means + rng.normal(0, 0.3, means.shape), np.ones(2 * units), in_a) for _ in range(100)]
    assert np.mean(found) == pytest.approx(0.4, abs=0.04)


@pytest.mark.parametrize("cut", [30, 8])
def test_documents_dealt_at_random_show_no_change(texts, cut):
    both = [*texts[0], *texts[1]]
    table = change(*sides(both[:cut], both[cut:]))
    assert not discoveries(table)
    assert stats.kstest([row["p"] for row in table if row["p"]], "uniform").pvalue > 0.001
    assert abs(np.median([row["change"] for row in table if row["p"]])) < 0.1


def laws(count, clauses, seed):
    """One text, cut into documents of any length. It has `shall` alone in one company, and in bursts in another."""
    rng, lines = np.random.default_rng(seed), made_up_text(120 * count * clauses, seed=seed).splitlines()

    def uses(topic, times):
        return " ".join(
            f"{' '.join(rng.choice(WORDS[topic], 6))} shall {rng.choice(WORDS[topic])}" for _ in range(times)
        )

    texts = []
    for start in range(0, len(lines), 10):
        extra = uses(1, rng.binomial(1, 0.15)), uses(2, 8 * rng.binomial(1, 0.1))
        texts.append("\n".join([*lines[start : start + 10], *extra]))
    return ["\n".join(texts[start : start + clauses]) for start in range(0, len(texts), clauses)]


def test_documents_of_unequal_length_show_no_change_unless_there_is_one(monkeypatch, remarks):
    short, long = laws(400, 2, seed=1), laws(40, 30, seed=2)
    rows = {row["word"]: row for row in change(*sides(short, planted(long)), targets=["shall", TAKER])}
    assert rows["shall"]["p"] > 0.05 > rows[TAKER]["q"]
    assert "tested again in passages" in remarks.text
    monkeypatch.setattr(change_passages, "_UNEQUAL", math.inf)
    assert change(*sides(short, long), targets=["shall"]).rows[0]["p"] < 0.01  # which the passages must prevent


def test_a_planted_change_comes_first_with_its_contexts(texts):
    table = change(*sides(texts[0], planted(texts[1])))
    row = table.rows[0]
    assert (row["word"], row["q"] <= 0.05) == (TAKER, True)
    assert set(row["contexts_b"].split()) <= set(WORDS[7]) and row["contexts_b"]
    assert row["count_a"] == " ".join(texts[0]).split().count(TAKER)
    assert (table.settings["unit_a"], table.settings["units_a"]) == ("document", 30)


def test_a_word_that_is_only_commoner_has_not_changed(texts):
    rng = np.random.default_rng(0)
    thinned = [re.sub(rf"\b{TAKER}\b", lambda _: TAKER if rng.random() < 0.3 else "", text) for text in texts[1]]
    assert change(*sides(texts[0], thinned), targets=[TAKER]).rows[0]["p"] > 0.05


def test_works_laid_end_to_end_are_not_counted_once_for_each_run():
    works = [made_up_text(15_000, register) for register in range(16)]
    a, b = sides(["".join(works[:8])], ["".join(works[8:])])
    table = keywords(a, b, top=1000)
    assert table.settings["units_a"] < 12 and table.settings["unit_a"].startswith("run of")
    assert not discoveries(table) and not discoveries(change(a, b))


def test_copies_of_documents_are_no_new_evidence(texts, remarks):
    table = change(*sides(texts[0][:8] * 4, texts[1][:8] * 4))
    assert table.settings["units_a"] == 8 and not discoveries(table)
    assert "leaves out 24 units of repeated text" in remarks.text


@pytest.mark.parametrize(("units", "said"), [(3, "anything: 3 and 3"), (5, "anything unless")])
@pytest.mark.parametrize("compare", [change, keywords])
def test_too_few_documents_are_named(texts, remarks, compare, units, said):
    assert not discoveries(compare(*sides(texts[0][:units], texts[1][:units])))
    assert f"too few documents to find {said}" in remarks.text


def test_groups_are_the_units(texts):
    fields = {"author": [number // 3 for number in range(60)], "side": ["a"] * 30 + ["b"] * 30}
    corpus = Corpus.from_texts([*texts[0], *texts[1]], fields=fields)
    table = change(corpus, targets=[TAKER], split="side", group_by="author")
    assert (table.settings["unit_b"], table.settings["units_b"]) == ("author", 10)


def test_every_target_gets_a_row(texts, remarks):
    table = change(*sides(*texts), targets=["nowhere", TAKER.upper(), "two words"])
    assert [(row["word"], row["q"] is None) for row in table] == [
        (TAKER, False),
        ("nowhere", True),
        ("two words", True),
    ]
    assert "nowhere" in remarks.text and "several words" in remarks.text


def test_tiny_corpora_get_a_result_or_a_message():
    assert change(*sides(["a a", "a"], ["a", "a"]), min_count=1).rows[0]["count_a"] == 3
    assert keywords(*sides(["a"], ["b"]), min_count=1).rows[0]["q"] == 1
    with pytest.raises(CorsimError, match="lower --min-count"):
        change(*sides(["a b"], ["a c"]))
    with pytest.raises(CorsimError, match="compares two corpora, and has 1"):
        change(Corpus.from_texts(["a b"]))
    with pytest.raises(CorsimError, match="other settings of spelling"):
        change(Corpus.from_texts(["a"]), Corpus.from_texts(["a"], keep_case=True))


def test_one_document_cannot_make_a_keyword(texts):
    a = [texts[0][0] + "burst " * 300, *(text + "spread " * 3 for text in texts[0][1:])]
    rows = {row["word"]: row for row in keywords(*sides(a, texts[1]), top=1000)}
    assert rows["burst"]["log_likelihood"] > rows["spread"]["log_likelihood"]
    assert (rows["burst"]["spread_a"], rows["spread"]["spread_a"], rows["spread"]["spread_b"]) == (1, 29, 0)
    assert [row["word"] for row in discoveries(rows.values())] == ["spread"]


def test_longer_units_on_one_side_make_no_keywords():
    assert not discoveries(keywords(*sides(documents(range(20), 300), documents(range(20, 40), 3000)), top=1000))


def test_the_commands_split_a_corpus_sign_their_results_and_write_a_page(sh, texts):
    later = [text.replace(f" {TAKER} ", f" <&“{TAKER.title()}”, ") for text in planted(texts[1])]
    records = [{"id": f"n{at}", "year": 1870 + at, "text": text} for at, text in enumerate(texts[0] + later)]
    (sh.folder / "all.jsonl").write_text("\n".join(map(json.dumps, records)))
    (sh.folder / "words.txt").write_text(f"{TAKER}\n{WORDS[3, 0]}\n")
    command = "corsim change all.jsonl --split year:1900 --targets words.txt"
    signed = sh(f"{command} --json")
    assert signed == sh(f"OPENBLAS_NUM_THREADS=2 {command} --json")
    result = json.loads(signed)
    assert result["change"][TAKER]["q"] <= 0.05 and result["signature"]["unit_a"] == "document"
    page = sh(f"{command} -o page.html && cat page.html")
    early, late = page.split("from-1900\u2069: ")[:2]
    assert f"<mark>{TAKER}</mark>" in early and f"&lt;&amp;“<mark>{TAKER.title()}</mark>”," in late
    assert "<&“" not in page and "http" not in page
    assert "<mark>" in sh(f"cat all.jsonl | {command.replace('all.jsonl', '-')} -o piped.html && cat piped.html")
    assert {"spread_a", "q"} <= set(sh.rows("corsim keywords all.jsonl --split year:1900")[0])


def test_registers_reads_a_piped_background_once_for_all_the_types(sh):
    command = "corsim registers news.txt wiki.txt --size 5000 --background"
    assert sh(f"cat bible.txt | {command} -") == sh(f"{command} bible.txt")
