"""What the names of columns, rows and metrics mean, in any letter case and spelling style."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

# The same few names are asked about many times.
_remembered = lru_cache(maxsize=4096)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ROLES = {
    "dataset": word_set(
        "dataset datasets data datafile db database task tasks problem problems benchmark "
        "benchmarks corpus testproblem testfunction jeudedonnees datensatz conjuntodedatos"
    ),
    # These name the data sets only where no column above does.
    "name": word_set(
        "name names instance function func file env environment game series domain case id "
        "subject graph project"
    ),
    "factor": word_set(
        "method methods model models algorithm algorithms algo alg classifier classifiers clf "
        "estimator estimators learner learners framework approach technique solver regressor "
        "forecaster scheme preprocessing sampler resampler pipeline system methode metodo "
        "algoritmo algorithmus modell modelo modele"
    ),
    "fold": word_set("fold folds cvfold kfold cv split splits partition"),
    "repeat": word_set(
        "repeat repeats repetition repetitions rep replicate replication run runs trial "
        "resample resamples iteration iter"
    ),
    "seed": word_set("seed seeds randomseed randomstate semilla"),
    "metric": word_set("metric metrics measure scorer"),
    "bookkeeping": word_set(
        "user note notes comment comments remark remarks info tags created updated "
        "date datetime timestamp starttime endtime utc sweep artifacturi sourcetype source "
        "hostname host uuid ref reference"
    ),
    "descriptor": word_set(
        "size instances inst examples ex samples rows features feat attributes atts attrs attr "
        "classes cl dim dims dimension dimensions ir imbalance imbalanceratio length trainsize "
        "testsize year params parameters flops gflops obs observations"
    ),
}
NAMING_ROLES = ("dataset", "name", "fold", "repeat", "seed")
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words}
_PREFIXES = word_set("key param params config tags n num no nr number of")
_SUFFIXES = word_set("name names id no nr num number idx index")
_COUNTS = word_set("folds splits seeds repeats repetitions runs trials resamples")
_RESAMPLE_WORDS = {
    **dict.fromkeys(word_set("fold kfold split"), "fold"),
    **dict.fromkeys(word_set("repeat repetition replicate replication rep"), "repeat"),
    "seed": "seed",
}
# These head a column of methods, but elsewhere may be a method's name or describe one.
_KINDS_OF_METHOD = word_set(
    "architecture arch backbone baseline variant optimizer optimiser imputer detector "
    "encoder agent policy strategy ablation heuristic selector oversampler"
)
_PARAMETER = re.compile(
    r"(params?|config|hp) .*|lr|learning rate|c|alpha|gamma|lambda|(max )?depth|dropout"
    r"|batch size|weight decay|momentum|degree|(n |num )?(estimators|layers|neighbou?rs|components)"
)
_RUN_LABELS = word_set("runid runname runuuid experimentid")

_SPLITS = {
    **dict.fromkeys(word_set("train training tra trn tr"), "train"),
    **dict.fromkeys(word_set("test testing tst te ts holdout"), "test"),
    **dict.fromkeys(word_set("val valid validation dev"), "validation"),
}
CENTRES = word_set("mean avg average")
SPREADS = word_set("std sd stdev stddev dev deviation ±")

PROPORTIONS = word_set(
    "accuracy accuracies acc avacc bacc balacc auc auroc aucroc rocauc auprc aupr prauc roc f1 "
    "fscore fmeasure mfm gmean gm gpr precision recall sensitivity specificity tpr tnr tp tn "
    "kappa mcc iou miou macc dice jaccard ndcg mrr correct"
)
GAINS = PROPORTIONS | word_set(
    "r2 correlation bleu rouge psnr ssim reward hypervolume hv nmi ari likelihood speedup "
    "throughput map"
)
ERROR_RATES = word_set("error errors err misclassification incorrect fpr fnr fp fn wer cer eer ber")
# A title that holds one of these is about a loss; "time" or "cost" in a title may be anything.
PLAIN_LOSSES = word_set(
    "error errors loss logloss rmse mse mae mape smape mase rmsle msle nrmse rrse rae medae nll "
    "brier crps perplexity runtime runtimes regret rrmse rmsep rmspe rmsecv mspe lpips fpr95 hd95"
)
COSTS = word_set(
    "time times duration seconds secs sec ms millis latency cost costs memory deviance entropy "
    "crossentropy ece ppl fid igd makespan rank aic bic walltime cputime traintime fittime"
)
_LOSSES = ERROR_RATES | PLAIN_LOSSES | COSTS
_GENERIC = word_set("score scores value values result results performance perf")
_QUALIFIERS = word_set(
    "mean avg average median std sd macro micro weighted balanced root squared square absolute "
    "abs relative log neg negative rate rates ratio percent percentage pct fit predict prediction "
    "inference eval cv cpu wall run total elapsed top best final classification cross hamming "
    "metric metrics summary s in f g r measure area under"
)

_SUMMARIES = word_set(
    "avg average averages ave mean means median std sd stdev stddev deviation variance total "
    "totals sum overall rank ranks ranking rankings avgrank meanrank win wins ties tie losses "
    "draws wtl wlt wdl best worst min max minimum maximum count pvalue geomean diff difference "
    "delta δ improvement improv impr gain winner moyenne mittelwert durchschnitt media promedio "
    "gesamt summe oracle vbs range"
)
_SUMMARY_QUALIFIERS = word_set(
    "of no number num n all over across data set sets dataset datasets standard dev geometric "
    "arithmetic friedman aligned grand times loss vs row column rel relative abs absolute"
)
_SUMMARY_PHRASES = word_set("wtl wlt wdl wl pvalue pvalues pval all stddev")


@_remembered
def tokens(name: str) -> tuple[str, ...]:
    """The lower-case words of a name, without accents.

    >>> tokens("Test_logLoss (Précis)")
    ('test', 'log', 'loss', 'precis')
    """
    if not name.isascii():
        name = "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[^\W_]+|±", spaced.lower()))


@_remembered
def role_of(name: str) -> str | None:
    """What a column of this name usually holds.

    >>> role_of("Data set"), role_of("params.model_name"), role_of("#Classes"), role_of("SVM")
    ('dataset', 'factor', 'descriptor', None)
    """
    words = list(tokens(re.sub(r"\(.*\)", "", name)))
    if re.fullmatch(r"(resamples|folds):", name, re.IGNORECASE):
        return "resamples"
    if "".join(words) in _RUN_LABELS or "mlflow" in words or is_status(name):
        return "bookkeeping"
    if words and words[-1] in _COUNTS and {"n", "num", "number", "no", "nr"} & set(words):
        return "descriptor"
    while len(words) > 1 and words[0] in _PREFIXES:
        del words[0]
    if len(words) > 1 and words[-1] in _SUFFIXES:
        del words[-1]
    if role := _ROLE_OF.get("".join(words)):
        return role
    # A corner such as "Data set \ Method" names the rows first.
    sides = [_ROLE_OF.get("".join(tokens(side))) for side in re.split(r"[\\/]", name)]
    return sides[0] if set(sides) == {"dataset", "factor"} else None


@_remembered
def resample_in(name: str) -> str | None:
    """'fold', 'repeat' or 'seed', if some word of a longer name says so.

    >>> [resample_in(name) for name in ("outer_fold", "seed value", "fold_size", "Fold 3")]
    ['fold', 'seed', None, None]
    """
    words = tokens(name)
    roles = [_RESAMPLE_WORDS[word] for word in words if word in _RESAMPLE_WORDS]
    if not roles or ("split" in words and not {"cv", "outer", "inner", "data"} & set(words)):
        return None
    sizes = _ROLES["descriptor"] - {"params"} | _LOSSES | GAINS | {"score", "count"}
    if any(word.isdigit() or word in sizes for word in words):
        return None
    return "seed" if "seed" in roles else roles[-1]


def is_status(name: str) -> bool:
    """Whether a column of this name says how each run ended."""
    return bool(re.fullmatch(r"(run|job|trial|exit|fit)?(status|state)", "".join(tokens(name))))


def is_parameter(name: str) -> bool:
    """Whether a column of this name holds a setting of the methods."""
    return _PARAMETER.fullmatch(" ".join(tokens(name))) is not None


def is_kind_of_method(name: str) -> bool:
    """Whether a corner of this name stands above methods, as 'Backbone' does."""
    word = "".join(word for word in tokens(name) if word not in ("model", "name"))
    return word.removesuffix("s") in _KINDS_OF_METHOD


@_remembered
def split_of(name: str) -> str | None:
    """'train', 'test' or 'validation', if the name is a word for one."""
    return _SPLITS.get("".join(word for word in tokens(name) if word != "set"))


@_remembered
def is_spread(name: str) -> bool:
    """Whether the whole name is a word for a standard deviation."""
    parts = set(tokens(name))
    return bool(parts & SPREADS) and parts <= {*SPREADS, "standard", "st"}


def counts_up(names: list[str]) -> bool:
    """Whether several names are 0, 1, 2, ... or 1, 2, 3, ..."""
    return len(names) > 1 and any(
        all(name == str(i) for i, name in enumerate(names, base)) for base in (0, 1)
    )


def abbreviates_folds(names: list[str]) -> bool:
    """Whether names are F1, F2, F3, ... Test functions are called so too."""
    is_lettered = all(name.startswith(("f", "F")) for name in names)
    return is_lettered and len(names) > 2 and counts_up([name[1:] for name in names])


def is_generic(name: str) -> bool:
    """Whether the name says that these are scores, but not of what."""
    return "".join(tokens(name)) in _GENERIC


@_remembered
def is_metric(name: str) -> bool:
    """Whether the whole name is a metric's.

    >>> is_metric("test_balanced_accuracy"), is_metric("Time (s)"), is_metric("Time-CNN")
    (True, True, False)
    """
    words = tokens(name)
    nouns = GAINS | _LOSSES | _GENERIC
    if "".join(words) in nouns:
        return True
    others = [word for word in words if word not in nouns]
    return len(others) < len(words) and all(
        word in _QUALIFIERS or word in _SPLITS or re.fullmatch(r"(top)?\d+", word)
        for word in others
    )


def is_named_metric(name: str) -> bool:
    """Whether the whole name is that of a metric, and says more than 'score' does."""
    words = tokens(name)
    return is_metric(name) and any(w in GAINS or w in _LOSSES for w in (*words, "".join(words)))


@_remembered
def is_summary(name: str) -> bool:
    """Whether a row or column of this name sums up the others.

    >>> [is_summary(name) for name in ("Avg. rank", "W/T/L", "Mean accuracy", "mean-shift")]
    [True, True, True, False]
    """
    words = tokens(re.sub(r"\(.*\)", "", name))
    if name == "GAIN":  # an imputation method
        return False
    if "".join(words) in _SUMMARY_PHRASES or re.fullmatch(r"\+ ?/ ?[-=≈~−] ?/ ?[-=≈~−]", name):
        return True
    others = [word for word in words if word not in _SUMMARIES]
    return len(others) < len(words) and all(
        word in _SUMMARY_QUALIFIERS or word == "±" or is_metric(word) for word in others
    )


def is_footer(name: str) -> bool:
    """Whether a name at the foot of a list of data sets is a summary's, by a looser rule.

    >>> is_footer("Average over 10 runs"), is_footer("Wilcoxon p-value"), is_footer("mean-shift")
    (True, True, False)
    """
    return is_summary(name) or _FOOTER.search(name.lower()) is not None


_FOOTER = re.compile(
    r"^(avg|average|mean|median|total|overall)[ .]|[ _](avg\.?|average|mean)$| (ranks?|wins)$"
    r"|\bp[- ]?value|^r[-+−]$|^#.*(1st|first|best)|1(st)? count"
    r"|^(friedman( test)?|iqm|mrr)$|^memory \("
    r"|^(# ?|(train(ing)?|test|inference|cpu|run) )?(time|runtime|latency|param(eter)?s|g?flops)"
    r"\.?( ?[(\[].*)?$"
)

# Finds, at C speed, the few names among many that `is_summary` needs to look at.
MAYBE_SUMMARY = re.compile("|".join(sorted(_SUMMARIES | {"all", "val", "/", "dia", "w.[tld]"})))

_RESAMPLE = re.compile(
    r"(?:(?P<dataset>.*?)[\W_]+)??"
    r"(?:(?:rep|repeat|repetition|run|seed|trial|resample|r(?=\d+[\W_]*f))[\W_]*(?P<repeat>\d+))?"
    # A bare f is a fold only after a repeat: CEC2017_F1 is a test function.
    r"[\W_]*(?:(?:fold|split|cv|(?(repeat)f|fold))[\W_]*(?P<fold>\d+))?"
    r"(?:[\W_]*rep[\W_]*(?P<late>\d+))?",
    re.IGNORECASE,
)
_KEEL_PARTITION = re.compile(r"(.+?)-\d+[a-z]*-(\d+)(tst|tra)(?:\.dat)?")


def resamples_in(names: list[str]) -> dict[str, list[str]] | None:
    """Take names apart that all stand for a fold or repeat; None if any does not.

    >>> resamples_in(["rep1_fold1", "rep1_fold2"])
    {'repeat': ['1', '1'], 'fold': ['1', '2']}
    >>> resamples_in(["iris fold 1", "wine fold 1"])["dataset"]
    ['iris', 'wine']
    >>> resamples_in(["iris-5-1tst"])
    {'dataset': ['iris'], 'fold': ['1'], 'split': ['test']}
    """
    keel = list(takewhile(bool, map(_KEEL_PARTITION.fullmatch, names)))
    if keel and len(keel) == len(names):
        datasets, folds, splits = map(list, zip(*(m.groups() for m in keel if m), strict=True))
        return {"dataset": datasets, "fold": folds, "split": [_SPLITS[s] for s in splits]}
    parts: dict[str, list[str]] = {"dataset": [], "repeat": [], "fold": []}
    for name in names:
        match = _RESAMPLE.fullmatch(name) if len(name) < 200 else None
        if not match or not (match["repeat"] or match["fold"]):
            return None
        parts["dataset"].append(match["dataset"] or "")
        parts["repeat"].append(match["repeat"] or match["late"] or "")
        parts["fold"].append(match["fold"] or "")
    if any(any(part) and not all(part) for part in parts.values()):
        return None
    return {role: part for role, part in parts.items() if any(part)} or None
