"""`compare`: the whole analysis, as the results section of a paper."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Unpack

from imbstats.analysis.comparison import Comparison, compare_pairs
from imbstats.analysis.omnibus import anova_test, rank_test
from imbstats.analysis.procedure import KEEL_NEEDS_SIDES, Procedure
from imbstats.analysis.ranking import best_first, rank_panel
from imbstats.analysis.sensitivity import check_sensitivity, check_size, leader_changes
from imbstats.analysis.standing import Standing, focus_first
from imbstats.analysis.summary import summarise
from imbstats.errors import InputError
from imbstats.keywords import Help, Names, as_names, declared, public
from imbstats.layout.model import Figure, Heading, Paragraph, group_title
from imbstats.layout.numbers import counted
from imbstats.plots import results as figures
from imbstats.prose import findings, wording
from imbstats.prose.methods import methods_on_folds, methods_over_datasets
from imbstats.prose.record import record
from imbstats.prose.references import references
from imbstats.render.report import Item, Report
from imbstats.render.table import Table
from imbstats.selection.options import (
    Absolute,
    By,
    HigherIsBetter,
    LowerIsBetter,
    Metric,
    Missing,
    Options,
    Relative,
    Where,
)
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel
from imbstats.selection.request import Request
from imbstats.tables.omnibus import omnibus_result
from imbstats.tables.pairwise import comparison_result
from imbstats.tables.result import Result
from imbstats.tables.sensitivity import sensitivity_result
from imbstats.tables.standing import matrix_result, ranking_result, shown_pairs_result
from imbstats.tables.summary import Shown, summary_result
from imbstats.verbs.one_dataset import compare_on_folds
from imbstats.verbs.options import (
    Adjust,
    Against,
    Alpha,
    Alternative,
    Control,
    Folds,
    Highlight,
    Methods,
    NoSpread,
    PMethod,
    RankKind,
    Seed,
    Test,
    TestFraction,
    Uncorrected,
    Zeros,
)
from imbstats.verbs.tabulate import tabulate
from imbstats.version import __version__

MOST_PRINTED_SCORES = 10_000
MOST_MATRIX_METHODS = 25


COMMAND_EXAMPLE = "results.csv --control SMOTE -o report.tex"


@public
def compare(
    scores: Any,
    *,
    methods: Methods = None,
    against: Against = None,
    control: Control = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    kind: RankKind = None,
    test: Test = None,
    alpha: Alpha = 0.05,
    adjust: Adjust = "holm",
    alternative: Alternative = "two-sided",
    zeros: Zeros = "demsar",
    p_method: PMethod = "auto",
    uncorrected: Uncorrected = False,
    sensitivity: Annotated[
        bool, Help("show how firm each significant difference is", serves="several data sets")
    ] = False,
    seed: Seed = 0,
    rope: Annotated[
        float | None,
        Help(
            "the largest difference that does not matter, in the metric's units",
            "SIZE",
            serves="the Bayesian tests, which take folds or several data sets",
        ),
    ] = None,
    folds: Folds = None,
    test_fraction: TestFraction = None,
    highlight: Highlight = None,
    no_spread: NoSpread = False,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Report:
    """Rank the methods, test them, and say what follows.

    Examples
    --------
    >>> import imbstats
    >>> report = imbstats.compare(imbstats.example(), control="Base")
    >>> [table.name for table in report.tables]
    ['summary', 'ranks', 'omnibus', 'pairwise']
    """
    request = Request.of(locals())
    if alternative != "two-sided" and not (as_names(methods) or as_names(against) or control):
        raise InputError(
            "A one-sided test needs its sides named beforehand, or the data would pick them. "
            "Give --control, or --methods and --against."
        )
    if p_method == "keel" and not (as_names(methods) and as_names(against)):
        raise InputError(KEEL_NEEDS_SIDES)
    procedure = Procedure.of(request.keywords)
    look = Shown(request.digits, spread=not no_spread)
    writer = _Writer(
        request, procedure, kind, uncorrected, sensitivity, seed, rope, highlight, look
    )
    parts = [writer.part(*each) for each in request.paired_panels(methods, against, control)]
    return _report(request, parts, _given({**request.scores.options, **request.keywords}))


def _given(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that differ from their defaults, in a fixed order and fit for JSON."""
    defaults = {name: keyword.default for name, keyword in declared(compare).items()}

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {str(key): plain(each) for key, each in value.items()}
        return value if isinstance(value, str | int | float | None) else as_names(value)

    settings = {name: plain(keywords[name]) for name in sorted(keywords)}
    return {
        name: value
        for name, value in settings.items()
        if value is not False and value is not None and value != defaults.get(name)
    }


class _Part(NamedTuple):
    """The report on one `by` group."""

    comparison: Comparison
    items: Sequence[Item]
    methods: str


@dataclass(frozen=True)
class _Writer:
    request: Request
    procedure: Procedure
    kind: str | None
    uncorrected: bool
    sensitivity: bool
    seed: int
    rope: float | None
    highlight: Names
    look: Shown

    def part(self, panel: Panel, pairs: Pairs) -> _Part:
        if self.sensitivity:
            check_size(panel, pairs)
        if len(panel.datasets) == 1:
            return self._on_folds(panel, pairs)
        if self.rope is not None:
            raise InputError("Over many data sets, --rope belongs to the verb 'bayes'. Use that.")
        return self._over_datasets(panel, pairs)

    def _table(self, name: str, result: Result) -> Table:
        return tabulate(self.request, name, [result])

    def _over_datasets(self, panel: Panel, pairs: Pairs) -> _Part:
        digits = self.request.digits
        rankings = [rank_panel(panel, self.kind)]
        if rankings[0].kind != "friedman":
            rankings.append(rank_panel(panel, "friedman"))
        pairs = focus_first(
            pairs, best_first(panel, rankings[0].mean_ranks), self.procedure.alternative
        )
        standing = Standing(compare_pairs(panel, pairs, self.procedure), rankings)
        tests = [rank_test(each, uncorrected=self.uncorrected, seed=self.seed) for each in rankings]
        if self.procedure.test == "t":
            tests.append(anova_test(panel))

        shown = shown_pairs_result(standing, digits)
        items: list[Item] = []
        if panel.values.size <= MOST_PRINTED_SCORES:
            summary = summarise(panel, rankings[-1])
            items.append(self._table("summary", summary_result(summary, self.look)))
        items += [
            self._table("ranks", ranking_result(standing, digits)),
            self._table("omnibus", omnibus_result(panel, tests, self.procedure.alpha, digits)),
            self._table("pairwise", shown),
        ]
        if pairs.kind == "all" and 2 < len(panel.methods) <= MOST_MATRIX_METHODS:
            items.append(self._table("matrix", matrix_result(standing)))
        sentences = findings.findings(standing, tests, shown.columns)
        if self.sensitivity:
            found = check_sensitivity(standing.comparison, rankings[0])
            changes = leader_changes(panel, rankings[0])
            sentences += findings.firmness_sentences(found, changes)
            if len(found.claims):
                items.append(self._table("sensitivity", sensitivity_result(found)))
        items += [*self._figures(standing), Paragraph("Findings", " ".join(sentences), "findings")]
        return _Part(standing.comparison, items, methods_over_datasets(standing, tests))

    def _figures(self, standing: Standing) -> list[Figure]:
        panel, ranking = standing.panel, standing.rankings[0]
        highlight = figures.highlighted(self.request, panel, self.highlight)
        group = f" ({group_title(panel.group)})" if panel.group else ""
        subject = wording.of_metric(panel) + group
        ending = "".join(re.sub(r"[^A-Za-z0-9-]", "", f"-{v}") for v in panel.group.values())
        bars = figures.rank_bars(panel, ranking, highlight)
        drawn = [
            Figure(f"ranks{ending}", f"Mean {wording.RANK_NAMES[ranking.kind]}s{subject}.", bars)
        ]
        if figures.can_draw_cd(standing.comparison):
            diagram = figures.cd_diagram(standing.comparison, ranking, highlight)
            drawn.append(Figure(f"cd{ending}", f"Critical-difference diagram{subject}.", diagram))
        return drawn

    def _on_folds(self, panel: Panel, pairs: Pairs) -> _Part:
        comparison, items = compare_on_folds(self.request, panel, pairs, self.procedure, self.rope)
        return _Part(comparison, items, methods_on_folds(comparison))


def _data_paragraph(panel: Panel) -> Paragraph:
    size = f"{counted(len(panel.methods), 'method')} on {counted(len(panel.datasets), 'data set')}"
    metric = f", scored by {panel.metric}" if panel.metric else ""
    return Paragraph("Data", " ".join([f"{size}{metric}.", *panel.notes]))


def _report(request: Request, parts: Sequence[_Part], options: Mapping[str, Any]) -> Report:
    scores = request.scores
    methods = [Paragraph("Methods", part.methods, "background") for part in parts]
    is_shared = len(parts) > 1 and len(set(methods)) == 1
    items: list[Item] = [methods[0]] if is_shared else []
    for part, own in zip(parts, methods, strict=True):
        panel = part.comparison.panel
        if panel.group:
            items.append(Heading(wording.capitalised(group_title(panel.group))))
        items += [_data_paragraph(panel), *([] if is_shared else [own]), *part.items]
    if cited := references([part.methods for part in parts]):
        items.append(Paragraph("References", cited, "background"))
    items.append(Paragraph("Made by", record(scores, options), "record"))
    family = tabulate(request, "pairwise", [comparison_result(p.comparison, None) for p in parts])
    provenance = {
        "version": __version__,
        "options": options,
        "input": scores.name,
        "sha256": scores.sha256,
    }
    return Report(
        "Comparison of methods", items, family.columns, provenance, scores.paths, family.decisions
    )
