"""A made-up language, in which words of one topic keep company and each register has its own frequencies."""

import numpy as np

from corsimtools.text.corpus import Corpus

TOPICS, TOPIC_WORDS = 20, 40
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_rng = np.random.default_rng(0)
_spelt = list(dict.fromkeys("".join(_rng.choice(_SYLLABLES, _rng.integers(1, 5))) for _ in range(3000)))
COMMON, WORDS = np.array(_spelt[:30]), np.array(_spelt[30 : 30 + TOPICS * TOPIC_WORDS]).reshape(TOPICS, -1)
TOPIC_OF = {word: topic for topic, words in enumerate(WORDS) for word in words}


def made_up_text(words, register=0, seed=0):
    """Lines of 12 words. A topic lasts for five lines."""
    style, rng = np.random.default_rng(register), np.random.default_rng([register, seed, 1])
    zipf = 1 / np.arange(2, TOPIC_WORDS + 2)
    weights = zipf * style.lognormal(0, 0.7, WORDS.shape)
    lines = []
    for topic in rng.integers(TOPICS, size=words // 60):
        topical = rng.choice(WORDS[topic], (5, 12), p=weights[topic] / weights[topic].sum())
        lines += map(" ".join, np.where(rng.random((5, 12)) < 0.35, rng.choice(COMMON, (5, 12)), topical))
    return "\n".join(lines) + "\n"


def gold_text():
    rng, rows = np.random.default_rng(1), []
    for number in range(80):
        first = rng.integers(TOPICS)
        second = first if number % 2 else (first + rng.integers(1, TOPICS)) % TOPICS
        rows.append(
            f"{WORDS[first, number % 5]}\t{WORDS[second, 5 + number % 7]}\t{6 * (number % 2) + 3 * rng.random():.2f}\n"
        )
    return "".join(rows)


def corpus_of(text, name="corpus", **normalization):
    return Corpus.from_texts([text], name, **normalization)
