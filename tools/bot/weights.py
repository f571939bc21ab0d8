"""The numbers behind the expert's judgment, tuned by playing. They count only against each other."""

from typing import NamedTuple


class Weights(NamedTuple):
    cure: float = 25
    progress: float = 0.59
    """A factor on how near the best hand is to a cure."""
    late_progress: float = 1.5
    per_player: float = 0.19
    card: float = 0.99
    spare_card: float = 0.5
    scarce_card: float = 0.47
    cube: float = 0.32
    second_cube: float = 2.1
    third_cube: float = 0.87
    outbreak: float = 10
    turns_ahead: float = 3
    later_infection: float = 0.13
    crowding: float = 1.1
    region: float = 0.19
    quarantine: float = 1.4
    low_supply: float = 0.089
    eradication: float = 1.1
    purple_cube: float = 0.35
    purple_cure: float = 0.18
    """The share of a cure's worth that each purple cube on the map adds to the purple cure."""
    station: float = 0.12
    meeting: float = 0.55
    far_meeting: float = 0.4
    next_turn: float = 0.57
    """The share of a gain that counts if it has to wait for the next turn."""
    way_to_cure: float = 0.79
    unspent_action: float = 1.8
    cdc_draw: float = 2
    lab_action: float = 13
    characterized: float = 0.66
    tested: float = 7.8
    second_line: float = 0.46
    later_line: float = 0.071
    cards_short: float = 0.66
    sequencing: float = 1.7
    near_lab: float = 1.4
    mixed_samples: float = 1.3
    sample_trip: float = 0.52
    big_sequence: float = 1.5


ORDINARY = Weights()
IN_THE_LAB = Weights(
    cure=35,
    progress=0.35,
    late_progress=0.49,
    per_player=0.072,
    card=1.2,
    spare_card=0.79,
    scarce_card=0.73,
    cube=0.41,
    third_cube=1.4,
    low_supply=0.066,
    eradication=1.7,
    purple_cube=0.5,
    purple_cure=0.12,
    station=0.23,
    next_turn=0.75,
    way_to_cure=0.62,
    unspent_action=2.8,
)
