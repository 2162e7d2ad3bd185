"""How an input is read, as text and as JSON."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, cast
lazy from html import escape

from imbstats.layout import Block, Layout
from imbstats.questions import Question, flags_of, written
from imbstats.render.document import Document
from imbstats.render.formats import FORMATS, Format, text
from imbstats.render.output import Output
from imbstats.tidy import Tidy


@dataclass(frozen=True, eq=False, repr=False)
class Inspection(Output):
    """What `inspect` returns. While questions are open, it shows their likeliest answers.

    Attributes
    ----------
    methods, datasets, metrics : list of str
    keywords : dict
        The keywords that give this reading with nothing guessed.
    questions : list of Question
        Each has a `kind`, a `text` and `choices`, which have `keywords` and a `text`.
    data : pandas.DataFrame
        Each axis's role, and the reason.
    """

    formats: ClassVar[Mapping[str, Format]] = {
        "text": FORMATS["text"]._replace(module="inspection", takes=("width",)),
        "json": FORMATS["json"],
    }
    methods: list[str]
    datasets: list[str]
    metrics: list[str]
    keywords: dict[str, Any]
    questions: list[Question]
    columns: Tidy
    layouts: Sequence[Layout]
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    found: Sequence[str] = ()

    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        return list(self.layouts)

    def content(self) -> dict[str, Any]:
        return {
            "methods": self.methods,
            "datasets": self.datasets,
            "metrics": self.metrics,
            "flags": flags_of(self.keywords),
            "questions": [
                {
                    "kind": question.kind,
                    "text": question.text,
                    "choices": [{"text": c.text, "flags": c.flags} for c in question.choices],
                }
                for question in self.questions
            ],
        }

    def on_screen(self, **style: Any) -> str:
        return self.render("text", **style)

    def __repr__(self) -> str:
        return render(Document(self, {}), in_python=True).rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


def render(document: Document, in_python: bool = False) -> str:
    inspection = cast(Inspection, document.result)
    parts = [text.render(document).rstrip("\n"), "\n".join(inspection.decisions)]
    if inspection.questions:
        parts += ["Open questions:", written(inspection.questions, in_python)]
    else:
        stated = inspection.keywords if in_python else shlex.join(flags_of(inspection.keywords))
        parts.append(f"No question is open. With nothing guessed, this reading is:\n  {stated}")
    return "\n\n".join(filter(None, parts)) + "\n"
