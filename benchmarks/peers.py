"""The peers' side of speed.py. It runs in their own environment, and imports nothing of ours."""

import sys
import tempfile


def fasttext(text, out):
    import fasttext

    model = fasttext.train_unsupervised(text, neg=50, epoch=20, thread=1, verbose=0)
    with open(out, "w") as file:  # its .bin is 800 MB, and writing that is not what is being timed
        file.writelines(f"{word} {' '.join(map(str, model[word]))}\n" for word in model.words)


def gensim_fasttext(text, out):
    from gensim.models import FastText

    options = {"sg": 1, "negative": 50, "epochs": 20, "alpha": 0.05, "sample": 1e-4, "ns_exponent": 0.5}
    FastText(corpus_file=text, workers=1, **options).wv.save_word2vec_format(out, binary=True)


def gensim_word2vec(text, out):
    from gensim.models import Word2Vec

    Word2Vec(corpus_file=text, sg=1, vector_size=500, negative=15, epochs=5, workers=1).wv.save(out)


def _split(texts):
    return [text.split() for text in texts]


def hyperhyper(text, *grid):
    """One SVD model; or, given gold pairs, the PPMI and SVD part of the second paper's grid, from its cache."""
    import hyperhyper
    from scipy.stats import spearmanr

    corpus = hyperhyper.Corpus.from_file(text, preproc_func=_split, no_below=5)
    plain = {"dynamic_window": None, "subsample": None, "delete_oov": False}
    with tempfile.TemporaryDirectory() as folder, hyperhyper.Bunch(folder + "/bunch", corpus) as bunch:
        if not grid:
            bunch.svd(dim=500, eig=0, evaluate=False, pair_args={"window": 5, **plain})
            return
        index = corpus.vocab.token2id
        with open(grid[0]) as file:
            pairs = [(index[a], index[b], float(s)) for a, b, s in map(str.split, file) if a in index and b in index]
        for shared in (
            {"cds": cds, "neg": neg, "evaluate": False, "pair_args": {"window": win, **plain}}
            for win in (2, 3, 5)
            for cds in (0.75, 1)
            for neg in (1, 5, 15)
        ):
            models = [
                bunch.svd(dim=500, eig=eig, add_context=add, **shared) for eig in (0, 0.5, 1) for add in (False, True)
            ]
            for model in [bunch.pmi(**shared), *models]:
                print(spearmanr([model.similarity(a, b) for a, b, _ in pairs], [s for _, _, s in pairs]).statistic)


def corpus_similarity(a, b):
    from corpus_similarity import Similarity

    print(Similarity(language="eng").calculate(a, b))


def feature_list():
    import os

    import corpus_similarity

    print(os.path.join(os.path.dirname(corpus_similarity.__file__), "out_of_domain_features", "eng_5k_OUT_char4.json"))


def gensim_convert(vec, out):
    from gensim.models import KeyedVectors

    KeyedVectors.load_word2vec_format(vec).save(out)


def gensim_evaluate(first, second, gold):
    from gensim.models import KeyedVectors

    a, b = (
        (KeyedVectors.load if path.endswith(".kv") else KeyedVectors.load_word2vec_format)(path)
        for path in (first, second)
    )
    print(
        sum(len(dict(a.most_similar(word)).keys() & dict(b.most_similar(word))) for word in a.index_to_key[:1000]) / 100
    )
    print(a.evaluate_word_pairs(gold), b.evaluate_word_pairs(gold))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
