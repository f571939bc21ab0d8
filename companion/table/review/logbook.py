"""The logbook: how the finished games went, by player, difficulty, challenge and role."""

from collections.abc import Sequence
from functools import partial

from companion.record.saved_game import Summary
from companion.referee import tally
from companion.referee.saving import TERRORIST
from companion.referee.tally import PlayerLog, Tally
from companion.rules.model.state import CHALLENGES
from companion.rules.play.game import DIFFICULTIES
from companion.scene.letters import letters
from companion.scene.parts import Bar, Bars, Medal, Medals, Panel, Panels, Part, Row, Text, Tiles
from companion.scene.pieces import Badge, Button, Look, Tone
from companion.scene.scenes import Sheet
from companion.table.page import Page, Session
from companion.table.review.badges import role_badge
from companion.text import N_, title, tr, trn

_ICONS = {
    "": "shield-check",
    "virulent-strain": "biohazard",
    "mutation": "dna",
    "worldwide-panic": "earth",
    "bio-terrorist": "incognito",
    "lab": "microscope",
    "solo": "account",
    "team": "handshake",
}
_WON, _LOST = Badge("check-circle", Tone.GOOD), Badge("close", Tone.MUTED)
_LATEST_GAMES = 8


def _bar(name: str, count: Tally, badge: Badge | None = None) -> Bar:
    return Bar(name, count.wins / count.games, tr("{wins} of {games}", wins=count.wins, games=count.games), badge)


def _role_bars(counts: Sequence[Tally]) -> Bars:
    return Bars(tuple(_bar(title(each.group), each, role_badge(each.group)) for each in counts))


def _won(wins: int, games: int) -> str:
    return tr("Won: {wins} of {games}", wins=wins, games=games)


def _medals(games: Sequence[tuple[Summary, bool]]) -> Medals:
    """Each game comes with whether it was won."""
    medals = []
    for challenge in dict.fromkeys((*_ICONS, *CHALLENGES)):
        played = [(game, won) for game, won in games if challenge in (game.challenges or [""])]
        beaten = [game.epidemics for game, won in played if won]
        standing = tr("Not beaten yet")
        if beaten:
            standing = tr("Beaten: {difficulty}", difficulty=tr(DIFFICULTIES[max(beaten)]))
        name = title(challenge) if challenge else tr("No challenge")
        figure = _won(len(beaten), len(played)) if played else ""
        medals.append(Medal(_ICONS.get(challenge, "flag"), name, bool(beaten), standing, figure))
    return Medals(tuple(medals))


class LogbookPage(Page):
    help = N_(
        "The logbook counts every finished game, at any level of detail. A player is known by the name that was "
        "entered for the game. In a team game only the winning team wins, once its prestige has been counted. To "
        "leave out a practice game, open Saved games and tap Manage."
    )
    tab = "Players"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.games = tally.finished(session.library.journal)

    def content(self) -> Sheet:
        if not self.games:
            return self.sheet(tr("Logbook"), Text(tr("No game has been finished yet.")))
        tabs = self.tabs({tab: tab for tab in (N_("Players"), N_("Challenge"), N_("Difficulty"), N_("Role"))})
        wins = sum(game.result == "win" for game in self.games)
        return self.sheet(f"{tr('Logbook')} · {_won(wins, len(self.games))}", Row(tabs), self._tab())

    def _tab(self) -> Part:
        match self.tab:
            case "Challenge":
                return _medals([(game, game.result == "win") for game in self.games])
            case "Difficulty":
                counts = {
                    each.group: each for each in tally.tally(self.games, lambda game: [DIFFICULTIES[game.epidemics]])
                }
                return Bars(tuple(_bar(tr(name), counts[name]) for name in DIFFICULTIES.values() if name in counts))
            case "Role":
                return _role_bars(tally.tally_roles(self.games))
        if players := tally.player_logs(self.games):
            return Tiles(tuple(self._player(*each) for each in enumerate(players)))
        return Tiles((), tr("Players who have a name in a finished game get a page here."))

    def _player(self, number: int, log: PlayerLog) -> Button:
        wins, streak = [each.won for each in log.games], log.streak
        in_a_row = trn("{n} win in a row", "{n} wins in a row", streak) if streak > 1 else ""
        pawn = role_badge(log.roles[0].group, letters(log.name)[0].upper())
        return self.opener(
            f"player:{number}",
            log.name,
            partial(PlayerPage, self.session, log),
            look=Look.ENTRY,
            detail=f"{_won(sum(wins), len(wins))}\n{in_a_row}",
            badges=(pawn, *(_WON if won else _LOST for won in wins[-_LATEST_GAMES:])),
        )


class PlayerPage(Page):
    tab = "Challenge"

    def __init__(self, session: Session, log: PlayerLog) -> None:
        super().__init__(session)
        self.log = log

    def content(self) -> Sheet:
        log = self.log
        figures = {
            trn("game", "games", len(log.games)): len(log.games),
            tr("won"): sum(each.won for each in log.games),
            tr("won in a row"): log.streak,
            tr("best streak"): log.best_streak,
        }
        panels = [Panel(str(figure), lines=(Text(name),)) for name, figure in figures.items()]
        for each in log.roles:
            if each.group == TERRORIST:
                panels.append(
                    Panel(f"{each.wins}/{each.games}", lines=(Text(tr("as Bio-Terrorist"), tone=Tone.SECRET),))
                )
        # A win as the Bio-Terrorist beats the players, and not a challenge.
        as_a_player = [(each.game, each.won) for each in log.games if TERRORIST not in each.roles]
        body = _medals(as_a_player) if self.tab == "Challenge" else _role_bars(log.roles)
        return self.sheet(
            log.name, Panels(tuple(panels)), body, tabs=self.tabs({"Challenge": "Challenge", "Role": "Role"})
        )
