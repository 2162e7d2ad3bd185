"""The field's own word for a data set: a problem, a task, an instance."""

import re
from collections.abc import Sequence
from dataclasses import replace

from imbstats.errors import InputError
from imbstats.layout import Block, Figure, Layout, Paragraph

DATASET = re.compile(r"\b([Aa] )?([Dd])ata set(s?)\b")


def with_noun(block: Block, forms: Sequence[str]) -> Block:
    """`forms` are the singular and, if it is not made with an s, the plural."""
    if forms[2:] or not all(re.fullmatch(r"[^\W\d_]+([ -][^\W\d_]+)*", each) for each in forms):
        raise InputError("--noun takes a word such as problem, and its plural if that needs more.")
    singular, plural = [*forms, f"{forms[0]}s"][:2]

    def noun(match: re.Match[str]) -> str:
        article, initial, ending = match.groups()
        word = plural if ending else singular
        article = f"{article[0]}{'n' if word[0] in 'aeiou' else ''} " if article else ""
        return article + (word[0].upper() + word[1:] if initial == "D" else word)

    def reworded(text: str) -> str:
        return DATASET.sub(noun, text)

    if isinstance(block, Layout):
        block = replace(
            block,
            columns=[column._replace(title=reworded(column.title)) for column in block.columns],
            notes=list(map(reworded, block.notes)),
            legend=list(map(reworded, block.legend)),
        )
    if isinstance(block, Layout | Figure):
        return replace(block, caption=reworded(block.caption), mention=reworded(block.mention))
    if isinstance(block, Paragraph) and block.role not in ("references", "record"):
        return replace(block, text=reworded(block.text))
    return block
