"""Rebuild Tables 1 to 22, the figures and the page's tables from both studies' results.

python reports/multiclass/build.py
"""

from page_tables import page
from paper_tables import HERE, PAIR_TABLES, STANDARD, analyses, columns, facts, grid, results

import imbstats


def descriptions():
    """Tables 1 and 2, each with its caption."""
    sets = facts().convert_dtypes()
    headings = {"id": "id", "dataset": "Data set", "examples": "Examples"}
    summary = headings | {"attributes": "Attributes", "classes": "Classes", "imbalance_ratio": "IR"}
    counts = [*headings, *sets.filter(regex=r"^C\d+$")]
    yield 1, sets[list(summary)].rename(columns=summary), "The data sets."
    yield 2, sets[counts].rename(columns=headings), "Rows per class, largest first."


def table_files():
    files = {}
    for number, frame, caption in descriptions():
        files[f"table{number:02}.md"] = f"Table {number}. {caption}\n\n{grid(frame)}\n"
        files[f"table{number:02}.tex"] = (
            f"\\begin{{table}}\n\\centering\\footnotesize\n\\setlength{{\\tabcolsep}}{{3pt}}\n"
            f"\\caption{{{caption}}}\n\\label{{tab:{number}}}\n"
            f"{grid(frame, 'latex_booktabs')}\n\\end{{table}}\n"
        )
    for number, table, caption in analyses("definitions"):
        files[f"table{number:02}.md"] = table.to_markdown(caption=f"Table {number}. {caption}")
        files[f"table{number:02}.tex"] = table.to_latex(caption=caption, label=f"tab:{number}")
    for number, table, caption in analyses("KEEL"):
        caption = f"Table {number}, with KEEL's behaviour. {caption}"
        files[f"keel/table{number:02}.md"] = table.to_markdown(caption=caption)
    return {f"tables/{name}": text for name, text in files.items()}


def save_figures(folder):
    for metric, classifier in PAIR_TABLES.values():
        for kind in "ranks", "cd":
            imbstats.save_plot(
                results("definitions"),
                folder / f"{kind}-{classifier.replace('.', '').lower()}-{metric}.svg",
                kind,
                metric=metric,
                where={"classifier": classifier},
                methods=list(columns("OVO")),
                rename={m: name for m, name in STANDARD.items() if m != "OVO/none"}
                | {"OVO/none": "OVO"},
            )


def text_files():
    return {**table_files(), "README.md": page()}


if __name__ == "__main__":
    for folder in "tables/keel", "figures":
        (HERE / folder).mkdir(parents=True, exist_ok=True)
    for name, text in text_files().items():
        (HERE / name).write_text(text, encoding="utf-8", newline="\n")
    save_figures(HERE / "figures")
