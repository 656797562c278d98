package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS011: what is valid only for a call or an iteration step is not kept beyond it. */
class KeptParametersTest {
    @Test
    void aFieldHoldsNothingThatEndsWithACall() {
        Marked.assertOnlyMarked("MECS011", Marked.in("demo", """
                @EcsGame class Game {
                    record Point(float x) {}
                    @Component record Position(Point at) {}
                    @Message record Ping() {}
                    @Query interface Seen { PositionReader position(); }
                    static PositionReader last; // <- Game.last, PositionReader => toRecord(), Entity
                    static Commands commands; // <- Game.commands, Commands => parameter
                    static class Memo {
                        PositionWriter writer; // <- Memo.writer, PositionWriter
                        PositionReader.PointReader point; // <- PointReader
                        PingReader message; // <- PingReader
                        PositionReader[][] many; // <- Memo.many
                        Map<Entity, List<? extends PositionReader>> index; // <- Memo.index
                        Seen best; // <- Memo.best, Seen
                        EntityQuery<Seen> all; // <- EntityQuery
                        Rng rng; // <- Rng
                        EntityLibrary library; // <- EntityLibrary
                        @SuppressWarnings("MECS011") PositionReader current;
                        Position copy;
                        List<Entity> entities;
                        Comparator<PositionReader> order;
                        java.io.BufferedReader other;
                    }
                    record Pair(PositionReader first) {} // <- Pair.first
                    record Spawner(Commands commands, Rng rng, Tick tick) {}
                    static class Host { static EntityLibrary library; EntityQuery<Seen> all; }
                    @EcsSystem static void remember(@Scratch Memo memo) {}
                }
                """));
    }

    @Test
    void aLoopsResultIsNotKeptBeyondItsStep() {
        Marked.assertOnlyMarked("MECS011", withUnits("""
                static int weakest(EntityQuery<Unit> units) {
                    Unit best = null;
                    int least = 100;
                    for (Unit unit : units) {
                        for (int i = 0; i < 3; i++) if (i == least) break;
                        if (unit.health().points() >= least) continue;
                        best = unit; // <- Game.weakest, unit, best => Entity, toRecord()
                        least = unit.health().points();
                        switch (least) { case 0: break; default: }
                    }
                    return best == null ? 0 : best.health().points();
                }
                static void inTheNextStep(EntityQuery<Unit> units) {
                    HealthReader last = null;
                    for (var unit : units) {
                        HealthReader health = unit.health();
                        last = last == null || last.points() > 0 ? (health) : last; // <- unit, last
                    }
                }
                static Unit[] collect(EntityQuery<Unit> units, Map<Integer, List<Unit>> groups) {
                    List<HealthReader> all = new ArrayList<>();
                    Unit[] array = new Unit[units.count()];
                    for (Unit unit : units) {
                        all.add(unit.health()); // <- Game.collect, unit, all
                        all.add(unit.health());
                        groups.computeIfAbsent(1, key -> new ArrayList<>()).add(unit); // <- groups
                        array[all.size()] = unit; // <- array
                    }
                    return array;
                }
                """));
    }

    @Test
    void aResultMayBeHeldWhileItIsValid() {
        Marked.assertOnlyMarked("MECS011", withUnits("""
                static int first(EntityQuery<Unit> units) {
                    Unit found = null;
                    for (Unit unit : units) {
                        if (unit.health().points() > 0) found = unit;
                        if (found != null) break;
                    }
                    search:
                    for (Unit unit : units) {
                        for (Unit other : units) {
                            found = unit;
                            break search;
                        }
                    }
                    return found.health().points();
                }
                static int withinTheStep(EntityQuery<Unit> units, Entity entity, List<Unit> stack) {
                    Unit current = null;
                    Unit any = null;
                    int sum = 0;
                    for (Unit unit : units) {
                        current = unit;
                        any = unit;
                        sum += current.health().points();
                        List<Unit> pair = new ArrayList<>();
                        pair.add(unit);
                        stack.add(unit);
                        stack.clear();
                    }
                    current = units.findOrNull(entity);
                    return any == null ? sum : current.health().points();
                }
                static Object copies(EntityQuery<Unit> units, List<Unit> lookedUp, List<Object> values) {
                    Unit best = null;
                    for (Unit unit : units) {
                        best = units.findOrNull(unit.entity());
                        lookedUp.add(best);
                        values.add(unit.entity());
                        values.add(unit.health().toRecord());
                        values.add(unit.asList());
                    }
                    for (Unit unit : lookedUp) best = unit;
                    return best;
                }
                static Unit lifted(EntityQuery<Unit> units) {
                    @SuppressWarnings("MECS011") Unit last = null;
                    for (Unit unit : units) last = unit;
                    return last;
                }
                """));
    }

    private static String withUnits(String methods) {
        return Marked.in("demo", """
                @EcsGame class Game {
                    @Component record Health(int points) {}
                    @Query interface Unit {
                        Entity entity();
                        HealthReader health();
                        default List<Entity> asList() { return List.of(entity()); }
                    }
                """ + methods + "}");
    }
}
