"""Names and conditions such as 'type=binary,multiclass', as users type them in options."""

from collections.abc import Mapping, Sequence

from imbstats.errors import InputError, listed, unknown_name
from imbstats.reading.cells import text_of
from imbstats.reading.options import Names, as_names

Conditions = Names | Mapping[str, object]


def find_name(what: str, name: str, known: Sequence[str]) -> str:
    """The known name that was meant, in any letter case and, for a number, any notation.

    >>> find_name("level", "svm", ["SVM"]), find_name("level", "0.10", ["0.1"])
    ('SVM', '0.1')
    """
    if name in known:
        return name
    alike = [other for other in known if _plain(other) == _plain(name)]
    if len(alike) != 1:
        raise unknown_name(what, name, known)
    return alike[0]


def parse_conditions(
    conditions: Conditions, flag: str, levels: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """The levels that are asked for in each column. A bare level finds its column.

    >>> parse_conditions(["size=1,2", "SVM"], "--where", {"size": "123", "model": ["SVM"]})
    {'size': ['1', '2'], 'model': ['SVM']}
    """
    if isinstance(conditions, Mapping):
        asked = [(str(column), as_names(wanted)) for column, wanted in conditions.items()]
    else:
        asked = [_parse(text, flag, levels) for text in as_names(conditions)]
    found: dict[str, list[str]] = {}
    for name, wanted in asked:
        column = find_name(f"column for {flag} called", name, list(levels))
        known = levels[column]
        parts = [part for text in wanted for part in ([text] if text in known else text.split(","))]
        found.setdefault(column, []).extend(find_name(column, p.strip(), known) for p in parts)
    return found


def _parse(text: str, flag: str, levels: Mapping[str, Sequence[str]]) -> tuple[str, list[str]]:
    owners = [column for column, known in levels.items() if {text, text.split(",")[0]} & {*known}]
    if len(owners) == 1:
        return owners[0], [text]
    column, equals, wanted = text.partition("=")
    if not equals:
        raise InputError(
            f"{flag} takes COLUMN=LEVEL, not '{text}'. The columns are {listed(owners or levels)}."
        )
    return column.strip(), [wanted.strip()]


def _plain(name: str) -> str:
    try:
        return text_of(float(name))
    except ValueError:
        return text_of(name).casefold()
