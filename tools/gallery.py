"""Every kind of screen, at its most crowded.

    python -m tools.gallery WxH [DIR] [--look de,light,large_text] [--only NAME...]

prints each layout fault, and saves a picture of each screen in DIR. A window keeps one size, hence one process each.
"""

import argparse
import os
from collections import Counter
from itertools import combinations
from math import dist
from pathlib import Path
from weakref import WeakKeyDictionary

from companion.demo import BUNDLED, Unreachable
from companion.hub.hub import Hub
from companion.record.journal import Journal
from companion.record.settings import SettingsFile
from companion.rules.play.my_box import SPECIAL_AWARDS
from companion.scene.pieces import Button
from companion.scene.scenes import from_json, to_json, walk
from companion.screen.box import Box
from companion.screen.window import open_window
from companion.text import set_language
from companion.web import Where
from tools.tables import SETUP, finished_game, referee_for
from tools.touching import await_overlay, taps

STAMPS = WeakKeyDictionary()
"""The words that each surface has drawn."""
TOUCH = 44
AA = 4.5
BASE = "game roles=medic,dispatcher,contingency-planner boxes=base\nname p1 Ana\nname p2 Ben\nname p3 Cleo"
EVERYTHING = """game epidemics=7 with=virulent-strain,worldwide-panic \
roles=containment-specialist,virologist,field-operative,contingency-planner,archivist
name p1 Wilhelmina
name p2 [size=abc]
name p3 Chloé
name p4 Dmitri
name p5 Eve"""
DEALT = f"""{EVERYTHING}\n{SETUP}
deal p1 chicago milan
deal p2 lima airlift
deal p3 essen osaka
deal p4 riyadh sydney
deal p5 forecast special-orders"""
MIDGAME = f"""{BASE}
position
set cubes paris blue 3
set cubes essen blue 3
set cubes milan blue 3
set cubes istanbul blue 3
set cubes istanbul black 2
set cubes atlanta blue 2
set cubes lima yellow 1
set cubes tokyo red 2
set pawn p2 cairo
set hand p1 atlanta chicago london madrid montreal new-york airlift
set hand p2 tokyo forecast one-quiet-night
set player-discard government-grant lagos
set infection-discard lima tokyo atlanta
set infection-top paris milan essen cairo delhi osaka seoul"""
CROWDED = f"""{EVERYTHING}
position
set strain black
set effect government-interference
set effect complex-molecular-structure
set effect resistant-to-treatment
set effect slippery-slope
set effect rate-effect
set in-effect commercial-travel-ban p2
set in-effect sequencing-breakthrough
set stations istanbul osaka san-francisco atlanta santiago
set cubes istanbul black 3
set cubes istanbul blue 2
set cubes istanbul purple 1
set cubes osaka red 3
set cubes osaka purple 2
set cubes cairo black 2
set cubes baghdad black 1
set cubes p3 black 3
set disease yellow eradicated
set disease red cured
set pawn p1 istanbul
set pawn p2 istanbul
set pawn p3 istanbul
set pawn p4 istanbul
set pawn p5 istanbul
set hand p1 johannesburg st-petersburg san-francisco ho-chi-minh-city \
new-assignment remote-treatment re-examined-research
set hand p2 algiers cairo tehran lima lagos paris milan
set hand p3 mumbai delhi karachi riyadh rapid-vaccine-deployment
set hand p5 mexico-city washington khartoum kinshasa buenos-aires los-angeles sao-paulo infection-zone-ban
set stored p4 resilient-population"""
WON = f"""{BASE}\nposition\nset disease red eradicated\nset disease black cured\nset disease yellow cured
set hand p1 paris milan essen london madrid\np1 cure blue paris milan essen london madrid"""
DRAWN = f"{MIDGAME}\nset hand p1 airlift\np1 end\ndraw santiago riyadh"
BUNDLED_TURN = "\n".join(BUNDLED.read_text(encoding="utf-8").splitlines()[2:98])
WHOLE_GAME = "\n".join(BUNDLED.read_text(encoding="utf-8").splitlines()[2:])
TERRORIST = """game roles=medic,scientist,pilot,archivist with=bio-terrorist,virulent-strain
name p1 Ana
name p2 Ben
name bt Max"""
HIS_TURN = f"""{TERRORIST}
position
set pawn bt baghdad
set pawn p2 istanbul
set hand bt cairo baghdad lima
set stations atlanta cairo
set cubes cairo purple 3
set cubes tokyo red 2
set player-deck 3
p1 drive washington
p1 end
draw essen milan
infect osaka
infect paris
bt drive cairo"""
HE_WON = f"{HIS_TURN}\nbt infect\nbt drive khartoum\nbt end\np2 end"
CAPTURED = f"{TERRORIST}\nposition\nset pawn bt atlanta\np1 capture\nset turn bt"
HUNT = f"""{TERRORIST}
position\nset pawn bt lima\nset hand bt cairo\nset player-deck 7
p1 drive miami\np1 end\ndraw essen milan\ninfect osaka\ninfect paris
bt drive bogota\nbt infect\nbt drive sao-paulo\nbt end
p2 end\ndraw tokyo seoul\ninfect delhi\ninfect milan\nbt drive lagos\nbt infect\nbt drive khartoum\nbt end
p3 end\ndraw lima cairo\ninfect essen\ninfect tokyo\nbt direct cairo\nbt drive baghdad\nbt drive tehran\nbt end
p4 end"""
PIN = "private " + "pin:1 " * 8
LAB = """game roles=medic,researcher with=lab,mutation
name p1 Ana
position
set stations atlanta cairo
set sequence line-1 big-red
set sequence line-2 yellow-blue
set research line-1 red
set cubes line-1 red 3
set cubes line-1 blue 1
set cubes sample-1 red 2
set cubes sample-1 black 1
set cubes sample-2 yellow 3
set cubes centrifuge red 2
set cubes separator blue 1
set cubes separator black 1
set cubes atlanta blue 2
set hand p1 tokyo lima paris osaka milan essen cairo"""
NEXT_DOOR = """game roles=field-director,medic with=lab
position
set sequence line-1 big-red
set pawn p1 istanbul
set cubes st-petersburg blue 3
set cubes milan blue 1
set cubes baghdad black 2
set cubes baghdad red 1
set cubes cairo black 1
set hand p1 tokyo lima"""
LAB_READY = f"""{LAB}
set hand p1 tokyo osaka seoul manila taipei lima airlift
set research line-1
p1 characterize line-1 taipei
set cubes sample-1 black 0
set cubes separator black 0
set disease black eradicated
set cubes line-1 red 6
set cubes line-1 yellow 1
set cubes growth yellow 8
set cubes growth blue 2
p1 test line-1 tokyo
p1 characterize line-2 lima"""
LAB_FREE = """game roles=researcher,medic with=lab
position
set sequence line-1 yellow-blue
set hand p1 paris tokyo
set cubes sample-1 blue 2
set actions 0"""
TEAMS = """game roles=medic,scientist,containment-specialist,archivist,pilot,generalist with=team
position
set team-station t1 atlanta
set team-station t2 cairo
set team-station t3 osaka
set pawn p3 cairo
set pawn p5 osaka
set hand p1 bonus-2 tokyo osaka seoul beijing manila
set award first-eradication t2
set turn p3"""
TEAM_WON = f"{TEAMS}\nset turn p1\n" + "".join(f"set disease {color} cured\n" for color in ("blue", "yellow", "black"))
TEAM_WON += "p1 cure red tokyo osaka seoul beijing"
TEAM_SWEEP = TEAM_WON.replace("with=team", "with=team,virulent-strain,mutation").replace(
    "set turn p3",
    "\n".join(f"set award {award} t1" for award in (*SPECIAL_AWARDS[1:], "eradicate-blue"))
    + "\nset hand p2 bonus-1 bonus-3 bonus-4",
)
SCORED = "score pick:goal-1 pick:goal-2 pick:goal-3 " + "pick:2 " * 10
TEAM_DEALT = f"""game roles=medic,scientist,pilot,generalist with=team\n{SETUP}
deal p1 chicago milan\ndeal p2 lagos airlift\ndeal p3 london seoul\ndeal p4 riyadh moscow"""
SOLO = f"game roles=medic with=solo epidemics=7\n{SETUP}"
JOINED = f"{BASE}\nposition\nset epidemics 3\nset player-deck 18\nset infection-discard lima tokyo"
BY_RESULT = MIDGAME.replace("boxes=base", "boxes=base track=results")
MISSED = "menu played-on"
CARDS = f"{BASE.replace('boxes=base', 'track=cards epidemics=5')}\n{SETUP}"
FIRST_TURN = f"{CARDS}\nfirst p1"
LAYERED = f"""{FIRST_TURN}
draw ? epidemic\nbottom lagos\nintensify\ninfect paris\ninfect lima
draw ? ?\ninfect tokyo\ninfect cairo\ndraw ? ?\ninfect miami\ninfect delhi
draw ? ?\ninfect osaka\ninfect essen\ndraw ? ?\ninfect lagos\ninfect sydney
draw ? epidemic\nbottom seoul\nintensify\ninfect essen\ninfect lima"""
CARDS_WITH = "game roles=medic,scientist track=cards with={}\nname p1 Ana\n" + SETUP
CARDS_HUNT = f"{CARDS_WITH.format('bio-terrorist')}\ndeal bt moscow tehran\nfirst p1\nbt start moscow\ndraw ? ?"
CARDS_LAB = f"{CARDS_WITH.format('lab')}\nreveal big-red\nfirst p1\nsampled red sample-1\nsampled blue sample-1"
SEEN = "right right"
EXPANSIONS = "level:actions box:brink box:lab with:virulent-strain with:worldwide-panic epidemics:7"

PAST_GAMES = [
    ("roles=medic,scientist", "Ana Ben", "win"),
    ("roles=pilot,archivist with=virulent-strain epidemics=5", "Ana Cleo", "loss outbreaks"),
    ("roles=medic,researcher,dispatcher with=bio-terrorist", "Ben Cleo Dmitri Ana", "terrorist-win cards"),
    ("roles=containment-specialist,generalist with=virulent-strain epidemics=6", "Ana Ben", "win"),
    ("roles=medic with=solo", "Wilhelmina", "loss cubes"),
    (
        "roles=medic,virologist,archivist,contingency-planner,quarantine-specialist"
        " with=virulent-strain,worldwide-panic,lab epidemics=7",
        "Ana Ben Cleo Dmitri Wilhelmina",
        "win",
    ),
]

# name: (record, taps). Taps that start with "app" let the app deal, and with "past" they follow the PAST_GAMES.
SCREENS = {
    "new-game": ("", ""),
    "new-game-again": (EVERYTHING, "new"),
    "new-game-join": ("", "join"),
    "new-game-choices": ("", "level:actions"),
    "new-game-same-players": (EVERYTHING, "new level:cards"),
    "new-game-expansions": ("", f"{EXPANSIONS} with:mutation"),
    "players": ("", f"{EXPANSIONS} next players:5"),
    "keyboard": ("", "level:actions next name:p1 key:z key:o layout key:ë"),
    "roles-to-pick": ("", f"{EXPANSIONS} next role:p1"),
    "decks": ("", "level:actions decks infection:app"),
    "roles": (EVERYTHING, ""),
    "roles-of-three": (BASE, ""),
    "roles-for-the-lab": ("game roles=epidemiologist,researcher,local-liaison,virologist with=lab", ""),
    "roles-solo": ("game roles=medic with=solo", ""),
    "pieces": (EVERYTHING, "next"),
    "layout": (BASE, "next"),
    "layout-by-app": (TEAMS.splitlines()[0], "app next"),
    "layout-lab": ("game roles=medic,pilot with=lab,bio-terrorist,virulent-strain without=airlift", "next"),
    "setup-infections": (EVERYTHING, "next next @paris @johannesburg @ho-chi-minh-city @san-francisco"),
    "setup-by-app": (BASE, "app next next deal"),
    "deal": (f"{BASE}\n{SETUP}", "@milan"),
    "deal-by-app": (f"{BASE}\n{SETUP}", "app deal"),
    "piles": (DEALT, ""),
    "turn": (BUNDLED_TURN, ""),
    "full-hand": (MIDGAME, ""),
    "refusal": (f"{MIDGAME}\nset hand p1 chicago\nset actions 2", "@tokyo"),
    "last-action": (f"{MIDGAME}\nset actions 1", "@miami"),
    "drawn-or-driven": (f"{MIDGAME}\nset actions 1", "@miami @bogota"),
    "treats": (f"{MIDGAME}\nset turn p2\nset pawn p2 istanbul", ""),
    "ways": (MIDGAME, "@london"),
    "ways-with-a-flight": (f"{MIDGAME}\nset hand p1 cairo miami", "@algiers"),
    "actions": (MIDGAME, "actions"),
    "card": (MIDGAME, "pick:atlanta"),
    "end-unspent": (MIDGAME, "do:end"),
    "far-city": (MIDGAME, "@sydney"),
    "cure": (MIDGAME, "verb:cure"),
    "events": (MIDGAME, "events"),
    "airlift": (MIDGAME, "pick:airlift"),
    "forecast": (MIDGAME, "events verb:event_forecast @essen @osaka"),
    "draw": (MIDGAME, "do:end confirm @lima"),
    "draw-other": (
        CROWDED.replace("set strain", "set player-discard lagos miami\nset strain"),
        "do:end confirm list other",
    ),
    "forecast-by-app": (MIDGAME, "app events verb:event_forecast"),
    "take-back": (DRAWN, "app deal undo"),
    "taken-back": (DRAWN, "app deal undo confirm"),
    "draw-list": (CROWDED, "do:end confirm list"),
    "draw-epidemic": (CROWDED, "do:end confirm kind:epidemic"),
    "discard": (MIDGAME, "do:end confirm @lima @miami"),
    "epidemic": (MIDGAME, "do:end confirm @lima pick:epidemic"),
    "intensify": (MIDGAME, "do:end confirm @lima pick:epidemic @istanbul"),
    "infect": (DRAWN, ""),
    "chain": (DRAWN, "@paris"),
    "strain-tie": (
        "game roles=medic,pilot with=virulent-strain\nposition\nset cubes lima yellow 3\np1 end",
        "kind:epidemic pick:chronic-effect @paris @tokyo",
    ),
    "crowded": (CROWDED, ""),
    "crowded-corners": (
        f"{CROWDED}\nset pawn p1 osaka\nset pawn p2 osaka\nset pawn p3 san-francisco\nset pawn p4 santiago",
        "",
    ),
    "cure-with-pairs": (f"{CROWDED}\nset turn p2", "actions verb:cure pick:black"),
    "cure-with-samples": (f"{CROWDED}\nset turn p3", "actions verb:cure"),
    "vaccine": (
        f"{CROWDED}\nset turn p3\np3 cure black mumbai delhi karachi samples=3",
        "verb:event_rapid-vaccine-deployment @cairo @cairo",
    ),
    "remote-treatment": (CROWDED, "pick:remote-treatment @istanbul"),
    "new-assignment": (CROWDED, "pick:new-assignment pick:p1"),
    "hands": (CROWDED, "cards"),
    "role": (CROWDED, "cards role:p3"),
    "player-discard": (MIDGAME, "cards tab:Player_discard"),
    "infection-discard": (DEALT, "pick:p1 cards tab:Infection_discard"),
    "reference": (CROWDED, "cards tab:Reference"),
    "reference-last": (CROWDED, "cards tab:Reference more more more more"),
    "history": (WHOLE_GAME, "menu history turn:11"),
    "history-cards-only": (LAYERED, "menu history"),
    "history-undone": (BUNDLED_TURN, "undo undo menu history"),
    "history-replaced": (MIDGAME, "@miami undo @chicago undo menu history"),
    "replaced": (MIDGAME, "@miami @bogota undo @mexico-city undo undo @chicago menu history replaced"),
    "restore": (MIDGAME, "@miami undo @chicago menu history replaced restore:0"),
    "history-step": (DRAWN, "@paris menu history step:22"),
    "fix": (BUNDLED_TURN, "menu history turn:1 step:23 fix"),
    "fix-entered": (BUNDLED_TURN, "menu history turn:1 step:23 fix @lima"),
    "fix-done": (BUNDLED_TURN, "menu history turn:9 step:93 fix @lima overrule fix:go-on"),
    "fix-cards-only": (LAYERED, "menu history turn:2 step:21 fix pick:osaka"),
    "fix-misfit": (BUNDLED_TURN, "menu history turn:1 step:23 fix fix:go-on"),
    "fix-in-setup": (BUNDLED_TURN, "menu history turn:0 step:10 fix"),
    "overrule": (f"{MIDGAME}\nset hand p1 chicago\nset actions 1", "@sydney overrule"),
    "overrule-offer": (f"{MIDGAME}\nset hand p1 chicago\nset actions 1", "@sydney"),
    "result": (BUNDLED_TURN.replace("game ", "game track=results "), ""),
    "by-result": (BY_RESULT, "@atlanta @essen"),
    "result-crowded": (f"{CROWDED}\ntrack results", "@istanbul @cairo"),
    "result-more": (BY_RESULT, "@atlanta @chicago more-choices"),
    "result-which": (f"{BY_RESULT}\nset actions 2", "@madrid do:end"),
    "result-too-long": (f"{BY_RESULT}\nset hand p1 lima", "@atlanta @tokyo @tokyo"),
    "result-accept": (f"{BY_RESULT}\nset hand p1 lima", "@atlanta @tokyo @tokyo do:end"),
    "result-station": (
        f"{BY_RESULT}\nset stations cairo lima tokyo essen johannesburg ho-chi-minh-city",
        "more-choices add:build do:end",
    ),
    "result-lab": (f"{LAB}\ntrack results", f"{SEEN} @atlanta sample:sample-2"),
    "played-on": (MIDGAME, MISSED),
    "played-on-offer": (MIDGAME, "+infection-sydney"),
    "played-on-outbreak": (f"{MIDGAME}\nset hand p1", f"{MISSED} forgot @lima @miami @paris"),
    "played-on-recall": (
        f"{MIDGAME}\nset hand p1",
        f"{MISSED} forgot @lima @miami @paris no caught-up @milan @istanbul @essen pick:lima",
    ),
    "caught-up": (f"{MIDGAME}\nset hand p1", f"{MISSED} @chicago do:end @lima @miami @osaka @seoul caught-up"),
    "check": (CROWDED, "menu check"),
    "check-city": (MIDGAME, "menu check @paris"),
    "check-pieces": (CROWDED, "menu check" + " next" * 5),
    "check-tracks": (CROWDED, "menu check" + " next" * 6),
    "check-cards": (CROWDED, "menu check" + " next" * 7),
    "check-verdict": (CROWDED, "menu check" + " next" * 8),
    "join": (BASE, "next do:position"),
    "join-top-of-deck": (JOINED, "menu check" + " next" * 7),
    "guessed-odds": (JOINED, "odds"),
    "odds": (BUNDLED_TURN, "odds"),
    "odds-of-outbreaks": (f"{MIDGAME}\nset outbreaks 6\nset player-deck 5", "odds odds"),
    "whereabouts": (f"{HIS_TURN}\nbt infect\nbt end", "steps whereabouts"),
    "help": (CROWDED, "help"),
    "help-last": (LAB, "right right lab help topic:screen"),
    "help-for-a-form": ("", "help"),
    "settings": (MIDGAME, "menu settings"),
    "logbook": (WON, "past logbook"),
    "logbook-challenges": (WON, "past logbook tab:Challenge"),
    "logbook-difficulty": (WON, "past logbook tab:Difficulty"),
    "logbook-roles": (WON, "past logbook tab:Role"),
    "logbook-player": (WON, "past logbook player:0"),
    "logbook-player-roles": (WON, "past logbook player:0 tab:Role"),
    "replay": (WHOLE_GAME, "replay track:8"),
    "chart": (WHOLE_GAME, "replay chart"),
    "house-rules": ("", "level:actions house-rules"),
    "house-roles": ("", "level:actions box:brink box:lab house-rules tab:roles pick:medic pick:containment-specialist"),
    "house-events": ("", "level:actions box:brink box:lab house-rules tab:chosen pick:rapid-vaccine-deployment"),
    "known-players": (EVERYTHING, "new level:actions next name:p1" + " erase" * 10 + " done name:p2"),
    "hidden-hands": (MIDGAME.replace("boxes=base", "hands=hidden"), "cards peek:p2"),
    "welcome": ("", "menu tour"),
    **{f"tour-{n}": ("", "menu tour" + " next" * n) for n in range(1, 5)},
    "menu": (MIDGAME, "menu"),
    "phones": (TEAMS, "menu phones"),
    "phones-without-a-game": ("", "menu phones"),
    "phone-code": (MIDGAME, "menu phones seat:p2"),
    "saved-games": (MIDGAME, "past menu saved"),
    "saved-games-crowded": (MIDGAME, "past menu saved edit game:3 switch:counted close done"),
    "who-deals": (MIDGAME, "menu dealing"),
    "who-deals-question": (MIDGAME, "menu dealing deck:infection"),
    "edit-game": (MIDGAME, "menu saved edit game:1"),
    "delete-game": (MIDGAME, "menu saved edit game:1 delete"),
    "backup": (MIDGAME, "menu saved backup"),
    "shut-down": (MIDGAME, "menu devices shutdown"),
    "card-proposed": (MIDGAME, "+player-london"),
    "card-offered": (f"{MIDGAME}\np1 end\ndraw lima miami", "+player-lima"),
    "camera": (CROWDED, "menu camera"),
    "deck-check": (CROWDED, "menu camera tab:deck"),
    "learn-cards": (CROWDED, "menu camera learn ?infection-lima learn:infection-lima ?infection-paris"),
    "learn-events": (CROWDED, "menu camera learn tab:events"),
    "learn-roles": (CROWDED, "menu camera learn tab:role"),
    "learn-lab": (CROWDED, "menu camera learn tab:lab"),
    "learn-forget": (CROWDED, "menu camera learn ?infection-lima learn:infection-lima learn:infection-lima"),
    "unsure-card": (DRAWN, "?infection-paris,infection-milan,infection-essen"),
    "labels": (CROWDED, "menu camera labels"),
    "devices": (MIDGAME, "menu devices"),
    "corrections": (CROWDED, "menu correct"),
    "correct-hand": (CROWDED, "menu correct verb:set_hand pick:p1"),
    "correct-deck": (CROWDED, "menu correct verb:set_player-deck"),
    "terrorist-players": ("", "level:actions box:brink with:bio-terrorist next players:5"),
    "terrorist-roles": (TERRORIST, ""),
    "terrorist-waiting": (HIS_TURN, ""),
    "terrorist-hands": (HIS_TURN, "cards"),
    "terrorist-menu": (HIS_TURN, "menu"),
    "terrorist-consent": (HIS_TURN, f"{PIN} hide close undo"),
    "forgotten-pin": (HIS_TURN, f"{PIN} hide forgot"),
    "pin": (HIS_TURN, "private pin:4 pin:2"),
    "private": (HIS_TURN, PIN),
    "private-key": (HIS_TURN, f"{PIN} +role-bio-terrorist"),
    "private-start": (f"{TERRORIST}\n{SETUP}", f"menu {PIN} @lagos @seoul"),
    "private-actions": (HIS_TURN, f"{PIN} actions"),
    "private-draw": (HIS_TURN, f"{PIN} verb:bt_draw"),
    "private-log": (HIS_TURN, f"{PIN} do:bt_infect @lima do:bt_direct_lima log"),
    "flare-out": (HIS_TURN, f"{PIN} do:bt_infect @istanbul do:bt_end"),
    "terrorist-won": (HE_WON, ""),
    "reveal": (HUNT, "reveal"),
    "reveal-route": (HUNT, "reveal route"),
    "private-captured": (CAPTURED, PIN),
    "private-escape": (CAPTURED, f"{PIN} verb:bt_draw @paris"),
    "private-cards": (HIS_TURN, f"{PIN} cards"),
    "private-help": (HIS_TURN, f"{PIN} help"),
    "sequence-check": (LAB, ""),
    "sequence-editor": (LAB, "wrong more:yellow vial:purple"),
    "lab-map": (LAB, SEEN),
    "lab": (LAB, f"{SEEN} lab"),
    "lab-dish": (LAB, f"{SEEN} lab lab:sample-1"),
    "lab-doubling": (f"{LAB}\nset cubes growth red 16", f"{SEEN} lab lab:centrifuge"),
    "lab-sample": (f"{LAB}\nset cubes atlanta red 1", f"{SEEN} do:treat_blue"),
    "lab-sampled": (LAB, f"{SEEN} sample:sample-2"),
    "lab-shortcuts": (f"{LAB}\nset cubes atlanta blue 0", SEEN),
    "lab-colors": (f"{LAB_FREE}\nset cubes sample-1 blue 1\nset cubes sample-1 yellow 1\nset actions 2", "right"),
    "lab-card": (LAB, f"{SEEN} lab lab:line-2"),
    "next-door": (NEXT_DOOR, "right"),
    "lab-cure": (LAB_READY, f"{SEEN} lab"),
    "lab-curing": (LAB_READY, f"{SEEN} lab lab:line-1"),
    "lab-free": (LAB_FREE, "right lab"),
    "lab-help": (LAB, f"{SEEN} lab help topic:spots"),
    "lab-swap": (LAB_READY, f"{SEEN} lab verb:sequence pick:small-blue right"),
    "lab-actions": (LAB, f"{SEEN} actions"),
    "lab-reveal": (LAB, f"{SEEN} lab verb:sequence"),
    "lab-place": (LAB, f"{SEEN} lab verb:sequence pick:big-blue right"),
    "lab-decks": ("", "level:actions box:lab with:lab decks"),
    "solo-remove": (SOLO, "@lima @paris @tokyo @cairo @essen @milan @osaka @seoul"),
    "cdc": ("game roles=medic with=solo\nposition\nset hand p1 paris\nset hand cdc lima tokyo\nset turn cdc", ""),
    "team-players": ("", "level:actions box:brink box:lab with:team next players:6"),
    "team-decks": ("", "level:actions box:lab with:team decks"),
    "team-goals-first": ("", "level:actions box:lab with:team next next"),
    "team-pin": ("", "level:actions box:lab with:team next next goals-dealt"),
    "team-draft": ("", "level:actions box:lab with:team next next goals-dealt look"),
    "team-blank-cards": ("", "level:actions box:lab with:team decks player:app"),
    "team-station": (TEAM_DEALT, "pick:t2"),
    "team-price": (f"{TEAMS}\nset turn p1\nset pawn p3 atlanta\nset hand p3 atlanta", "verb:take"),
    "team-roles": (TEAMS.splitlines()[0], ""),
    "team-pieces": (TEAMS.splitlines()[0] + ",worldwide-panic,virulent-strain", "next"),
    "team-turn": (TEAMS, ""),
    "team-hands": (TEAMS, "cards"),
    "team-menu": (TEAMS, "menu"),
    "team-goal": (TEAMS, "menu goal:t1 " + "pin:1 " * 8),
    "team-goals": (TEAM_WON, "score"),
    "team-goals-known": (
        TEAM_WON
        + "".join(f"\ncard goal-{n} cure 12\ncard goal-{n} eradication 10\ncard goal-{n} station 2" for n in (1, 8)),
        "score pick:goal-1",
    ),
    "team-awards": (TEAM_SWEEP.rpartition("\n")[0], ""),
    "team-values": (TEAM_WON, "score pick:goal-1 pick:goal-2 pick:goal-3"),
    "team-scores": (TEAM_WON, SCORED),
    "team-scores-crowded": (TEAM_SWEEP, "score pick:goal-1 pick:goal-2 pick:goal-3 tens pick:12 pick:2 pick:1 pick:3"),
    "team-won": (TEAM_WON, f"{SCORED} done"),
    "cards-setup": (CARDS.split("\ninfect")[0], "next next pick:paris pick:lima"),
    "cards-layout": (CARDS_WITH.format("mutation").split("\ninfect")[0], "next"),
    "cards-cubes": (CARDS_WITH.format("worldwide-panic").split("\ninfect")[0], "app next next deal"),
    "cards-piles": (CARDS, ""),
    "cards-piles-crowded": (
        CARDS_WITH.format("solo,lab,mutation epidemics=7").replace(",scientist", "") + "\nreveal big-red",
        "right",
    ),
    "cards-first-turn": (FIRST_TURN, ""),
    "cards-only": (LAYERED, ""),
    "cards-infecting": (LAYERED, "pick:paris"),
    "cards-epidemic": (FIRST_TURN, "pick:lagos pick:milan pick:epidemic"),
    "cards-intensify": (FIRST_TURN, "pick:epidemic pick:lagos"),
    "cards-strain": (
        f"{CARDS_WITH.format('virulent-strain,mutation')}\nfirst p1",
        "kind:epidemic pick:chronic-effect pick:lagos",
    ),
    "cards-forecast": (LAYERED, "verb:event_forecast"),
    "cards-events": (LAYERED, "events"),
    "cards-more": (LAYERED, "more-choices"),
    "cards-cures": (LAYERED, "more-choices cures"),
    "cards-whose-turn": (LAYERED, "player"),
    "cards-misfit": (LAYERED, "more-choices other pick:chicago overrule"),
    "cards-ending": (LAYERED, "ending"),
    "cards-won": (LAYERED, "ending won"),
    "cards-replay": (LAYERED, "ending won replay track:5"),
    "cards-players": (LAYERED, "cards"),
    "cards-dealt": (CARDS, "app next deal pick:p1 deal"),
    "cards-hands": (CARDS, "app next deal pick:p1 hands"),
    "cards-lab": (CARDS_LAB, "right lab"),
    "cards-terrorist": (CARDS_HUNT, "pick:lagos pick:seoul"),
    "cards-private": (CARDS_HUNT, f"pick:lagos pick:seoul {PIN}"),
    "cards-join": ("", "join level:cards next role:p1 pick:medic role:p2 pick:scientist next"),
    "level": (LAYERED, "menu level"),
    "both-decks": (BUNDLED_TURN, "decks"),
    "my-box": ("", "menu box"),
    "goal-editor": ("", "menu box tab:Goal card:goal-1 more:cure"),
    "my-box-edited": ("", "menu box tab:Goal card:goal-1 more:cure close card:goal-2 rest-zero close"),
    "duplicates": ("", "menu box tab:Bonus card:bonus-1 more:prestige copy to:bonus-2"),
    "bonus-editor": ("", "menu box tab:Bonus card:bonus-1"),
    "won": (WHOLE_GAME, ""),
    "lost-crowded": (f"{CROWDED}\nset hand p5\nset player-deck 1\np1 end", ""),
    "lost": (f"{MIDGAME}\nset outbreaks 6\nset hand p1\np1 end\ndraw lima miami\ninfect paris", ""),
    "lost-board": (f"{MIDGAME}\nset outbreaks 6\nset hand p1\np1 end\ndraw lima miami\ninfect paris", "board"),
}


def settings_for(look):
    language, *switches = look.split(",")
    settings = SettingsFile(None)
    settings.change(language=language, animations=False, **dict.fromkeys(switches, True))
    set_language(language)
    return settings


def prepared(record, keys, settings):
    """The hub on a screen's game, and the taps that are still to be made."""
    journal = Journal(None)
    dealt = ["player", "infection"] if keys.startswith("app ") else []
    for past in PAST_GAMES if keys.startswith("past ") else ():
        finished_game(journal, *past)
    hub = Hub(journal, referee_for(record, journal, dealt) if record else None, settings=settings)
    if "phones" in keys.split():
        # Its code is only looked at, so it names no real address.
        hub.start_web(Where("127.0.0.1", 0, "table.test"))
    return hub, keys.removeprefix("app ").removeprefix("past ")


def faults(finger):
    from kivy.core.window import Window

    buttons, scene = finger.buttons(), finger.scene()
    keys = Counter(each.key for each in walk(scene) if isinstance(each, Button) and each.enabled)
    yield from (f"{number} buttons have the key {key}" for key, number in keys.items() if number > 1)
    if from_json(to_json(scene)) != scene:
        yield "the scene does not survive JSON"
    for surface in finger.surfaces():
        yield from (f"clipped: {text}" for text in surface.clipped)
    # These boxes are in pixels, where y runs up.
    boxes = {key: Box(*button.pos, *button.size) for key, button in buttons.items()}
    for key, box in boxes.items():
        if min(box.w, box.h) < TOUCH:
            yield f"{key} is only {box.w} by {box.h}"
        if box.x < 0 or box.y < 0 or box.right > Window.width or box.bottom > Window.height:
            yield f"{key} is off the screen"
    for (key, one), (other_key, other) in combinations(boxes.items(), 2):
        if min(one.right, other.right) > max(one.x, other.x) and min(one.bottom, other.bottom) > max(one.y, other.y):
            yield f"{key} overlaps {other_key}"
    if board := finger.map():
        for one, other in combinations(board.cities, 2):
            if dist(board.point(*board.cities[one]), board.point(*board.cities[other])) < TOUCH:
                yield f"{one} is too near {other}"


def luminance(color):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def in_sight(finger):
    """The words on the screen, but for those under a panel or a shade."""
    stamps = []
    for surface in finger.surfaces():
        if surface.solid:
            stamps = [stamp for stamp in stamps if not surface.collide_point(*stamp[1])]
        stamps += STAMPS.get(surface, ())
    return stamps


def faint(picture, stamps):
    """Text below WCAG AA against the pixels that it lies on. What is disabled or under a piece is exempt."""
    from companion.screen.lettering import text_mask

    for text, (x, y), font, color in stamps:
        (w, h, pixels), ink = text_mask(text, *font), [255 * part for part in color[:3]]
        colors = sorted(picture.crop((x, picture.height - y - h, x + w, picture.height - y)).getcolors(w * h))
        behind = [pixel for _, pixel in colors if dist(pixel, ink) > 3]
        ratio = contrast([part / 255 for part in behind[-1]], color) if behind else 1
        if ratio < AA and color[3] == 1:
            inked = sum(number for number, pixel in colors if dist(pixel, ink) <= 3)
            if inked >= max(1, sum(alpha >= 253 for alpha in pixels)):
                yield f"faint: {text} ({ratio:.1f})"


def main(size, folder=None, look="en", only=(), no_contrast=False):
    os.environ["PANDEMIC_KIOSK_STATE"] = os.devnull  # shows the appliance's controls; none is tapped
    open_window(tuple(map(int, size.split("x"))), offscreen=True, unthrottled=True)
    from companion.demo.finger import Finger
    from companion.screen.surface import Surface

    settings, write, start_over = settings_for(look), Surface.write, Surface.start_over

    def noting(surface, line, size, bold, x, y, color, anchor):
        corner = write(surface, line, size, bold, x, y, color, anchor)
        if any(map(str.isalnum, line)):
            STAMPS[surface].append((line, corner, (size, bold), color.rgba))

    def forgetting(surface, box):
        start_over(surface, box)
        STAMPS[surface] = []

    Surface.write, Surface.start_over = noting, forgetting
    for name in only or SCREENS:
        hub, keys = prepared(*SCREENS[name], settings)
        finger = Finger(hub)
        try:
            taps(finger, keys)
        except Unreachable as fault:
            print(f"{name}: {fault}")
        await_overlay(finger)
        found = list(faults(finger))
        # Painting takes longer than all the rest.
        if not no_contrast:
            found += faint(finger.picture(), in_sight(finger))
        for fault in found:
            print(f"{name}: {fault}")
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)
            finger.screenshot(Path(folder, f"{name}.png"))
        finger.leave()
    print(f"{len(only or SCREENS)} screens")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("size")
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--look", default="en")
    parser.add_argument("--no-contrast", action="store_true")
    parser.add_argument("--only", nargs="+", default=())
    main(**vars(parser.parse_args()))
