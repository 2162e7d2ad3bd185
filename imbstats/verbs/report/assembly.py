"""The order of a report: findings, what supports them, data and methods, and an appendix."""

from collections.abc import Mapping, Sequence
from typing import Any

from imbstats.layout import Heading, Paragraph, group_title
from imbstats.prose import (
    GENERAL_CAUTIONS,
    by_the_test,
    data_sentences,
    record,
    references,
    said_once,
    wording,
)
from imbstats.render import Item, Report, Table
from imbstats.selection import Request
from imbstats.tables import Precision, comparison_result, metrics_result
from imbstats.verbs.outcome import Outcome
from imbstats.verbs.report.section import Section, section_of
from imbstats.verbs.tabulate import tabulate
from imbstats.version import __version__

TITLE = "Comparison of methods"
UNPRINTED = frozenset({"omnibus", "matrix"})
"""The findings and the diagram say what these tables hold."""
MOST_DATASETS, MOST_METHODS, MOST_PAIRS = 45, 14, 45
"""Of a table in the running text."""


def assemble(request: Request, outcomes: Sequence[Outcome], options: Mapping[str, Any]) -> Report:
    scores = request.scores
    sections = [section_of(request, outcome) for outcome in outcomes]
    chapters: dict[str, list[Section]] = {}
    for section in sections:
        group = section.outcome.panel.group
        title = group_title({name: level for name, level in group.items() if name != "metric"})
        chapters.setdefault(title, []).append(section)

    items: list[Item] = []
    appendix: list[Table] = []
    said: set[str] = set()
    unprinted, several = UNPRINTED, len(sections) > 1
    for title, chapter in chapters.items():
        items += [Heading(wording.capitalised(title))] if title else []
        items += [_findings(section, len(chapter) > 1, said) for section in chapter]
        standings = [section.outcome.standing for section in chapter if section.outcome.standing]
        if has_overview := len(chapter) == len(standings) > 1:
            unprinted |= {"ranks"}
            overview = metrics_result(standings, Precision.of(request))
            items.append(tabulate(request, "metrics", [overview]))
        for section in chapter:
            for exhibit in section.exhibits:
                if isinstance(exhibit, Table) and _is_long(exhibit, section, several, has_overview):
                    appendix.append(exhibit)
                else:
                    items.append(exhibit)
    items += [Heading("Data and methods")] if any(chapters) else []
    items += _background(sections)
    items.append(Paragraph("Made by", record(scores, options), "record"))
    appendix.sort(key=lambda table: (table.name == "summary", table.name))
    items += [Heading("Appendix: results in full", "appendix"), *appendix] if appendix else []

    results = [comparison_result(section.outcome.comparison, None) for section in sections]
    family = tabulate(request, "pairwise", results)
    provenance = {
        "version": __version__,
        "options": options,
        "input": scores.name,
        "sha256": scores.sha256,
    }
    return Report(
        TITLE,
        items,
        family.columns,
        provenance,
        scores.paths,
        family.decisions,
        family.found,
        unprinted,
    )


def _findings(section: Section, several: bool, said: set[str]) -> Paragraph:
    """The test is named once, and over several metrics a general caution is given once."""
    repeated = said & GENERAL_CAUTIONS if several else set()
    text = " ".join(sentence for sentence in section.findings if sentence not in repeated)
    test = by_the_test(section.outcome.comparison)
    if test in said:
        text = text.replace(f"{test},", "In pairwise tests,")
    said.update([test, *section.findings])
    metric = wording.metric_name(section.outcome.panel)
    return Paragraph(f"Findings on {metric}" if several else "Findings", text, "findings")


def _is_long(exhibit: Table, section: Section, several: bool, has_overview: bool) -> bool:
    """Whether it would keep the reader from the findings."""
    if exhibit.name in UNPRINTED or exhibit.name == "ranks":
        return False
    if exhibit.name == "summary":
        datasets, methods = section.outcome.panel.values.shape
        return several or datasets > MOST_DATASETS or methods > MOST_METHODS
    return has_overview or len(exhibit.columns["method"]) > MOST_PAIRS


def _background(sections: Sequence[Section]) -> list[Paragraph]:
    data, methods = {}, {}
    for section in sections:
        panel = section.outcome.panel
        name = group_title(panel.group).removeprefix("metric ")
        data[name], methods[name] = data_sentences(panel), section.methods
        if section.outcome.standing and not section.outcome.summary:
            data[name].append(
                f"The table of all {panel.values.size:,} scores is too long to print."
            )
    paragraphs = [
        Paragraph("Data", said_once(data)),
        Paragraph("Methods", said_once(methods), "background"),
    ]
    cited = references(paragraphs[-1].text)
    return [*paragraphs, Paragraph("References", cited, "references")] if cited else paragraphs
