-- The tables of a MECS asset database. Tables and columns of your own may stand beside them.
-- A list is text with commas, as in 'Position, Velocity'. A flag is 0 or 1.

CREATE TABLE mecs_database (
  version INTEGER NOT NULL,     -- of these tables
  package TEXT NOT NULL         -- the Java package of every name that gives none
);

CREATE TABLE mecs_components (
  name TEXT NOT NULL,
  singleton INTEGER,            -- flag: one per simulation, outside any entity
  scope TEXT,                   -- who has it: shared (the default), owner, server or view
  id TEXT,                      -- a UUID that survives a rename
  formerly TEXT,                -- list of earlier canonical names
  description TEXT,
  -- Since version 2:
  toggled INTEGER,              -- flag: entities gain and lose it often
  coordinates INTEGER,          -- 2 or 3: that many of its float fields say where an entity is
  always_in_sight INTEGER,      -- flag: every player is sent its entities, however far away
  history INTEGER               -- the ticks that are remembered, for queries that read it after: seen
);

CREATE TABLE mecs_messages (
  name TEXT NOT NULL,
  input INTEGER,                -- flag: players may send it
  id TEXT,
  formerly TEXT,
  description TEXT
);

CREATE TABLE mecs_fields (
  owner TEXT NOT NULL,          -- a row of mecs_components or mecs_messages
  position INTEGER NOT NULL,    -- lower numbers come first
  name TEXT NOT NULL,
  type TEXT NOT NULL,           -- a primitive, Entity, String, an enum or a record; [] makes an array
  capacity INTEGER,             -- of an array, or of a String in bytes
  relation TEXT,                -- keep, remove or destroy: what happens when the Entity is destroyed
  recipient INTEGER,            -- flag: the Entity that the message is addressed to
  any_owner INTEGER,            -- flag: a player may address a recipient that it does not own
  formerly TEXT,                -- list of earlier names
  description TEXT,
  -- Since version 2:
  indexed INTEGER,              -- flag: queries can be searched by it
  precision REAL,               -- views get it rounded to this step, such as 0.01
  angle INTEGER,                -- flag: it is in radians, and is blended the short way round
  sight_radius INTEGER          -- flag: how far the entity sees for its owner
);

CREATE TABLE mecs_constants (
  enum TEXT NOT NULL,           -- the rows with one name here make an enum
  position INTEGER NOT NULL,    -- a zeroed field holds the lowest
  name TEXT NOT NULL,
  formerly TEXT,
  description TEXT
);

CREATE TABLE mecs_queries (
  name TEXT NOT NULL,
  reads TEXT,                   -- list of components, each after any of: maybe, previous, parent, seen
  writes TEXT,                  -- list of components, each perhaps after: maybe
  with_all TEXT,                -- list: the entity has all of these
  with_none TEXT,               -- list: and none of these
  with_any TEXT,                -- list: and at least one of these
  id TEXT,
  description TEXT,
  -- Since version 2:
  order_by TEXT,                -- the component that sorts the visit, or Entity for the entities' indices
  order_field TEXT,             -- its field, if it has several
  descending INTEGER            -- flag: the highest comes first
);

CREATE TABLE mecs_systems (
  method TEXT NOT NULL,         -- the static method, as in 'Pickups.offer'
  reads TEXT,
  writes TEXT,
  uses TEXT,                    -- list of Entity, Tick, Rng, Commands, queries, and classes
                                -- after one of: resource, builds, scratch
  with_all TEXT,
  with_none TEXT,
  with_any TEXT,
  every INTEGER,                -- it runs when tick % every = tick_offset
  tick_offset INTEGER,
  id TEXT,
  description TEXT,
  -- Since version 2:
  runs_when TEXT,               -- list of conditions, as in 'Match is PLAYING or PAUSED'
  step INTEGER                  -- a class's rows with a number here are the steps of one system
);

-- Since version 2:

CREATE TABLE mecs_interpreters (
  method TEXT NOT NULL,
  message TEXT NOT NULL,        -- what it handles, and takes as its first parameter
  reads TEXT,                   -- these two and the filters are about the message's recipient
  writes TEXT,
  uses TEXT,                    -- also EntityLibrary and Sender
  with_all TEXT,
  with_none TEXT,
  with_any TEXT,
  runs_when TEXT,
  id TEXT,
  description TEXT
);

CREATE TABLE mecs_view_systems (
  method TEXT NOT NULL,
  position INTEGER,             -- lower numbers run first
  reads TEXT,                   -- also after: interpolated
  writes TEXT,
  uses TEXT,                    -- also Frame and ViewInput
  with_all TEXT,
  with_none TEXT,
  with_any TEXT,
  runs_when TEXT,
  order_by TEXT,
  order_field TEXT,
  descending INTEGER,
  id TEXT,
  description TEXT
);

CREATE TABLE mecs_prefabs (
  enum TEXT NOT NULL,           -- the rows with one name here make an enum of prefabs
  position INTEGER NOT NULL,    -- lower numbers come first
  name TEXT NOT NULL,
  definition TEXT NOT NULL      -- JSON, as in a prefab file: {"Health": {"points": 5}}
);

INSERT INTO mecs_database (version, package) VALUES (2, 'garden');
INSERT INTO mecs_constants (enum, position, name) VALUES ('Phase', 1, 'LOBBY'), ('Phase', 2, 'FIGHT'),
  ('Phase', 3, 'FINALE'), ('Sky', 1, 'CLEAR'), ('Sky', 2, 'RAIN');
INSERT INTO mecs_components (name, singleton, toggled, coordinates) VALUES ('Match', 1, 0, 0),
  ('Weather', 1, 0, 0), ('Place', 0, 0, 3), ('Side', 0, 0, 0), ('Health', 0, 0, 0), ('Shield', 0, 1, 0),
  ('Camp', 0, 0, 0);
INSERT INTO mecs_messages (name) VALUES ('Hit');
INSERT INTO mecs_fields (owner, position, name, type, indexed, recipient) VALUES
  ('Match', 1, 'phase', 'Phase', 0, 0), ('Weather', 1, 'sky', 'Sky', 0, 0),
  ('Place', 1, 'x', 'float', 0, 0),
  ('Place', 2, 'y', 'float', 0, 0), ('Place', 3, 'z', 'float', 0, 0), ('Side', 1, 'team', 'int', 1, 0),
  ('Health', 1, 'points', 'int', 0, 0), ('Hit', 1, 'target', 'Entity', 0, 1),
  ('Camp', 1, 'foe', 'Foes', 0, 0);
UPDATE mecs_fields SET precision = 1.0 / 64 WHERE name = 'x';
UPDATE mecs_fields SET precision = 0.1 WHERE name = 'y';
UPDATE mecs_fields SET precision = 0 WHERE name = 'z';
UPDATE mecs_components SET always_in_sight = 1 WHERE name = 'Camp';
INSERT INTO mecs_components (name) VALUES ('Eyes');
INSERT INTO mecs_fields (owner, position, name, type, angle, sight_radius) VALUES
  ('Eyes', 1, 'facing', 'float', 1, 0), ('Eyes', 2, 'radius', 'float', 0, 1);
INSERT INTO mecs_queries (name, reads, order_by, order_field, descending) VALUES
  ('Unit', 'Place, Side', 'Place', 'y', 1), ('Living', 'Health', 'Entity', NULL, 0);
INSERT INTO mecs_systems (method, uses, runs_when) VALUES
  ('Rules.aim', 'Unit, Commands', 'Match is FIGHT or FINALE, weather IS CLEAR');
INSERT INTO mecs_systems (method, step, every, writes, runs_when) VALUES
  ('Rules.Move.climb', 2, 2, 'Place', 'Match is FINALE'), ('Rules.Move.walk', 1, 2, 'Place', NULL);
INSERT INTO mecs_interpreters (method, message, writes, uses, with_all, with_none, runs_when) VALUES
  ('Rules.wound', 'Hit', 'Health', 'EntityLibrary', 'Side', 'Shield', 'Match is FIGHT');
INSERT INTO mecs_view_systems (method, position, reads, uses, order_by, descending, runs_when) VALUES
  ('Screen.bars', 2, 'Health, interpolated Place', 'resource java.lang.StringBuilder',
   'Health', 1, 'Match is FIGHT'),
  ('Screen.title', 1, NULL, 'Frame, Living, resource java.lang.StringBuilder', NULL, 0, NULL);
INSERT INTO mecs_prefabs (enum, position, name, definition) VALUES
  ('Foes', 2, 'CHIEF', '{"@extends": "GOBLIN", "Health": {"points": 20}, "Side": {"team": 2},
     "@children": [{"Camp": {"foe": "GOBLIN"}}], "@formerly": "BOSS"}'),
  ('Foes', 1, 'GOBLIN', '{"Health": {"points": 5}, "Side": {"team": 1}, /* a comment */}');
