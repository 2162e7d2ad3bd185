"""The usual metrics, and what a name or a column says about the direction and unit of scores."""

import re

from imbstats.reading.guess.words import (
    SPLITS,
    kind_of_title,
    meanings,
    remembered,
    tokens,
    word_set,
)

# A 'share' lies between 0 and 1, or is in percent. Words under 'weak' give a metric its direction,
# but do not make a column a metric: ADE is a method too. 'either' goes both ways.
METRICS = meanings(
    share_gain="accuracy accuracies acc avacc bacc balacc auc auroc aucroc rocauc auprc aupr aucpr "
    "prauc roc f1 f2 fscore f1score fmeasure mfm gmean gm gpr precision prec recall sensitivity "
    "specificity tpr tnr tp tn ppv npv kappa mcc iou miou macc dice jaccard correct ndcg mrr map "
    "hits hitrate em exactmatch nmi ami ari purity vus top1 top5 winrate successrate",
    gain="r2 correlation bleu chrf meteor cider rouge rougel rouge1 rouge2 bertscore psnr ssim "
    "pesq stoi sdr sisdr mos reward hypervolume hv nhv likelihood speedup throughput qps fps rtfx "
    "silhouette spearman pearson",
    share_loss="error errors err misclassification incorrect fpr fnr fp fn wer cer eer ber der",
    loss="loss logloss rmse mse mae mape smape mase rmsle msle nrmse rrse rae medae nll brier crps "
    "perplexity regret rrmse rmsep rmspe rmsecv mspe lpips fpr95 hd95 ece ppl fid igd igdplus gd "
    "makespan deviance crossentropy aic bic par10 par2 wql hamming",
    cost="time times runtime runtimes duration seconds secs sec ms millis latency cost costs "
    "memory walltime cputime traintime fittime elapsed rtf",
    weak_gain="skill saving savings improvement gain kendall corr success return returns win hit "
    "hr predictive true ap explained pass solved profit",
    weak_loss="sse ssr rss kl kld jsd divergence pinball wasserstein emd mmd epe ade fde minade "
    "minfde shd rps bpc bpd bpb hausdorff hd assd chamfer distance bouldin mdae mdape wape wmape "
    "rmsse absrel nlpd ibs aurc mce kid niqe forgetting violations fehler fehlerrate false rank "
    "entropy ep epsilon spacing residual gap mr",
    either="coverage fitness objective spread",
    generic="score scores value values result results performance perf",
)
DIRECTION_OF = {
    word: kind.endswith("gain")
    for word, kind in METRICS.items()
    if kind not in ("either", "generic")
}
_QUALIFIERS = word_set(
    "mean avg average median macro micro weighted balanced root squared square absolute abs "
    "relative log neg negative rate rates ratio percent percentage pct fit predict prediction "
    "inference cv cpu wall run total top best final classification cross metric metrics summary "
    "indicator user testing training s in at k f g r pr measure area under norm normalized "
    "exact match"
)
# The last of several words decides if it is one of these: dice loss, Brier skill score.
_HEADS = word_set("loss error distance skill saving savings improvement gain")
_MODIFIERS = {word for word, kind in METRICS.items() if kind == "cost"} | word_set(
    "true predictive explained distance"
)
_GAIN_PHRASES = re.compile(
    r"\brank ?\d+\b|reciprocal rank|rank corr\w*|survival time|win loss ratio"
    r"|distance (travel+ed|covered|walked)"
)
_SPELLED_OUT = {
    r"(?i)\brank ?@ ?(\d)": r"rank \1",
    r"\bERR ?@": "expected reciprocal rank@",
    r"/ ?(s|sec|second)\b": " per second",
    r"(?i)\bper (s|sec|second)\b": "throughput",
}
_REVERSALS = re.compile(
    r"\bneg(?= )|\bnegative(?= .*likelihood)|\b(reduction|decrease|drop|degradation)( in\b| of\b|$)"
    r"|^negative(?= (mean|log|root|error|loss|r?mse|mae|brier)\b)"
)
ASIDE = re.compile(r"[(\[@]|(?<![a-z])(?:at|with|per|to|for|vs|using|best)(?![a-z])", re.IGNORECASE)
STATED = re.compile(r"↑|↓|(higher|larger|greater|lower|smaller|less)( \w+){0,2} better", re.I)

_YES_IS_HIGHER = {
    **dict.fromkeys(word_set("higherisbetter greaterisbetter largerisbetter higherbetter"), True),
    **dict.fromkeys(word_set("lowerisbetter smallerisbetter lessisbetter lowerbetter"), False),
    **dict.fromkeys(word_set("maximize maximise"), True),
    **dict.fromkeys(word_set("minimize minimise"), False),
}
_ANSWERS = {
    **dict.fromkeys(word_set("true yes y t 1 1.0"), True),
    **dict.fromkeys(word_set("false no n f 0 0.0"), False),
}
_GOAL_COLUMNS = word_set("direction dir goal objective sense better optimize optimise optimization")
_GOALS = {
    **dict.fromkeys(word_set("max maximize maximise maximum higher high larger ↑"), True),
    **dict.fromkeys(word_set("min minimize minimise minimum lower low smaller ↓"), False),
}


@remembered
def directions_of(metric: str) -> frozenset[bool]:
    """Whether higher is better by the name's head: no answer, one, or both if words conflict."""
    if (stated := stated_direction(metric)) is not None:
        return frozenset([stated])
    for short, in_full in _SPELLED_OUT.items():
        metric = re.sub(short, in_full, metric)
    return _cues(ASIDE.split(metric)[0]) or _cues(metric)


def higher_is_better(metric: str) -> bool | None:
    """The direction that a metric's name implies, or None if it implies none or both.

    >>> [higher_is_better(name) for name in ("TPR@1%FPR", "logLoss", "neg_log_loss", "result")]
    [True, False, True, None]
    """
    found = directions_of(metric)
    return min(found) if len(found) == 1 else None


def stated_direction(text: str) -> bool | None:
    """The first direction that an arrow or 'lower is better' gives."""
    match = STATED.search(text)
    return match[0].lower().startswith(("↑", "higher", "larger", "greater")) if match else None


def _cues(name: str) -> frozenset[bool]:
    if (whole := "".join(tokens(name))) in DIRECTION_OF:
        return frozenset([DIRECTION_OF[whole]])
    text, reversals = _REVERSALS.subn(" ", " ".join(tokens(name)))
    words = _GAIN_PHRASES.sub("gain", text).split()
    known = [word for word in words if word in DIRECTION_OF]
    if not known:
        return frozenset([True] if "neg" in tokens(name) else [])
    reversals += bool(re.match(r"1(00)? ?[-−–]", name)) and words[1:2] == known[:1]  # 1 - AUC
    if known[-1] in _HEADS and "or" not in words:
        known = known[-1:]
    known = [word for word in known[:-1] if word not in _MODIFIERS] + known[-1:]
    return frozenset(DIRECTION_OF[word] != bool(reversals % 2) for word in known)


@remembered
def is_proportion(metric: str) -> bool | None:
    """Whether a metric may be given as a fraction or in percent; None if its name does not tell."""
    words = {*tokens(metric), "".join(tokens(metric))}
    kinds = {METRICS.get(word) for word in words}
    if "share_gain" in kinds:
        return True
    is_unbounded = kinds & {"gain", "loss", "cost", "weak_loss"} or words & {"squared", "absolute"}
    return False if is_unbounded else None


@remembered
def kind_of_metric(name: str) -> str | None:
    """The kind in `METRICS` of a name that is wholly a metric's.

    >>> [kind_of_metric(name) for name in ("test_balanced_accuracy", "Time (s)", "Time-CNN")]
    ['share_gain', 'cost', None]
    """
    words = tokens(re.sub(r"(?<=\w) ?\(.*\)|@.*", "", name))
    if ("@" in name or STATED.search(name)) and len(words) == 1 and words[0] not in METRICS:
        return "gain" if "@" in name else None
    if len(words) == 2 and words[0] in "abcd" and words[1] in METRICS:  # B_acc is no BAcc
        return None
    kinds = [METRICS[w] for w in ["".join(words), *words] if w in METRICS]
    kinds = [kind for kind in kinds if not kind.startswith("weak") or "@" in name]
    is_whole = "".join(words) in METRICS or all(map(is_metric_word, words))
    return min(kinds, key="generic".__eq__) if kinds and is_whole else None


def is_metric_word(word: str) -> bool:
    """Whether a word can stand in a metric's name."""
    return word in METRICS or word in _QUALIFIERS or word in SPLITS or word.isdigit()


def is_generic(name: str) -> bool:
    """Whether the name says that these are scores, but not of what."""
    return kind_of_metric(name) == "generic" and not directions_of(name)


def may_be_negative(loss: str) -> bool:
    """Whether a loss of this name can lie below zero without having been negated."""
    return not {"nll", "nlpd", "likelihood", "aic", "bic", "log", "db"}.isdisjoint(
        tokens(loss)
    ) and ("loss" not in tokens(loss))


def names_metrics(title: str, levels: list[str]) -> bool:
    """Whether a column says which metric each row holds."""
    is_titled = kind_of_title(title) == "metric"
    return is_titled or all(kind_of_metric(level) for level in levels[:20])


def is_two_way(name: str) -> bool:
    """Whether a metric is a gain in one field and a loss in another, or its words conflict."""
    found = directions_of(name)
    return len(found) > 1 or (not found and "either" in map(METRICS.get, tokens(name)))


@remembered
def is_direction(column: str) -> bool:
    """Whether a column of this name may say which way is better."""
    return _plain(column) in _GOAL_COLUMNS or _plain(column) in _YES_IS_HIGHER


def _plain(column: str) -> str:
    return "".join(word for word in tokens(column) if word not in ("metric", "params"))


def written_directions(column: str, cells: list[str]) -> list[bool | None] | None:
    """What a column such as `direction` or `higher_is_better` says; None for any other column.

    >>> written_directions("goal", ["max", "MIN", ""]), written_directions("goal", ["win"])
    ([True, False, None], None)
    """
    name = _plain(column)
    if name in _YES_IS_HIGHER:
        meanings = {cell: yes == _YES_IS_HIGHER[name] for cell, yes in _ANSWERS.items()}
    elif name in _GOAL_COLUMNS:
        meanings = _GOALS
    else:
        return None
    plain = [re.sub(r".is.better", "", cell.lower()) for cell in cells]
    if not any(plain) or not set(plain) <= {*meanings, ""}:
        return None
    return [meanings.get(cell) for cell in plain]


def direction_in_dataset(name: str) -> bool | None:
    """The direction that 'iris ↑' or 'housing (RMSE)' gives."""
    if (stated := stated_direction(name)) is not None:
        return stated
    aside = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
    kind = kind_of_metric(aside[1]) if aside else None
    return higher_is_better(aside[1]) if aside and kind not in (None, "cost") else None
