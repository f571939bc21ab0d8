"""Acting on scanned cards. The current mode gets them first; otherwise a card from a hand is used."""

from functools import partial

from companion.rules import Refusal
from companion.rules.model.resolved_cards import EPIDEMICS, MUTATIONS
from companion.rules.model.state import ROLES
from companion.rules.play.engine import cards_missing, legal_uses, showing
from companion.rules.play.verb import VERBS, not_now
from companion.table.cards import implied
from companion.table.lab.modes import InTheLab
from companion.table.play import playing
from companion.table.play.drawing import DrawingCards
from companion.table.prompt import word_choice
from companion.table.table import Menu, ScannedCard, Table
from companion.table.teams.turns import are_partners_draws
from companion.text import N_, Declined, next_step, title, tr, unit_text

_THAT_IS = {
    "player": N_("That is the {card} player card."),
    "infection": N_("That is the {card} infection card."),
    "sequence": N_("That is the {card} Sequence card."),
}


def scan(table: Table, cards: list[ScannedCard], ordered: bool) -> None:
    state = table.state
    if len(cards) == 1:
        _scan_one(table, cards[0])
    elif not state.board and (in_order := implied.in_drawing_order(table, cards)):
        _scan_each(table, in_order)
    elif _is_cure(table, cards):
        _cure(table, {shown.card for shown in cards}.intersection(state.city_cards(state.turn)))
    elif (not ordered and _order_matters(table, cards)) or are_partners_draws(state, cards):
        _ask_order(table, [], cards)
    else:
        _scan_each(table, cards)


def _scan_each(table: Table, cards: list[ScannedCard]) -> None:
    state = table.state
    # Among several cards, those already noted or in a hand are skipped, unless a discard is due.
    known = {*table.drafted} | {each.card for each in cards if each.deck == "player" and state.holder(each.card)}
    for shown in cards:
        still_discarding = state.awaiting == "discard" and table.state.awaiting == "discard"
        if table.opened or shown.copy or shown.card not in known or still_discarding:
            table.attempt(partial(_scan_one, table, shown))


def _ask_order(table: Table, placed: list[ScannedCard], rest: list[ScannedCard]) -> None:
    """The whole order is asked for first, so that all the cards' changes to the board are shown together."""
    if len({shown.card for shown in rest}) <= 1:
        table.close()
        _scan_each(table, placed + rest)
        return
    choices = []
    for number, shown in enumerate(rest):
        go_on = partial(_ask_order, table, [*placed, shown], rest[:number] + rest[number + 1 :])
        choices.append(word_choice(table.state, "card", shown.card, go_on)._replace(key=f"order:{number}"))
    table.open(Menu(table, tr("Which of these came next?") if placed else tr("Which of these came first?"), choices))


def _scan_one(table: Table, shown: ScannedCard) -> None:
    opened = table.opened
    if opened and opened.scan(shown):
        return
    if opened and not (isinstance(opened, Menu | InTheLab) or opened.closes_for_cards):
        raise Declined(tr("That card does not answer the question: {question}", question=opened.prompt().headline))
    table.close()
    try:
        if not table.mode.scan(shown):
            _use(table, shown)
    except Refusal:
        if opened:
            table.open(opened)
        raise


def _use(table: Table, shown: ScannedCard) -> None:
    state = table.state
    if table.draft and (table.drafted or showing(table.draft).reorders):
        raise Declined(tr("Finish naming these cards first, or undo them."))
    if shown.deck == "role" and (role := ROLES.get(shown.card.removesuffix("-lab"))):
        table.open(Menu(table, title(role.id), [], unit_text(role, bool(table.state.lab)), as_grid=True))
    elif state.result:
        raise not_now(state)
    elif shown.deck == "player" and state.holder(shown.card) and not state.step.in_setup:
        playing.use_card(table, shown.card, at_once=True)
    elif shown.deck in ("player", "infection") or (shown.deck == "sequence" and state.lines):
        # An infection card that strays into view may be one of the Bio-Terrorist's.
        unnamed = state.terrorist and shown.deck == "infection"
        what = tr("That is an infection card.") if unnamed else tr(_THAT_IS[shown.deck], card=title(shown.card))
        raise Declined(" ".join((what, tr("Next: {step}.", step=next_step(state)))))
    else:
        raise Declined(tr("That card has no part in this game."))


def _order_matters(table: Table, cards: list[ScannedCard]) -> bool:
    state, mode = table.state, table.mode
    if not cards or any(shown.deck in table.sight.dealt for shown in cards):
        return False
    if all(shown.deck == "infection" for shown in cards):
        return state.awaiting in ("infect", "bottom", "intensify") or (
            isinstance(mode, DrawingCards) and mode.verb.reorders
        )
    if isinstance(mode, DrawingCards) and mode.entry.verb == "deal":
        return len(cards) > cards_missing(state, mode.entry)
    return any(all(shown.card in kind for shown in cards) for kind in (EPIDEMICS, MUTATIONS))


def _is_cure(table: Table, cards: list[ScannedCard]) -> bool:
    """Several of the current player's city cards, shown together in the actions step, are meant as a cure."""
    state = table.state
    if state.awaiting != "action" or table.draft or (table.opened and not isinstance(table.opened, Menu)):
        return False
    hand = state.hands.get(state.turn, ())
    return bool(cards) and all(shown.deck == "player" and shown.card in hand for shown in cards)


def _cure(table: Table, cards: set[str]) -> None:
    exact = [entry for entry in legal_uses(table.state, VERBS["cure"]) if set(entry.args[1:]) == cards]
    if len(exact) == 1:
        table.enter(*exact)
    else:
        playing.start(table, VERBS["cure"])
