"""What a report says and shows of one `by` group."""

import re
from dataclasses import dataclass, field

from imbstats import plots, tables
from imbstats.analysis import Standing, focus_of, leader_changes, shown_rows
from imbstats.layout import Figure, with_group
from imbstats.prose import equivalence_sentence, findings, marks_method, methods, wording
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.verbs.outcome import Outcome
from imbstats.verbs.tabulate import tabulate

MOST_MATRIX_METHODS = 25
LONGEST_ENDING = 40
"""Of a figure's name, which becomes a file's. Names that end alike are numbered."""


@dataclass
class Section:
    """It grows as each result adds its sentences and its table."""

    request: Request
    outcome: Outcome
    findings: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    exhibits: list[Table | Figure] = field(default_factory=list)

    def add(self, name: str, result: tables.Result) -> None:
        self.exhibits.append(tabulate(self.request, name, [result]))


def section_of(request: Request, outcome: Outcome) -> Section:
    section, precision = Section(request, outcome), tables.Precision.of(request)
    if outcome.standing is None:
        _add_one_dataset(section, precision)
    else:
        _add_standing(section, outcome.standing, precision)
    if (posterior := outcome.posterior) is not None:
        section.add("bayes", tables.bayes_result(posterior, precision.digits))
        section.methods += methods.posterior_method(posterior)
        if request.keywords["rope"]:
            section.findings.append(equivalence_sentence(posterior))
    if (found := outcome.sensitivity) is not None:
        changes = leader_changes(outcome.panel, found.ranking)
        section.findings += findings.firmness_sentences(found, changes)
        if len(found.claims):
            section.add("sensitivity", tables.sensitivity_result(found))
    if (summary := outcome.summary) is not None:
        shown = tables.Shown(precision, train=False, spread=not request.keywords["no_spread"])
        section.add("summary", tables.summary_result(summary, shown))
        if summary.marks:
            section.methods.append(marks_method(outcome.panel, summary.marks, cited=True))
    return section


def _add_one_dataset(section: Section, precision: tables.Precision) -> None:
    comparison, order = section.outcome.comparison, section.outcome.order
    rows = shown_rows(comparison.pairs, order)
    section.add("means", tables.means_result(comparison.panel, order, precision))
    section.add("pairwise", tables.comparison_result(comparison, precision.digits, rows=rows))
    focus = focus_of(comparison.pairs, order)
    section.findings += findings.pair_sentences(comparison, focus, order)
    section.methods += methods.methods_on_folds(comparison)


def _add_standing(section: Section, standing: Standing, precision: tables.Precision) -> None:
    panel, tests, comparison = standing.panel, section.outcome.tests, standing.comparison
    shown = tables.shown_pairs_result(standing, precision)
    # Of two methods, the test of the pair says all that an omnibus test could.
    told = tests if len(panel.methods) > 2 else ()
    section.findings += findings.findings(
        standing, told, shown.columns, precision.applies_to(panel)
    )
    section.methods += methods.methods_over_datasets(standing, told, "estimate" in shown.columns)
    section.exhibits.append(_figure(section.request, standing))
    section.add("ranks", tables.ranking_result(standing, precision))
    alpha = comparison.procedure.alpha
    section.add("omnibus", tables.omnibus_result(panel, tests, alpha, precision.digits))
    section.add("pairwise", shown)
    if comparison.pairs.kind == "all" and 2 < len(panel.methods) <= MOST_MATRIX_METHODS:
        section.add("matrix", tables.matrix_result(standing))


def _figure(request: Request, standing: Standing) -> Figure:
    """The critical-difference diagram, or bars for a family that it cannot show."""
    panel, comparison = standing.panel, standing.comparison
    ranking = standing.rankings[0 if request.keywords["kind"] else -1]
    highlight = plots.highlighted(request, panel)
    is_diagram = plots.can_draw_cd(comparison)
    chart = (
        plots.CdDiagram(comparison, ranking, highlight)
        if is_diagram
        else plots.RankBars(panel, ranking, highlight)
    )
    ranks = f"mean {wording.RANK_NAMES[ranking.kind]}s{wording.of_metric(panel)}."
    caption = f"Critical-difference diagram of the {ranks}" if is_diagram else f"The {ranks}"
    ending = "".join(re.sub(r"[^A-Za-z0-9-]", "", f"-{level}") for level in panel.group.values())
    return Figure(
        f"{'cd' if is_diagram else 'ranks'}{ending[:LONGEST_ENDING]}",
        f"{with_group(caption, panel.group)} {chart.key}".strip(),
        chart,
        mention="shows the ranking",
        note=chart.note,
    )
