"""Three published results tables, to try the product on."""

from pathlib import Path
from typing import Literal

from imbstats.errors import check_choice

CREDIT = "Fernández, López, Galar, del Jesus and Herrera (2013), Knowledge-Based Systems 42"
COMMAND_EXAMPLE = "table03 -o table03.csv"
ExampleName = Literal["table03", "table09", "table14"]
EXAMPLES = {
    "table03": "Table 3 (average accuracy of C4.5 with OVO)",
    "table09": "Table 9 (mean F-measure of C4.5 with OVO)",
    "table14": "Table 14 (mean F-measure of kNN with OVA)",
}


def example(name: ExampleName = "table03") -> Path:
    """A results table to try the other verbs on.

    It is the path of Table 3, 9 or 14 of Fernández et al. (2013): 13 methods on 24 data sets.

    Examples
    --------
    >>> example("table09").name
    'table09.csv'
    """
    check_choice("example", name, list(EXAMPLES))
    return Path(__file__).with_name(f"{name}.csv")
