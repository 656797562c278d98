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
