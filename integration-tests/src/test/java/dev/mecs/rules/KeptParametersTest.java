package dev.mecs.rules;

import org.junit.jupiter.api.Test;

/** MECS011: what is valid only for a call is not kept in a field that outlives it. */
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
                    record Pair(PositionReader first) {}
                    record Spawner(Commands commands, Rng rng, Tick tick) {}
                    static class Host { static EntityLibrary library; EntityQuery<Seen> all; }
                    @EcsSystem static void remember(@Scratch Memo memo) {}
                }
                """));
    }
}
