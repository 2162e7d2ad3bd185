"""What holds for all verbs: no flag is idle, and an assumed direction makes no method better."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

import imbstats
from imbstats import InputError
from imbstats.layout.model import Figure
from imbstats.verbs.catalogue import keywords_by_step, reads_results, verbs

ANALYSES = [verb for verb in verbs() if reads_results(verb) and verb != "inspect"]
NEEDED = {
    "bayes": {"rope": 0.01},
    "power": {"effect": 0.02},
    "trend": {"on": "size"},
}
OTHER_VALUES = {
    "methods": ["A", "B"],
    "against": "B",
    "control": "B",
    "highlight": "B",
    "metric": "error",
    "where": "method=A,B",
    "by": "size",
    "split": "train",
    "fill": 0.1,
    "rename": "accuracy=Hits",
    "digits": 12,
    "alpha": 0.2,
    "seed": 7,
    "draws": 2000,
    "rope": 0.03,
    "folds": 7,
    "test_fraction": 0.4,
    "normalize": "min-max",
    "target": 0.7,
    "effect": 0.05,
    "power": 0.9,
    "on": "method",
    "x": "size",
    "figsize": (5, 4),
}
# Each of these confirms what is done anyway on the tables below, or is a rule for gaps.
CONFIRMING = {"absolute", "higher_is_better", "missing", "seed"}
CONFIRMING_ON_RUNS = {"test", "resample"}


def study(datasets, run, metric="accuracy"):
    random = np.random.default_rng(1)
    rows = [
        (
            f"set{i}",
            100 * (1 + i % 2) * (1 + i // 6),
            method,
            r,
            0.7 + 0.02 * j + random.normal(0, 0.02),
        )
        for i in range(datasets)
        for j, method in enumerate("ABC")
        for r in range(4)
    ]
    frame = pd.DataFrame(rows, columns=["dataset", "size", "method", run, metric])
    if datasets > 1:  # a tie, for the rule on zeros
        frame.loc[4:7, metric] = frame.loc[0:3, metric].to_numpy()
    return imbstats.read_results(frame, role="size=attribute")


SITUATIONS = {
    "data sets": (study(12, "fold"), {}),
    "sign test": (study(12, "fold"), {"test": "sign"}),
    "anova": (study(12, "fold"), {"kind": "anova"}),
    "friedman": (study(12, "fold"), {"kind": "friedman"}),
    "folds": (study(1, "fold"), {"folds": 4}),
    "runs": (study(1, "run"), {}),
}


def outcome(verb, scores, keywords):
    """All that a user gets, or None if the call is refused."""
    try:
        result = getattr(imbstats, verb)(scores, **keywords)
    except InputError:
        return None
    if verb == "plot":
        lines = [(line.get_color(), line.get_xydata()) for line in result.axes[0].lines]
        texts = [(text.get_text(), text.get_color()) for text in result.findobj(Text)]
        return repr([result.get_size_inches(), result.axes[0].get_label(), lines, texts])
    if verb == "numbers":
        return result.render("json")
    blocks = result.blocks()
    figures = [repr(vars(block.chart)) for block in blocks if isinstance(block, Figure)]
    shown = [block for block in blocks if getattr(block, "role", "") != "record"]
    return repr(shown), figures, result.to_csv()


def other_value(keyword):
    if keyword.name in OTHER_VALUES:
        return OTHER_VALUES[keyword.name]
    # The methods of p-values that "auto" takes on small tables would only confirm it.
    others = [c for c in keyword.choices if c not in (keyword.default, "keel", "permutation")]
    return others[-1] if others else True


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("verb", ANALYSES)
def test_a_flag_changes_the_result_or_is_refused(verb, situation):
    scores, settings = SITUATIONS[situation]
    keywords = keywords_by_step(verb).analysis
    base = NEEDED.get(verb, {}) | settings
    if (plain := outcome(verb, scores, base)) is None:
        assert situation != "data sets"
        return
    idle = [
        name
        for name, keyword in keywords.items()
        if name not in CONFIRMING and base.get(name) != (value := other_value(keyword))
        if outcome(verb, scores, base | {name: value}) == plain
    ]
    if verb == "plot" and situation == "data sets":
        idle.remove("zeros")  # It moves a p-value, but none of these bars.
    assert set(idle) <= (CONFIRMING_ON_RUNS if situation == "runs" else set())


@pytest.mark.parametrize(
    ("verb", "datasets", "keywords"),
    [
        ("pairwise", 12, {"folds": -5}),
        ("omnibus", 12, {"kind": "anova", "p_method": "nonsense"}),
        ("omnibus", 12, {"kind": "anova", "p_method": "permutation"}),
        ("pairwise", 12, {"seed": 3}),
        ("bayes", 1, {"kind": "sign", "rope": 0.01, "folds": 4}),
    ],
)
def test_idle_flags_are_named(verb, datasets, keywords):
    with pytest.raises(InputError, match=r"has no effect here|There is no p_method"):
        getattr(imbstats, verb)(study(datasets, "fold"), **keywords)


@pytest.mark.parametrize("verb", sorted(set(ANALYSES) - {"plot", "numbers"}))
def test_an_assumed_direction_makes_no_method_better(verb):
    scores = study(12, "fold", metric="score")
    printed = getattr(imbstats, verb)(scores, **NEEDED.get(verb, {})).to_html()
    assert not re.findall(r".{0,40}\b(?:better|best|worse|worst)\b.{0,20}", printed, re.I)
    assert re.search("higher|highest", printed, re.I)


def test_a_misspelt_keyword_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'lower_is_better'"):
        imbstats.compare(imbstats.example(), lower_is_beter=True)


@pytest.mark.parametrize("verb", ANALYSES)
def test_help_shows_the_common_keywords(verb):
    function = getattr(imbstats, verb)
    assert {"metric", "missing", "lower_is_better"} <= inspect.signature(function).parameters.keys()
    assert "\nmissing : {'refuse', 'drop', 'worst', 'pairwise'}" in function.__doc__
