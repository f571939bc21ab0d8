"""The paper and sticker sheets that labels can be printed on. All lengths are millimetres."""

from dataclasses import dataclass

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


@dataclass(frozen=True)
class LabelSheet:
    """`label`, `margin` and `pitch` are (across, down). The pitch is the step from one label to the next."""

    paper: str
    label: tuple[float, float]
    columns: int
    rows: int
    margin: tuple[float, float]
    pitch: tuple[float, float]
    sticky: bool = True
    code: float = 30
    """The width of a code with its white border."""

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def corner(self, slot: int) -> tuple[float, float]:
        """Return a label's top left corner, measured from the page's. Slots count along the rows, from 0."""
        row, column = divmod(slot, self.columns)
        return self.margin[0] + column * self.pitch[0], self.margin[1] + row * self.pitch[1]


SLIPS = {
    "a4": LabelSheet("a4", (32, 36), 6, 7, margin=(9, 22.5), pitch=(32, 36), sticky=False),
    "letter": LabelSheet("letter", (32, 36), 6, 7, margin=(11.95, 15), pitch=(32, 36), sticky=False),
}
SMALL_SLIPS = {
    "a4": LabelSheet("a4", (26, 30), 7, 8, margin=(14, 28.5), pitch=(26, 30), sticky=False, code=24),
    "letter": LabelSheet("letter", (26, 30), 7, 8, margin=(16.95, 19.7), pitch=(26, 30), sticky=False, code=24),
}
STICKERS = {
    "avery-l7120": LabelSheet("a4", (35, 35), 5, 7, margin=(7.5, 11), pitch=(40, 40)),
    "hisago-op3030": LabelSheet("a4", (40, 40), 5, 7, margin=(5, 8.5), pitch=(40, 40)),
    "avery-22805": LabelSheet("letter", (38.1, 38.1), 4, 6, margin=(19.84, 12.7), pitch=(46.04, 43.18)),
    "avery-6570": LabelSheet("letter", (44.45, 31.75), 4, 8, margin=(11.9, 12.7), pitch=(49.21, 31.75)),
}
