from companion.rules.challenges.virulent_strain.challenge import StrainCard
from companion.rules.model.entry import Entry
from companion.rules.model.happenings import Kind
from companion.rules.model.message import N_, ByDeck, Message, Phrase
from companion.rules.model.state import State


class ResistantToTreatment(StrainCard):
    id = "resistant-to-treatment"
    box = "lab"
    continuing = True
    text = N_("Until the strain is cured, Treating it takes 2 actions of one turn.")

    def lasts(self, state: State) -> Phrase:
        return Message("until the strain is cured")

    def after_infecting(self, state: State) -> None:
        if state.strain and state.is_cured(state.strain):
            state.note(
                Kind.BLOCKED, Message("Resistant to Treatment has no effect: the strain is cured."), state.strain
            )
        else:
            super().after_infecting(state)

    def alters(self, state: State, verb: str) -> bool:
        return verb == "treat"

    def action_cost(self, state: State, entry: Entry, cost: int) -> int:
        resists = entry.verb == "treat" and entry.args[0] == state.strain and not state.is_cured(entry.args[0])
        return 2 if resists else cost

    def on_cure(self, state: State, entry: Entry) -> None:
        if entry.args[0] == state.strain:
            state.effects = tuple(effect for effect in state.effects if effect != self)
            state.note(
                Kind.CHORE,
                ByDeck(
                    "player",
                    Message("Turn Resistant to Treatment face down: its effect has ended."),
                    Message("The effect of Resistant to Treatment has ended."),
                ),
            )
