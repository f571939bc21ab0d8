PRAGMA application_id = 0;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE box (
    card TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (card, field)
) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    opened INTEGER NOT NULL,  -- the highest is resumed; a counter, since a Pi's clock jumps
    seed TEXT NOT NULL,       -- the dealer's secret
    dealt TEXT NOT NULL,      -- JSON: the decks that the app deals
    cursor INTEGER NOT NULL,  -- moves in force; later ones are undone and can be redone
    bookmark TEXT NOT NULL,   -- JSON: progress within the step
    lock TEXT NOT NULL,       -- JSON: digests of the PINs and the paired phone, and the wrong tries
    summary TEXT NOT NULL,    -- JSON: enough to list the game without replaying it
    fix TEXT NOT NULL         -- JSON: the moves put aside while an earlier one is being fixed, or null
);
INSERT INTO "games" VALUES(1,'2026-12-29T16:11:41+00:00',0,'a233c8e0a981516385c3e0a3377b6c1f','[]',14,'{"draft": "", "page": 0, "copies": "", "read": null, "overruling": false}','{}','{"names": ["", ""], "roles": ["pilot", "medic"], "epidemics": 4, "challenges": [], "turns": 1, "result": null}','null');
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    entries TEXT NOT NULL,    -- record notation, one entry a line
    copies TEXT NOT NULL,     -- ids of the scanned cards that have twins, such as epidemics, between spaces
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'game roles=pilot,medic','');
INSERT INTO "moves" VALUES(1,1,'position','');
INSERT INTO "moves" VALUES(1,2,'set hand p1 special-orders lagos paris tokyo','');
INSERT INTO "moves" VALUES(1,3,'set stations atlanta paris','');
INSERT INTO "moves" VALUES(1,4,'set disease yellow cured','');
INSERT INTO "moves" VALUES(1,5,'set cubes lagos yellow 2','');
INSERT INTO "moves" VALUES(1,6,'set cubes lima yellow 1','');
INSERT INTO "moves" VALUES(1,7,'p1 event special-orders p2','');
INSERT INTO "moves" VALUES(1,8,'p1 shuttle paris pawn=p2','');
INSERT INTO "moves" VALUES(1,9,'p1 charter cairo pawn=p2','');
INSERT INTO "moves" VALUES(1,10,'p1 direct lagos pawn=p2','');
INSERT INTO "moves" VALUES(1,11,'p1 drive kinshasa pawn=p2','');
INSERT INTO "moves" VALUES(1,12,'p1 end','');
INSERT INTO "moves" VALUES(1,13,'draw moscow tehran','');
CREATE INDEX games_by_opening ON games (opened);
COMMIT;
