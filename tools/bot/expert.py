"""A player who plans each turn, and knows only what the table knows."""

from companion.rules import Entry, apply
from companion.rules.model.cities import CITIES
from companion.rules.play.verb import VERBS
from companion.rules.play.views import public
from tools.bot import Bot
from tools.bot.lab import read_lab
from tools.bot.search import Search
from tools.bot.values import COLOR_OF, Values, changed, to_station, without

ROLE_WORTH = {"scientist": 6, "medic": 5, "researcher": 5, "quarantine-specialist": 4, "operations-expert": 4}
ROLE_WORTH |= {"generalist": 4, "epidemiologist": 4, "field-operative": 3, "field-director": 3, "pilot": 3}
AT_ONCE = ("borrowed-time", "mobile-hospital", "improved-sanitation", "sequencing-breakthrough")
AFTER_AN_EPIDEMIC = ("forecast", "one-quiet-night", "commercial-travel-ban", "infection-zone-ban")


class Expert(Bot):
    """Plays for all the players, rival teams included. The Bio-Terrorist plays as `Bot` plays him.

    `extra_actions` are a help beyond the rules: each player's turn begins with a `set actions` entry that adds them.
    """

    def __init__(self, seed, whims=0.0, extra_actions=0):
        super().__init__(seed, whims)
        self.extra_actions, self.helped_turn = extra_actions, None
        self.planned, self.expected = [], None

    def decide(self, state, entries):
        turn = (state.turns, state.turn)
        if self.extra_actions and state.awaiting == "action" and state.turn in state.roles and turn != self.helped_turn:
            self.helped_turn = turn
            return Entry("set actions", (str(state.actions_left + self.extra_actions),))
        if len(entries) == 1:
            return entries[0]
        if state.turn == "bt" or all(VERBS[entry.verb].secret for entry in entries):
            return super().decide(state, entries)
        if state.awaiting == "station":
            return min(entries, key=lambda entry: sum(to_station((*state.stations, entry.args[1])).values()))
        if not state.turns or state.step.by_lot:
            return self.random.choice(entries)
        values = Values(public(state))
        choices = Choices(values)
        extras = [entry for entry in entries if entry.verb.startswith(("event ", "bonus", "cure", "capture", "store"))]
        if state.awaiting in ("discard", "place"):
            return max(entries, key=choices.worth)
        if extras and choices.worth(best := max(extras, key=choices.worth)) > 0:
            self.planned = []
            return best
        if state.awaiting == "action":
            return self.act(values, entries)
        return next((entry for entry in entries if entry.verb == state.awaiting), entries[0])

    def act(self, values, entries):
        state = values.state
        on_course = self.expected == (state.turns, state.turn, state.previous)
        if not (on_course and self.planned and self.planned[0] in entries):
            plan = Search(values).best(entries)
            self.planned = list(plan.entries)
            if state.turn == "cdc":
                choices = Choices(values)
                others = [entry for entry in entries if entry.verb in ("cdc draw", "exchange", "reassign")]
                best = max(others, key=choices.worth, default=None)
                if best and choices.worth(best) > plan.worth - values.of(values.start):
                    self.planned = [best]
        if not self.planned:
            ends = [entry for entry in entries if entry.verb == "end"]
            return self.random.choice(ends or entries)
        self.expected = (state.turns, state.turn, self.planned[0])
        return self.planned.pop(0)


class Choices:
    """The worth of the entries that the search leaves out. One that is worth more than nothing is played at once."""

    def __init__(self, values):
        self.values, self.state, self.start = values, values.state, values.start

    def worth(self, entry):
        state, values, start = self.state, self.values, self.start
        match entry.verb:
            case "cure":
                after = Search(values).curing(start, entry.args[0], entry.args[1:])
                return values.of(after) - values.of(start)
            case "discard":
                if entry.args[0] not in CITIES:
                    return -2
                return self.hand_gain({entry.seat: (entry.args, ())})
            case "exchange":
                given, taken = (entry.option("give"),), (entry.option("take"),)
                return self.hand_gain({"cdc": (given, taken), "p1": (taken, given)})
            case "cdc draw":
                return values.weights.cdc_draw if state.player_deck.size > 8 and len(state.hands["cdc"]) < 7 else -1
            case "reassign":
                return 2 * self.role_gain("p1", entry.args[0])
            case "place":
                return self.placing(entry)
            case "capture":
                return 1
            case "store":
                return 1 if state.actions_left == 1 else -1
            case "bonus":
                return 1
            case "bonus-move":
                return self.event_gain("airlift", entry.args[1:])
            case "bonus-remove":
                return self.event_gain("remote-treatment", entry.args[1:])
            case verb if verb.startswith("event "):
                gain = self.event_gain(verb.removeprefix("event "), entry.args)
                # Playing an event is better than discarding anything.
                return 10 + gain if state.awaiting == "discard" and entry.seat == state.step.seat else gain
        return -99

    def hand_gain(self, changes):
        """The changes are the cards that each seat loses and gains."""
        values, hands = self.values, self.start.hands
        for seat, (lost, gained) in changes.items():
            at = values.seats.index(seat)
            hands = changed(hands, at, (*without(hands[at], lost), *gained))
        return values.cards(hands, self.start.uncured) - values.cards(self.start.hands, self.start.uncured)

    def role_gain(self, seat, role):
        return ROLE_WORTH.get(role, 2) - ROLE_WORTH.get(self.state.roles[seat].id, 2)

    def placing(self, entry):
        lab = read_lab(apply(self.state, entry))
        return self.values.lab(lab, self.start.uncured) + 0.01 * len(lab.lines)

    def cubes_gain(self, cubes):
        gain = 0
        for at, (city, color) in enumerate(cubes):
            gain += self.values.cube(city, color, self.state.cubes_at(city, color) - cubes[:at].count((city, color)))
        return gain

    def event_gain(self, event, args):
        """The gain from playing an event now, less the worth of keeping it for a better moment."""
        state, values, start = self.state, self.values, self.start
        turn_begins = state.awaiting == "action" and state.actions_left >= max(2, state.allowance)
        match event:
            case "airlift" if turn_begins and args[0] == values.pawn:
                return values.outlook(start._replace(city=args[1])) - values.outlook(start) - 3
            case "government-grant" if turn_begins or state.awaiting == "discard":
                return values.station(start.stations, args[0]) - 1 if len(state.stations) < 6 else -9
            case "remote-treatment" if state.awaiting in ("infect", "discard"):
                return self.cubes_gain([tuple(cube.split(":")) for cube in args]) - 8
            case "rapid-vaccine-deployment":
                return self.cubes_gain([(city, state.previous.args[0]) for city in args])
            case "resilient-population" if state.awaiting in ("intensify", "discard"):
                return state.cubes_at(args[0], COLOR_OF[args[0]]) - 1.5
            case "re-examined-research" if turn_begins or state.awaiting == "discard":
                return self.hand_gain({args[0]: ((), args[1:])}) - 6
            case "new-assignment":
                return self.role_gain(*args) - 0.5
            case _ if event in AT_ONCE and turn_begins:
                return 1
            case _ if event in AFTER_AN_EPIDEMIC:
                return 1 if state.awaiting == "infect" and not state.infection_discard else -5
        return -9
