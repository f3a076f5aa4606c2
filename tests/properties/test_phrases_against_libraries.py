import re

import numpy as np
import pytest
from scipy.stats import hypergeom
from sklearn.feature_extraction.text import CountVectorizer

from calc.grouping.phrases import words
from calc.phrases.index import build
from calc.stats.tail import TailTest, summed_tail


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("seed", range(5))
def test_plain_text_is_cut_as_the_pattern_of_a_word_cuts_it(seed):
    rng = np.random.default_rng(seed)
    for _ in range(400):
        text = "".join(rng.choice([*"aB7é''’’ _-—🙂\n\x1c?"], rng.integers(12)))
        assert words(text) == re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("’", "'"))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("words_in_a_part", [40, 100_000])
def test_the_index_has_the_rows_that_scikit_learn_finds(seed, words_in_a_part, monkeypatch):
    monkeypatch.setattr("calc.phrases.index._WORDS_IN_A_PART", words_in_a_part)
    rng = np.random.default_rng(seed)
    cells = [" ".join(f"w{word}" for word in rng.zipf(1.6, rng.integers(12))) for _ in range(300)]
    counter = CountVectorizer(ngram_range=(1, 3), min_df=5, binary=True)
    columns = counter.fit_transform(cells).toarray().T
    expected = {name: np.flatnonzero(columns[at]).tolist() for name, at in counter.vocabulary_.items()}
    index = finished(build(cells))
    own = {index.longest(np.array([at])): index.rows_of(at).tolist() for at in range(len(index.sizes))}
    assert own == expected
    assert len(index.tested()[1]) == len({tuple(rows) for rows in expected.values() if len(rows) <= 295})


@pytest.mark.parametrize("n", [12, 300, 5_000])
def test_the_summed_tail_is_that_of_scipys_distributions(n):
    tests = [TailTest(n // 6 + at, n // 2, n // 3 + at, n) for at in range(4)]
    chances = np.ones(1)
    for test in tests:
        chances = np.convolve(chances, hypergeom.pmf(np.arange(test.X + 1), n, test.X, test.s))
    assert summed_tail(tests) == pytest.approx(chances[sum(test.k for test in tests) :].sum(), rel=1e-8)
