"""Posterior probabilities as a table."""

from functools import partial

import numpy as np

from imbstats.analysis import Posterior
from imbstats.layout import Column, Layout, filled, numbers
from imbstats.prose import bayes as sentences
from imbstats.prose import wording
from imbstats.tables.columns import pair_columns, pair_rows
from imbstats.tables.result import Result

OUTCOMES = ("p_better", "p_equivalent", "p_worse")


def bayes_result(posterior: Posterior, digits: int | None) -> Result:
    results = dict(zip(OUTCOMES, posterior.probabilities, strict=True))
    verdicts = np.select(list(posterior.marked), ["better", "equivalent", "worse"], "undecided")
    columns = pair_columns(posterior.panel, posterior.pairs, {**results, "verdict": verdicts})
    return Result(posterior.panel, columns, partial(_layout, posterior, digits))


def _layout(posterior: Posterior, digits: int | None) -> Layout:
    panel, words = posterior.panel, wording.terms(posterior.panel)
    titles = (words.better, "equivalent", words.worse)
    chances, show = posterior.probabilities, partial(numbers.probability, decimals=digits)
    cells = [
        filled(Column(f"P({titles[i]})", keys=[key]), map(show, chances[i]), posterior.marked[i])
        for i, key in enumerate(OUTCOMES)
    ]
    rope = [sentences.rope_sentence(posterior.test.rope, panel.relative)]
    if not posterior.test.rope:  # Without a rope, nothing is equivalent.
        cells, rope = cells[::2], []
    return Layout(
        f"Posterior probabilities{wording.of_metric(panel)}.",
        *pair_rows(panel, posterior.pairs, cells),
        legend=[
            f"{words.better.capitalize()} and {words.worse} speak of the first method; nothing is "
            "adjusted.",
            *rope,
            *sentences.caveats(posterior),
        ],
        notes=[*sentences.method_sentences(posterior), *panel.notes],
        bold_means=sentences.bold_means(posterior),
        mention="gives the posterior probabilities",
    )
