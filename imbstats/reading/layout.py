"""Tell a wide table from a long one and from one with methods in rows."""

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.long import settle_long
from imbstats.reading.options import ReadOptions
from imbstats.reading.roles import KEYS, Roles, descriptors, named_roles, splits
from imbstats.reading.table import Column, Table, count_of
from imbstats.reading.wide import settle_wide

_LAYOUTS = {"method": "wide table", "metric": "long table", "dataset": "table with methods in rows"}
_ACROSS = {"wide": "method", "long": "metric", "factor": "method", "metric": "metric"}


def assign_roles(table: Table, options: ReadOptions, one_of_many: bool, notes: list[str]) -> Roles:
    """Give every column its final role: by flag, then by name, then by what it holds."""
    roles = named_roles(table, options)
    roles.across = _across(roles, options, one_of_many)
    if roles.across == "metric":
        settle_long(roles, one_of_many, notes)
    else:
        settle_wide(roles, notes)
    if not roles.of("score"):
        raise InputError(
            f"{table.origin} has no column of scores among "
            f"{listed(column.title for column in table.columns)}. Name one with --score-column."
        )
    roles.give("ignored", roles.of(None, "name", "index"))
    notes.insert(0, _description(roles))
    return roles


def _across(roles: Roles, options: ReadOptions, one_of_many: bool) -> str:
    """What the names of the score columns are."""
    *upper, named = map(words.role_of, roles.table.level_names)
    if named == "metric" and "factor" in upper:  # each method's metrics side by side
        named = "factor"
    if options.get("transpose") or (named == "dataset" and not roles.of("dataset")):
        return "dataset"
    if across := _ACROSS.get(options.get("layout") or named or ""):
        return across
    sizes = descriptors(roles)
    numbers = [column for column in roles.numbers() if column not in sizes]
    if len(numbers) == 1 or (numbers and all(words.is_metric(c.title) for c in numbers)):
        return "metric"
    if len({column.header[:-1] for column in numbers}) > 1:
        return "dataset" if roles.of("factor") and not roles.of("dataset") else "method"
    metrics = sum(words.is_metric(c.name) and not words.is_summary(c.name) for c in numbers)
    metrics -= {"f1", "f2", "f3"} <= {column.name.lower() for column in numbers}  # test functions
    if roles.of("factor"):
        if metrics or not roles.of("dataset"):
            return "metric" if metrics else "dataset"
        # A single model is no comparison, so the methods must be in the header.
        is_single = count_of(roles.groups("factor")) == 1 and not one_of_many
        return "method" if is_single else "metric"
    return "metric" if 2 * metrics > len(numbers) or (metrics and _lists_runs(roles)) else "method"


def _lists_runs(roles: Roles) -> bool:
    """Whether some text under an unknown name tells the rows of each data set apart."""
    known = roles.groups("dataset", "fold", "repeat", "split")
    texts = roles.texts() + roles.of("name")
    return bool(roles.of("dataset")) and any(splits(column, known) for column in texts)


def _description(roles: Roles) -> str:
    """The layout in a sentence or two."""
    nouns = {"dataset": "data sets", "factor": "methods"}
    parts = [
        f"{nouns.get(role, role + 's')} in {listed(map(_called, columns), 6)}"
        for role in (*KEYS, "attribute")
        if (columns := roles.of(role))
    ]
    scores = roles.of("score")
    if roles.across == "metric":
        parts.append(f"scores in {listed(map(_called, scores), 6)}")
    else:
        parts.append(f"{len(scores)} columns of scores")
    sentence = f"Read as a {_LAYOUTS[roles.across]}: {'; '.join(parts)}."
    unused = [column.title for column in roles.of("ignored") if column.position]
    return sentence + (f" Not used: {listed(unused)}." if unused else "")


def _called(column: Column) -> str:
    if column.name:
        return f"'{column.name}'"
    return column.title if column.position else "the index"
