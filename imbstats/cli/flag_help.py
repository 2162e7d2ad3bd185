"""How each keyword of the API is typed as a flag, and what --help says of it."""

from typing import Any

Flag = dict[str, Any]


def one(metavar: str, text: str, kind: type = str) -> Flag:
    return {"metavar": metavar, "help": text, "type": kind}


def many(metavar: str, text: str, nargs: str = "+") -> Flag:
    return {"metavar": metavar, "help": text, "nargs": nargs, "action": "extend"}


def switch(text: str) -> Flag:
    return {"help": text, "action": "store_true"}


RANKS = "aligned (default), friedman or quade"
ADJUSTMENTS = (
    "holm (default), bonferroni, hochberg, hommel, holland, rom, finner, li, shaffer, "
    "bergmann-hommel, benjamini-hochberg, benjamini-yekutieli or none"
)

GROUPS: dict[str, dict[str, Flag]] = {
    "what is compared": {
        "metric": many("NAME", "the metric, where the file has several"),
        "where": many("COLUMN=A,B", "keep only these levels or data sets"),
        "by": many("COLUMN", "analyse each level on its own"),
        "methods": many("NAME", "the first side of the pairs; alone, against all the others"),
        "against": many("NAME", "the second side of the pairs; alone, against all the others"),
        "control": one("NAME", "one method that the others stand against"),
        "split": one("NAME", "test (default) or train"),
        "lower_is_better": many("COLUMN=A", "for all data sets, or those named", nargs="*"),
        "higher_is_better": many("COLUMN=A", "for all data sets, or those named", nargs="*"),
        "missing": one("POLICY", "refuse (default), drop, worst or pairwise"),
        "fill": one("SCORE", "the score of a failed run under --missing worst", float),
    },
    "how": {
        "kind": one("KIND", f"the ranking: {RANKS}"),
        "ranking": one("KIND", f"the ranks shown: {RANKS}"),
        "x": one("COLUMN", "the numeric column of a profile"),
        "test": one("NAME", "wilcoxon (default), sign or t; one data set gets corrected-t"),
        "alpha": one("LEVEL", "the significance level (default 0.05)", float),
        "adjust": many("NAME", f"{ADJUSTMENTS}; of several, the first decides"),
        "alternative": one("SIDE", "two-sided (default), greater (the first is better) or less"),
        "zeros": one("RULE", "zero differences: demsar (default), drop, pratt or split"),
        "p_method": one("NAME", "auto (default), exact, normal, or keel to check published tables"),
        "variance": one("NAME", "calibrated (default), or classic to reproduce papers"),
        "uncorrected": switch("leave out the omnibus tests' correction for ties"),
        "relative": switch("compare log ratios, for scales that differ between data sets"),
        "effects": switch("add Hodges-Lehmann differences and rank-biserial correlations"),
        "sensitivity": switch("show how firm each significant difference is"),
        "rope": one("SIZE", "the largest difference that does not matter", float),
        "draws": one("COUNT", "posterior draws (default 50000)", int),
        "seed": one("NUMBER", "of draws and permutations (default 0)", int),
        "folds": one("COUNT", "the folds of one cross-validation, for tests on one data set", int),
        "test_fraction": one("SHARE", "or the share of rows in one test set", float),
    },
    "output": {
        "format": one("NAME", "text (default), markdown, latex, html, csv or json"),
        "digits": one("COUNT", "decimals of the main figures", int),
        "caption": one("TEXT", "a table's caption, or a report's title"),
        "label": one("KEY", "a table's LaTeX label, or the prefix of a report's"),
        "rename": many("OLD=NEW", "display names of methods, levels, data sets or the metric"),
        "highlight": many("NAME", "methods that stand out in figures"),
        "second": switch("underline the second best"),
        "no_spread": switch("leave out standard deviations"),
        "standalone": switch("a whole LaTeX document or HTML page"),
        "raw_latex": switch(r"keep $math$ and \commands{} in names and captions"),
        "width": one("COUNT", "characters in a line of a text table (default 80)", int),
        "text_width": one("POINTS", r"your paper's \textwidth, for LaTeX (default 345)", float),
    },
    "how the file is read (seldom needed)": {
        "sheet": many("NAME", "the sheets of a workbook"),
        "transpose": switch("rows are methods and columns data sets"),
        "layout": one("NAME", "wide (columns of scores are methods) or long (they are metrics)"),
        "encoding": one("NAME", "for text that is not UTF-8, UTF-16 or Windows-1252"),
        "decimal": one("MARK", "the decimal mark, where cells such as 1,234 leave it open"),
        "pattern": one("PATTERN", "split names into factors, as in '{classifier}_{scheme}'"),
        "dataset_column": many("NAME", "the columns that name the data set"),
        "method_column": many("NAME", "the columns that name the method"),
        "score_column": many("NAME", "the columns of scores"),
        "fold_column": many("NAME", "the columns that number the folds"),
        "repeat_column": many("NAME", "the columns that number the repeats or seeds"),
        "ignore_column": many("NAME", "columns to leave out"),
        "keep": many("NAME", "rows or columns to keep although they look like summaries"),
        "average_repeats": switch(
            "average the runs that each method has, even if they differ in number"
        ),
    },
}

_ONLY_THESE = many("NAME", "only these methods")

BY_VERB: dict[tuple[str, str], Flag] = {
    ("ranks", "methods"): _ONLY_THESE,
    ("contrast", "methods"): _ONLY_THESE,
    ("omnibus", "methods"): _ONLY_THESE,
    ("omnibus", "kind"): many("KIND", "aligned, friedman, quade (default: these three) or anova"),
    ("omnibus", "p_method"): one("NAME", "auto (default), asymptotic or permutation"),
    ("posthoc", "adjust"): many("NAME", f"nemenyi, bonferroni-dunn, {ADJUSTMENTS}"),
    ("summary", "methods"): _ONLY_THESE,
    ("summary", "kind"): one("KIND", "the mean rank: friedman (default), aligned or quade"),
    ("summary", "control"): one("NAME", "mark significant wins and losses against it, by folds"),
    ("bayes", "kind"): one("KIND", "signed-rank (default) or sign"),
    ("bayes", "alpha"): one("LEVEL", "mark probabilities from 1 - LEVEL (default 0.05)", float),
    ("plot", "kind"): one("KIND", "cd (default), ranks, matrix, pair, simplex or profile"),
    ("plot", "methods"): many("NAME", "only these methods; two for pair and simplex"),
    ("plot", "against"): many("NAME", "the second method of pair and simplex"),
    ("plot", "adjust"): one("NAME", f"nemenyi, bonferroni-dunn, {ADJUSTMENTS}"),
}
