package dev.mecs.assets;

import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** A game and its view that use all that version 2 of the asset database added. */
final class Siege {
    static final String ROWS = """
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
            """;

    /** The same prefabs as a file. */
    static final String FOES = """
            {
              "GOBLIN": {"Health": {"points": 5}, "Side": {"team": 1}},
              "CHIEF": {"@extends": "GOBLIN", "Health": {"points": 20}, "Side": {"team": 2},
                "@children": [{"Camp": {"foe": "GOBLIN"}}], "@formerly": "BOSS"}
            }
            """;

    private static final String GAME = """
            @EcsGame(modules = Rules.class) public class Siege {
                @Startup static void begin(EntityLibrary library) {
                    library.spawn(Foes.GOBLIN, new Place(0, 1, 0));
                    library.setFor(library.spawn(Foes.GOBLIN, new Place(0, 2, 0)), new Shield(), 3);
                    library.spawn(Foes.CHIEF, new Place(0, 3, 0));
                    library.spawn(Foes.CHIEF, new Place(0, 3, 50));
                }
                @EcsSystem static void referee(MatchWriter match, Tick tick) {
                    match.phase(tick.number() < 6 ? Phase.FIGHT : Phase.FINALE);
                }
            }
            """;

    /** What stands between braces in a comment is the annotation that a row replaces. */
    private static final String RULES = """
            class Rules {
                /*{@EcsSystem @When(value = Match.class, is = {"FIGHT", "FINALE"})
                   @When(value = Weather.class, is = "CLEAR")}*/
                static void aim(EntityQuery<Unit> units, Commands commands) {
                    for (Unit unit : units.where(Side.class, 1)) commands.loopback(new Hit(unit.entity()));
                    for (Unit unit : units.within(0, 3, 0, 0.5f)) commands.loopback(new Hit(unit.entity()));
                    for (Unit unit : units) {
                        commands.set(unit.entity(), new Camp(Foes.values()[unit.side().team() - 1]));
                    }
                }
                /*{@Interpreter @With(Side.class) @Without(Shield.class) @When(value = Match.class, is = "FIGHT")}*/
                static void wound(Hit hit, EntityLibrary library, HealthWriter health) {
                    health.points(health.points() - 1);
                }
                /*{@EcsSystem(every = 2)}*/ static class Move {
                    /*{@Step(2) @When(value = Match.class, is = "FINALE")}*/
                    static void climb(PlaceWriter place) { place.x(place.x() * 3); }
                    /*{@Step(1)}*/ static void walk(PlaceWriter place) { place.x(place.x() + 0.125f); }
                }
            }
            """;

    private static final String SCREEN = """
            @EcsView(game = Siege.class) class Screen {
                /*{@ViewSystem(order = 2) @OrderBy(value = Health.class, descending = true)
                   @When(value = Match.class, is = "FIGHT")}*/
                static void bars(Health health, /*{@Interpolated}*/ PlaceReader place,
                        /*{@Resource}*/ StringBuilder out) {
                    out.append(' ').append(health.points());
                }
                /*{@ViewSystem(order = 1)}*/
                static void title(Frame frame, EntityQuery<Living> all, /*{@Resource}*/ StringBuilder out) {
                    out.append(all.count()).append(':');
                }
            }
            """;

    private static final String HOST = """
            public class Host {
                public static Object play() {
                    java.util.List<String> log = new java.util.ArrayList<>();
                    StringBuilder out = new StringBuilder();
                    try (Simulation sim = Simulation.builder(SiegeRegistry.get()).seed(7).build();
                            View view = View.builder(ScreenRegistry.get())
                                    .resource(StringBuilder.class, out).watchAll(sim)) {
                        for (int tick = 1; tick <= 10; tick++) {
                            sim.tick();
                            out.setLength(0);
                            view.update(1);
                            log.add(out + " #" + sim.checksum());
                        }
                    }
                    return log;
                }
            }
            """;

    private Siege() {}

    static List<JavaFileObject> sources() {
        return Stream.of(GAME, RULES, SCREEN, HOST).map(Garden::file).toList();
    }

    /** The same game with no database. */
    static List<JavaFileObject> annotated() {
        return Stream.of(
                        GAME,
                        RULES,
                        SCREEN,
                        HOST,
                        "enum Phase { LOBBY, FIGHT, FINALE }",
                        "enum Sky { CLEAR, RAIN }",
                        "@Component(singleton = true) record Match(Phase phase) {}",
                        "@Component(singleton = true) record Weather(Sky sky) {}",
                        "@Component @Coordinates(dimensions = 3) record Place("
                                + "@Precision(1 / 64f) float x, @Precision(0.1f) float y, float z) {}",
                        "@Component record Eyes(@Angle float facing, @SightRadius float radius) {}",
                        "@Component record Side(@Indexed int team) {}",
                        "@Component record Health(int points) {}",
                        "@Component(toggled = true) record Shield() {}",
                        "@Component @AlwaysInSight record Camp(Foes foe) {}",
                        "@Message record Hit(@Recipient Entity target) {}",
                        "@Query @OrderBy(value = Place.class, field = \"y\", descending = true)"
                                + " interface Unit { Entity entity(); PlaceReader place(); SideReader side(); }",
                        "@Query @OrderBy interface Living { Entity entity(); HealthReader health(); }")
                .map(type -> Garden.file(type.replace("/*{", "").replace("}*/", "")))
                .toList();
    }

    /** For each of ten ticks, what the view showed and the checksum. */
    static List<String> play(ClassLoader game) throws ReflectiveOperationException {
        List<?> log = (List<?>) game.loadClass("garden.Host").getMethod("play").invoke(null);
        return log.stream().map(String::valueOf).toList();
    }
}
