"""The 24 data sets of Fernández, López, Galar, del Jesus and Herrera (2013)."""

from typing import NamedTuple


class Entry(NamedTuple):
    """What the paper's tables call a set, and its complete rows per class, largest first."""

    abbreviation: str
    counts: tuple[int, ...]


PAPER_DATASETS = {
    "autos": Entry("aut", (48, 46, 29, 20, 13, 3)),
    "balance": Entry("bal", (288, 288, 49)),
    "cleveland": Entry("cle", (160, 54, 35, 35, 13)),
    "contraceptive": Entry("con", (629, 511, 333)),
    "dermatology": Entry("der", (111, 71, 60, 48, 48, 20)),
    "ecoli": Entry("eco", (143, 77, 52, 35, 20, 5, 2, 2)),
    "flare": Entry("fla", (331, 239, 211, 147, 95, 43)),
    "glass": Entry("gla", (76, 70, 29, 17, 13, 9)),
    "hayes-roth": Entry("hay", (65, 64, 31)),
    "led7digit": Entry("led", (57, 57, 53, 52, 52, 51, 49, 47, 45, 37)),
    "lymphography": Entry("lym", (81, 61, 4, 2)),
    "new-thyroid": Entry("new", (150, 35, 30)),
    "nursery": Entry("nur", (4320, 4266, 4044, 328, 2)),
    "page-blocks": Entry("pag", (4913, 329, 115, 87, 28)),
    "post-operative": Entry("pos", (62, 24, 1)),
    "satimage": Entry("sat", (1533, 1508, 1358, 707, 703, 626)),
    "shuttle": Entry("shu", (45586, 8903, 3267, 171, 49, 13, 10)),
    "splice": Entry("spl", (1655, 768, 767)),
    "thyroid": Entry("thy", (6666, 368, 166)),
    "wine": Entry("win", (71, 59, 48)),
    "winequality-red": Entry("wqr", (681, 638, 199, 53, 18, 10)),
    "winequality-white": Entry("wqw", (2198, 1457, 880, 175, 163, 20, 5)),
    "yeast": Entry("yea", (463, 429, 244, 163, 51, 44, 35, 30, 20, 5)),
    "zoo": Entry("zoo", (41, 20, 13, 10, 8, 5, 4)),
}


def keel_name(name: str) -> str:
    """What the KEEL repository calls the set."""
    return {"autos": "automobile", "new-thyroid": "newthyroid"}.get(name, name)
