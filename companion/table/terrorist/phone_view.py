"""The Bio-Terrorist's table as data for his phone's page."""

from collections.abc import Iterator
from typing import Any

from companion.assets import COAST_BOTTOM, COAST_TOP, PLACES
from companion.rules import TABLE, State, view
from companion.rules.model.cards import UNKNOWN
from companion.rules.model.cities import CITIES
from companion.rules.model.seats import BT
from companion.rules.model.state import MAX_OUTBREAKS
from companion.table.lab.modes import outlook
from companion.table.prompt import Choice, Prompt, by_color
from companion.table.terrorist import secret_log
from companion.table.terrorist.private import PrivateTable
from companion.text import count, say, status_name, title, titles, tr, trc, who

_RECENT = 12


def page_texts() -> dict[str, str]:
    """The phone page's fixed texts. They are sent again with each view, since the language can change."""
    return {
        # Translators: the code of your language, such as de.
        "language": trc("language code", "en"),
        "title": tr("Pandemic companion"),
        "connecting": tr("Connecting…"),
        "reconnecting": tr("Reconnecting to the table…"),
        "lost": tr("Your last tap did not reach the table in time, and was not played."),
        "unpaired": tr(
            "This phone is not paired with the open game. On the table screen, go back to your game, "
            "or open the Bio-Terrorist's screen and tap Phone."
        ),
        "address": tr("Use the address in the pairing code."),
        "nowhere": tr("Not on the map yet"),
        "cover": trc("hide the screen", "Cover"),
        "uncover": tr("Tap to uncover"),
        "map": tr("Map"),
        "targets": tr("Go to"),
        "cards": tr("Cards"),
        "undo": tr("Undo"),
        "redo": tr("Redo"),
        "log": tr("Your log"),
        "board": tr("The board"),
        "news": tr("What the table was told"),
    }


def _choices(choices: list[Choice]) -> list[dict[str, Any]]:
    return [
        {
            "key": choice.key,
            "enabled": bool(choice.act),
            "label": choice.label,
            "detail": choice.detail,
            "color": CITIES[choice.value].color if choice.value in CITIES else choice.value,
            "primary": choice.primary,
            "chosen": choice.chosen,
            "dimmed": choice.dimmed,
        }
        for choice in choices
        if choice.kind != "gap"
    ]


def _step(table: PrivateTable, prompt: Prompt) -> str:
    """A text that changes whenever a tap on the same card or city comes to mean something else."""
    state = table.state
    question = prompt.headline if table.opened or table.draft else ""
    return f"{state.turns} {state.turn} {state.awaiting} {state.bt.captured} {question}"


def _board_summary(state: State) -> Iterator[str]:
    if state.board:
        yield from _pieces(state)
    for name in state.lines:
        yield tr("{name}: {text}", name=title(name), text=outlook(state, name)[0])


def _public_cards(table: PrivateTable) -> Iterator[str]:
    """The hands and discards, as far as they lie open on the table."""
    state = view(table.state, TABLE)
    piles = {tr("Infection discards"): state.infection_discard}
    if table.knows_hands:
        piles = {who(state, seat): hand for seat, hand in state.hands.items()} | piles
        piles[tr("Player discards")] = state.player_discard
    for name, cards in piles.items():
        shown = titles(by_color(cards)) if cards and UNKNOWN not in cards else count(len(cards), "card")
        yield tr("{name}: {text}", name=name, text=shown)


def _pieces(state: State) -> Iterator[str]:
    yield tr(
        "Outbreaks: {outbreaks} of {most}. Rate: {rate}. Player cards: {cards}.",
        outbreaks=state.outbreaks,
        most=MAX_OUTBREAKS,
        rate=state.infection_rate,
        cards=state.player_deck.size,
    )
    for color, status in state.diseases.items():
        cubes = state.supply[color]
        yield tr("{color}: {cubes} in supply, {status}.", color=title(color), cubes=cubes, status=status_name(status))
    for seat, role in state.roles.items():
        city = title(state.pawns[seat])
        yield tr("{player}, {role}, is in {city}.", player=who(state, seat), role=title(role.id), city=city)


def payload(table: PrivateTable) -> dict[str, Any]:
    prompt, state, moves = table.prompt(), table.state, table.sight.moves
    told = [say(happening, state) for move in moves[-_RECENT:] for happening in move.seen.happenings]
    return {
        "moves": len(moves),
        "step": _step(table, prompt),
        "asking": bool(table.opened) or (state.turn == BT and state.awaiting in ("discard", "close")),
        "resting": not (table.opened or table.draft),
        "over": bool(state.result),
        "name": who(state, "bt"),
        "headline": prompt.headline,
        "detail": prompt.detail or (prompt.grid.text if prompt.grid else ""),
        "notice": table.notice,
        "place": state.bt.city,
        "status": status_name(state.terrorist_status),
        "texts": page_texts(),
        "cards": _choices(prompt.cards),
        "buttons": _choices([*prompt.extras, *prompt.buttons]),
        "sheet": _choices(prompt.grid.choices if prompt.grid else []),
        "targets": by_color(prompt.targets),
        "undo": table.can_undo,
        "redo": table.can_redo,
        "coast": [COAST_TOP, COAST_BOTTOM],
        "cities": {
            city: {
                "name": title(city),
                "color": facts.color,
                "at": PLACES[city],
                "links": facts.links,
                "cubes": {color: state.cubes_at(city, color) for color in state.colors_at(city)},
                "station": city in state.stations,
                "pawns": [who(state, seat) for seat, here in state.pawns.items() if here == city],
            }
            for city, facts in CITIES.items()
        },
        "board": [*_board_summary(state), *_public_cards(table)],
        "news": told[-_RECENT:],
        "log": secret_log.lines(moves),
    }
