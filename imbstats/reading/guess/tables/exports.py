"""The tables that scikit-learn, Weka and Optuna write, which say by their columns what they are."""

import re
from dataclasses import replace
from typing import Any

from imbstats.reading.axes import Field, Records
from imbstats.reading.labels import first_rows, groups_of
from imbstats.reading.scores import Hint

_SPLIT_SCORE = re.compile(r"split\d+_(train|test)_.+")


def preset(records: Records) -> tuple[dict[str, Any], Hint | None]:
    """The keywords that read a tool's table, and what the tool says about the direction."""
    titles = [field.title for field in records.fields]
    settings = [f"{title}=method" for title in titles if re.match(r"params?_", title)]
    if any(map(_SPLIT_SCORE.fullmatch, titles)) and (settings or "params" in titles):
        derived = [title for title in titles if re.match(r"(mean|std|rank)_|iter$", title)]
        settings += ["n_resources=method"] if "n_resources" in titles else []
        parts = [f"columns=split{{fold}}_{{split:{s}}}_{{metric}}" for s in ("test", "train")]
        derived += ["params"] if settings and "params" in titles else []
        keywords: dict[str, Any] = {"role": settings or ["params=method"], "pattern": parts}
        keywords["ignore_column"] = derived
        return keywords, Hint("cv_results_", True, is_sure=True, is_final=True)
    if {"number", "datetime_start", "state"} <= set(titles):
        keywords = {"role": settings, "ignore_column": ["number", "duration"]}
        return keywords | {"average_repeats": True}, Hint("Optuna", None)
    return {"role": ["Key_Run=repeat"]} if "Key_Run" in titles else {}, None


def in_usual_terms(records: Records) -> Records:
    """Name each of Weka's schemes by its class, with the options that tell it from namesakes."""
    fields = {field.title: field for field in records.fields}
    if not {"Key_Scheme", "Key_Scheme_options"} <= fields.keys():
        return records
    schemes, settings = fields["Key_Scheme"].labels, fields["Key_Scheme_options"].labels
    groups = groups_of([schemes.codes, settings.codes], len(records.lines))
    methods = [
        (schemes.at(row), re.split(r" (?=-[A-Za-z])", settings.at(row)))
        for row in first_rows(groups).tolist()
    ]
    names = []
    for scheme, options in methods:
        namesakes = [other for name, other in methods if name == scheme]
        telling = [option for option in options if not all(option in other for other in namesakes)]
        names.append(re.sub(r"weka\.(\w+\.)+", "", " ".join([scheme, *telling]).strip()))
    labels = schemes._replace(codes=groups).renamed(names)
    scheme_field = Field.of("scheme", labels, "column", fields["Key_Scheme"].position)
    others = [field for field in records.fields if not field.title.startswith("Key_Scheme")]
    return replace(records, fields=[scheme_field, *others])
