"""`compare`: the whole analysis, as the results section of a paper."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

from imbstats.analysis import figures, findings, methods_text, wording
from imbstats.analysis.adjustments import parse_adjustments
from imbstats.analysis.compare_folds import compare_on_folds
from imbstats.analysis.comparison import KEEL_NEEDS_SIDES, Comparison, Procedure, compare_pairs
from imbstats.analysis.comparison_table import comparison_result
from imbstats.analysis.omnibus import omnibus_result
from imbstats.analysis.rank_tests import anova_test, rank_test
from imbstats.analysis.ranking import best_first, rank_panel
from imbstats.analysis.request import Options, Request, Result
from imbstats.analysis.sensitivity import (
    check_sensitivity,
    check_size,
    leader_changes,
    sensitivity_result,
)
from imbstats.analysis.standing import Standing, focus_first
from imbstats.analysis.standing_tables import matrix_result, ranking_result, shown_pairs_result
from imbstats.analysis.summary import Look, summary_result
from imbstats.errors import InputError
from imbstats.keywords import Names, as_names
from imbstats.layout.model import Figure, Heading, Paragraph
from imbstats.layout.numbers import counted
from imbstats.render.report import Item, Report
from imbstats.render.table import Table, group_title
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel
from imbstats.version import __version__

MOST_PRINTED_SCORES = 10_000
MOST_MATRIX_METHODS = 25


def compare(
    scores: Any,
    *,
    methods: Names = None,
    against: Names = None,
    control: str | None = None,
    kind: str | None = None,
    test: str | None = None,
    alpha: float = 0.05,
    adjust: Names = "holm",
    alternative: str = "two-sided",
    zeros: str = "demsar",
    p_method: str = "auto",
    relative: bool = False,
    uncorrected: bool = False,
    sensitivity: bool = False,
    seed: int = 0,
    rope: float | None = None,
    folds: int | None = None,
    test_fraction: float | None = None,
    highlight: Names = None,
    no_spread: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Rank the methods, test them, and say what follows.

    Parameters
    ----------
    kind : {"aligned", "friedman", "quade"}, optional
        The ranking that orders the methods; Friedman ranks stand beside it.
    uncorrected, seed
        As in `omnibus`.
    sensitivity : bool
        Add a table of how firm each significant difference is.
    rope : float, optional
        For one data set: the largest difference that does not matter. By default 0.
    highlight : str or list of str, optional
        Methods that stand out in the figures.
    no_spread : bool
        Leave the standard deviations out of the results table.
    scores, methods, against, control, test, alpha, adjust, alternative, zeros, p_method
        As in `pairwise`.
    relative, folds, test_fraction, **options
        As in `pairwise`.

    Examples
    --------
    >>> import imbstats
    >>> report = imbstats.compare(imbstats.example(), control="Base")
    >>> [table.name for table in report.tables]
    ['summary', 'ranks', 'omnibus', 'pairwise']
    """
    arguments = dict(locals())
    if alternative != "two-sided" and not (as_names(methods) or as_names(against) or control):
        raise InputError(
            "A one-sided test needs its sides named beforehand, or the data would pick them. "
            "Give --control, or --methods and --against."
        )
    if p_method == "keel" and not (as_names(methods) and as_names(against)):
        raise InputError(KEEL_NEEDS_SIDES)
    procedure = Procedure(
        test=test,
        alpha=alpha,
        adjust=parse_adjustments(adjust),
        alternative=alternative,
        zeros=zeros,
        p_method=p_method,
        relative=relative,
        folds=folds,
        test_fraction=test_fraction,
    )
    request = Request.of(scores, options, relative)
    look = Look(request.digits, spread=not no_spread)
    writer = _Writer(
        request, procedure, kind, uncorrected, sensitivity, seed, rope, highlight, look
    )
    parts = [writer.part(*each) for each in request.paired_panels(methods, against, control)]
    return _report(request, parts, _given({**request.scores.options, **arguments}))


def _given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that differ from their defaults, in a fixed order and fit for JSON."""
    defaults = {"missing": "refuse", **(compare.__kwdefaults__ or {})}
    keywords = {**arguments, **arguments["options"]}
    del keywords["scores"], keywords["options"]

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
    look: Look

    def part(self, panel: Panel, pairs: Pairs) -> _Part:
        if self.sensitivity:
            check_size(panel, pairs)
        if len(panel.datasets) == 1:
            return self._on_folds(panel, pairs)
        if self.rope is not None:
            raise InputError("Over many data sets, --rope belongs to the verb 'bayes'. Use that.")
        return self._over_datasets(panel, pairs)

    def _table(self, name: str, result: Result) -> Table:
        return self.request.table(name, [result])

    def _over_datasets(self, panel: Panel, pairs: Pairs) -> _Part:
        relative, digits = self.procedure.relative, self.request.digits
        rankings = [rank_panel(panel, self.kind, relative)]
        if rankings[0].kind != "friedman":
            rankings.append(rank_panel(panel, "friedman"))
        pairs = focus_first(
            pairs, best_first(panel, rankings[0].mean_ranks), self.procedure.alternative
        )
        standing = Standing(compare_pairs(panel, pairs, self.procedure), rankings)
        tests = [rank_test(each, uncorrected=self.uncorrected, seed=self.seed) for each in rankings]
        if self.procedure.test == "t":
            tests.append(anova_test(panel, relative))

        shown = shown_pairs_result(standing, digits)
        items: list[Item] = []
        if panel.values.size <= MOST_PRINTED_SCORES:
            items.append(self._table("summary", summary_result(panel, rankings[-1], self.look)))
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
            changes = leader_changes(panel, rankings[0], relative)
            sentences += findings.firmness_sentences(found, changes)
            if len(found.claims):
                items.append(self._table("sensitivity", sensitivity_result(found)))
        items += [*self._figures(standing), Paragraph("Findings", " ".join(sentences), "findings")]
        return _Part(
            standing.comparison, items, methods_text.methods_over_datasets(standing, tests)
        )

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
        return _Part(comparison, items, methods_text.methods_on_folds(comparison))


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
    if cited := methods_text.references([part.methods for part in parts]):
        items.append(Paragraph("References", cited, "background"))
    record = methods_text.record(scores, options)
    items.append(Paragraph("Made by", record, "record"))
    family = request.table("pairwise", [comparison_result(p.comparison, None) for p in parts])
    provenance = {
        "version": __version__,
        "options": options,
        "input": scores.name,
        "sha256": scores.sha256,
    }
    return Report(
        "Comparison of methods", items, family.columns, provenance, scores.paths, family.decisions
    )
