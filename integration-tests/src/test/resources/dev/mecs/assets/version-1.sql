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
  description TEXT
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
  description TEXT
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
  reads TEXT,                   -- list of components, each after any of: maybe, previous, parent
  writes TEXT,                  -- list of components, each perhaps after: maybe
  with_all TEXT,                -- list: the entity has all of these
  with_none TEXT,               -- list: and none of these
  with_any TEXT,                -- list: and at least one of these
  id TEXT,
  description TEXT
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
  description TEXT
);

INSERT INTO mecs_database (version, package) VALUES (1, 'garden');
INSERT INTO mecs_constants (enum, position, name) VALUES ('Kind', 20, 'APPLE'), ('Kind', 10, 'PEAR');
INSERT INTO mecs_components (name, singleton) VALUES ('Fruit', 0), ('Rotten', NULL), ('Season', 1);
UPDATE mecs_components SET scope = 'Server' WHERE name = 'Rotten';
INSERT INTO mecs_messages (name, input, formerly) VALUES ('Pick', 1, 'garden.Pluck');
INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Fruit', 2, 'size', 'int');
INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Fruit', 1, 'kind', 'Kind');
INSERT INTO mecs_fields (owner, position, name, type, capacity) VALUES ('Fruit', 3, 'pips', 'Pip[]', 2);
INSERT INTO mecs_fields (owner, position, name, type, relation) VALUES ('Fruit', 4, 'on', 'Entity', 'remove');
INSERT INTO mecs_fields (owner, position, name, type, capacity) VALUES ('Season', 1, 'name', 'String', 6);
INSERT INTO mecs_fields (owner, position, name, type, recipient, any_owner) VALUES ('Pick', 1, 'it', 'Entity', 1, 1);
INSERT INTO mecs_queries (name, reads, with_none) VALUES ('Ripe', 'Fruit, maybe Sun', 'Rotten');
INSERT INTO mecs_systems (method, writes, reads, uses) VALUES ('Trees.grow', 'Fruit', 'previous Sun, Season', 'Rng');
INSERT INTO mecs_systems (method, uses, every, tick_offset) VALUES ('Trees.survey', 'Ripe, Commands, scratch Notes', 2, 0);
