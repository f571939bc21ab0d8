"""The rules that bear on what is on the screen, in our own words."""

from companion.rules import State
from companion.rules.model.happenings import Kind
from companion.rules.model.seats import BT, CDC
from companion.rules.model.state import UNITS
from companion.rules.model.terrorist import CHALLENGE
from companion.rules.model.viewer import TERRORIST
from companion.rules.play.event import Event
from companion.table.page import Topic
from companion.table.table import Table
from companion.text import N_, role_text, say, title, tr, unit_text

_TOPICS = {
    "setup": (
        N_("Setting up"),
        N_(
            "Nine infection cards seed the map: three cities get 3 cubes, three get 2 and three get 1. Then hands are "
            "dealt, and the rest of the player deck is cut into piles with one epidemic shuffled into each."
        ),
    ),
    "action": (
        N_("Your actions"),
        N_(
            "A turn is up to 4 actions, then 2 player cards, then the infections. Tap a city to go there and a card to "
            "use it; Actions lists everything else, and a dim one says what it lacks. Events cost no action."
        ),
    ),
    "result": (
        N_("A turn by its result"),
        N_(
            "Tap a city once for each cube that left it. The pawn stands on the city that you tap last. Tap or show "
            "the cards that were spent. The app finds the actions, and nothing is entered until Done or a drawn card."
        ),
    ),
    "played-on": (
        N_("We played on"),
        N_(
            "For each missed turn, say what it changed or tap We forgot, and name its cards. Change nothing on the "
            "board. When the app has reached the table, tap We are here, and say what the forgotten turns changed."
        ),
    ),
    "moving": (
        N_("Moving"),
        N_(
            "Each of these is one action: follow a link; discard a city's card to fly to it; discard the card of the "
            "city that you are in to fly anywhere; or hop from one research station to another."
        ),
    ),
    "working": (
        N_("Treat, share, cure"),
        N_(
            "Treating takes 1 cube off your city, or all of a cured color. Two players in a city may pass that city's "
            "card. Building a station costs your city's card. A cure costs 5 cards of its color, at a station."
        ),
    ),
    "draw": (
        N_("Drawing"),
        N_(
            "Take the player cards together, and show or tap each one. An epidemic is resolved at once and is not "
            "replaced. If the deck has too few cards for the draw, the game ends."
        ),
    ),
    "discard": (
        N_("The hand limit"),
        N_("Whoever holds too many cards discards at once, on anyone's turn. Playing an event counts as well."),
    ),
    "epidemic": (
        N_("An epidemic"),
        N_(
            "Three steps: the rate marker advances; the city on the bottom infection card is filled to 3 cubes, and "
            "breaks out if it had any; and the infection discards are shuffled and go on top of their deck."
        ),
    ),
    "infect": (
        N_("Infecting"),
        N_(
            "Turn over as many infection cards as the rate shows, one at a time. Each city gets 1 cube of its own "
            "color, unless that disease is eradicated. Events may be played between two cards."
        ),
    ),
    "outbreak": (
        N_("Outbreaks"),
        N_(
            "A city never gets a fourth cube of a color. It breaks out instead: the marker advances and each linked "
            "city gets a cube, which can set off the next. One card makes no city break out twice."
        ),
    ),
    "ending": (
        N_("Winning and losing"),
        N_(
            "You win the moment that the last cure is found. You lose at the eighth outbreak, when a cube is needed "
            "and its supply is empty, or when the player deck runs out. A challenge may change this."
        ),
    ),
    "bench": (
        N_("The lab"),
        N_(
            "Treated cubes can go to a sample dish. At a station, one action moves a dish along an arrow, until a "
            "research line is full. A line also needs a card to characterize it and one to test it before the cure."
        ),
    ),
    "spots": (
        N_("Spots"),
        N_(
            "Each spot takes one cube of its color, once the line is characterized. A gray spot, marked ?, takes the "
            "color that the line cures. The spots of an eradicated color, marked with a star, take any cube."
        ),
    ),
    "lab cards": (
        N_("Which cards fit"),
        N_(
            "Characterize with a city card in the color of one of the line's vials. Once a cube lies on the line, test "
            "with a second card of that color. The cure takes 3 more. Purple needs a city with a purple cube."
        ),
    ),
    "dishes": (
        N_("Dishes and doubling"),
        N_(
            "Of the cubes that arrive, the Centrifuge keeps one color, and the Separator one of each color. Growth "
            "doubles them from the supply: if that has too few, you lose. Cubes that are left over go back to it."
        ),
    ),
    "terrorist": (
        N_("The secret turn"),
        N_(
            "After each player's turn the Bio-Terrorist has 2 actions and a free drive, and is seen only in a city "
            "with a pawn, on a flight or at a sabotage. A player in the same city may spend an action on a capture."
        ),
    ),
    "cdc": (
        N_("The CDC's action"),
        N_(
            "After each of your turns the CDC does one thing, such as moving your pawn, drawing a card, trading a card "
            "with you, changing your role or finding a cure. No infections follow its turn."
        ),
    ),
    "cards": (
        N_("Cards only"),
        N_(
            "Play as usual, and show or tap each infection card and each epidemic. Other player cards need no entry. "
            "If the name at the top is wrong, tap it. More has the cures and the end of the game."
        ),
    ),
    "layers": (
        N_("Reading the decks"),
        N_(
            "Each epidemic puts a layer of known cards on the infection deck, and only the top layer can come next. "
            "Each bar of the player deck is a pile with one epidemic, and a tick marks one that has come."
        ),
    ),
    "check": (
        N_("Checking the table"),
        N_(
            "If a supply has the number shown, that color is very likely right. If not, compare the cities and tap the "
            "one that differs. Every correction is logged, and Undo takes it back."
        ),
    ),
    "correct": (
        N_("Corrections"),
        N_(
            "A correction tells the app what is on the table. It costs no action and triggers no power, eradication or "
            "win. If you know which step was entered wrongly, fixing it under History is quicker."
        ),
    ),
    "fix": (
        N_("Fixing a step"),
        N_(
            "The game stands just before the wrong step. Enter what really happened, and tap Finish the fix. The "
            "later steps are then replayed, and the app stops at any that is no longer legal."
        ),
    ),
    "screen": (
        N_("Reading the map"),
        N_(
            "A glow marks 3 cubes, a ring a city that can be tapped now, and a badge what the last step changed. "
            "Hold a city to read all about it."
        ),
    ),
    "bar": (
        N_("The top bar"),
        N_(
            "Beside each pawn are the cards toward its nearest cure. Then come the outbreaks above the infection rate, "
            "the player cards left above the chance of an epidemic, and a vial for each disease with its spare cubes."
        ),
    ),
}
_LAB = ("bench", "spots", "lab cards", "dishes")
_BY_STEP = {
    "action": ("action", "moving", "working"),
    "draw": ("draw", "epidemic"),
    "discard": ("discard",),
    "bottom": ("epidemic", "outbreak"),
    "intensify": ("epidemic",),
    "infect": ("infect", "outbreak"),
    "place": _LAB,
}


def _topics_of_step(state: State) -> tuple[str, ...]:
    if state.step.in_setup:
        return ("setup",)
    if state.turn in (BT, CDC) and not state.result:
        return ("terrorist" if state.turn == BT else "cdc",)
    if not state.board and state.awaiting == "draw":
        return "layers", "action", "epidemic"
    return _BY_STEP.get(state.awaiting, ())


def topics(table: Table) -> list[Topic]:
    """The help topics, the most relevant first: what has been begun, the step, then the powers in play."""
    state, mode = table.state, table.mode
    found = []
    if (verb := getattr(mode, "verb", None)) and (text := verb.text if isinstance(verb, Event) else verb.hint):
        found.append(Topic(verb.name, say(verb.caption), tr(text)))

    def add(*keys: str) -> None:
        for key in keys:
            if key and all(topic.key != key for topic in found):
                found.append(Topic(key, *map(tr, _TOPICS[key])))

    if table.sight.viewer == TERRORIST:
        found.append(Topic("own role", tr("Your role"), role_text(UNITS[CHALLENGE], bool(state.lab))))
    add(mode.topic)
    if mode.topic in _LAB:
        add(*_LAB)
    if table.sight.fix:
        add("fix")
    if any(happening.kind == Kind.OUTBREAK for happening in table.recent.happenings()):
        add("outbreak")
    if state.result:
        add("ending")
    add(*_topics_of_step(state))
    role = [state.roles[state.turn]] if state.turn in state.roles else []
    units = dict.fromkeys(power.id for power in (*role, *state.effects, *state.challenges))
    add("ending", *(("screen", "bar") if state.board else ("layers",)))
    found += (Topic(unit, title(unit), unit_text(UNITS[unit], bool(state.lab))) for unit in units)
    return found
