"""A view of a card that is ready to be learned once somebody names it. This needs no OpenCV."""

from enum import StrEnum, auto

from msgspec import Struct

from device_sentences import Sentence as _
from vision.codes import are_copies, copies_of
from vision.learned.store import Store, View


class Flaw(StrEnum):
    """Why a view cannot be learned."""

    NO_CARD = auto()
    SEVERAL = auto()
    CUT_OFF = auto()
    SMALL = auto()
    DARK = auto()
    GLARE = auto()
    BLANK = auto()
    BLURRED = auto()
    COVERED = auto()
    PILE = auto()
    OTHER_CARD = auto()
    UNLIKE = auto()
    """The card is learned already, and this view does not look like it."""


def reason(flaw: Flaw) -> str:
    return {
        Flaw.NO_CARD: _("No whole card shows. Lay it on a plain surface."),
        Flaw.SEVERAL: _("Several cards show. Show one at a time."),
        Flaw.CUT_OFF: _("The card is partly out of the picture."),
        Flaw.SMALL: _("The card is too far from the camera."),
        Flaw.DARK: _("Too dark. Add some light."),
        Flaw.GLARE: _("A lamp is mirrored in the card."),
        Flaw.BLANK: _("The card shows no print."),
        Flaw.BLURRED: _("The card is blurred."),
        Flaw.COVERED: _("Something covers a part of the card."),
        Flaw.PILE: _("The card's edges are unclear. Lay it on the bare table."),
        Flaw.OTHER_CARD: _("It looks like another card that is already learned."),
        Flaw.UNLIKE: _("Another picture is already learned as that card."),
    }[flaw]


class Refused(Exception):
    """`other` is the learned card that the view shows instead."""

    def __init__(self, flaw: Flaw, other: str = "") -> None:
        super().__init__(reason(flaw))
        self.flaw, self.other = flaw, other


class Lesson(Struct, frozen=True):
    picture: bytes = b""
    flaw: Flaw | None = None
    matches: str = ""
    """The learned card that the picture certainly shows."""
    candidates: tuple[str, ...] = ()
    """The learned cards that it may show."""
    resembles: str = ""
    """A learned card with the same design, such as another city of the same color."""

    def teach(self, store: Store, card: str, origin: str = "", *, replace: bool = False) -> View:
        """Learn the picture as `card`. With `replace`, it takes the place of what was learned as that card."""
        if self.flaw:
            raise Refused(self.flaw)
        learned = store.cards
        if self.matches in learned and not are_copies(self.matches, card):
            raise Refused(Flaw.OTHER_CARD, self.matches)
        same = [each for each in (self.matches, *self.candidates) if each in learned and are_copies(each, card)]
        if same:
            card = same[0]
        elif card in learned and not replace:
            # Epidemics from different boxes may be printed differently.
            free = [copy for copy in copies_of(card) if copy not in learned]
            if not free:
                raise Refused(Flaw.UNLIKE)
            card = free[0]
        replaced = store.views_of(card) if replace else []
        view = store.add(card, self.picture, origin)
        store.remove(replaced)
        return view
