package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS017, and what {@code @When} means to the other rules. */
class ConditionRulesTest {
    private static final String MATCH = """
            enum Phase { LOBBY, PLAYING, OVER }
            @Component(singleton = true) record Match(Phase phase) {}
            """;

    private static String withMatch(String rows) {
        return rows.replaceAll("(?m)^(== .*\n)", "$1" + MATCH);
    }

    @TestFactory
    Stream<DynamicTest> mistakes() {
        return refused("MECS017", withMatch("""
                == a constant in the wrong case
                @When(value = Match.class, is = "over")
                @EcsSystem static void run() {} // <- Demo.run, "over" => "OVER"?
                == a constant that is no name
                @When(value = Match.class, is = "LOB\\nBY") @EcsSystem static void run() {} // <- u000aBY" => "LOBBY"?
                == a wrong constant among several
                @When(value = Match.class, is = "OVER") @When(value = Match.class, is = {"OVER", "PLAY"})
                @Interpreter static void on(Ping ping) {} // <- Demo.on, "PLAY" => "PLAYING"?
                == a wrong constant on a class of steps
                @When(value = Match.class, is = "LOBY") @EcsSystem static class Run { // <- Run, "LOBY" => "LOBBY"?
                    @Step(1) static void one() {}
                    @Step(2) static void two() {}
                }
                == a step that contradicts its class
                @When(value = Match.class, is = "LOBBY") @EcsSystem static class Run {
                    @When(value = Match.class, is = "OVER") @Step(1) static void one() {} // <- Run.one, never run
                }
                == a class of steps that holds an interpreter too
                @When(value = Match.class, is = "LOBBY") @EcsSystem static class Run { // <- Run, steps
                    @Step(1) static void one() {}
                    @Interpreter static void on(Ping ping) {}
                }
                == a query
                @When(value = Match.class, is = "LOBBY") @Query interface Few { Entity entity(); } // <- Few
                """));
    }

    @TestFactory
    Stream<DynamicTest> statesThatDoNotMakeRoomForASecondWriter() {
        return refused("MECS001", withMatch("""
                == two writers in states that exclude each other
                @When(value = Match.class, is = "LOBBY") @EcsSystem static void idle(PositionWriter p) {}
                @When(value = Match.class, is = "OVER")
                @EcsSystem static void walk(PositionWriter p) {} // <- Position => @Step
                """));
    }

    @Test
    void aStateOrdersNothingSoItsWriterMayReadWhatItSwitches() throws ReflectiveOperationException {
        assertAccepted(MATCH + """
                @When(value = Match.class, is = "LOBBY") @EcsSystem static void move(PositionWriter p) {}
                @EcsSystem static void judge(EntityQuery<Seen> seen, MatchWriter match) {}
                """);
    }

    @Test
    void aSetAndARemoveInStatesThatExcludeEachOtherNeedNoOrder() throws ReflectiveOperationException {
        assertAccepted(MATCH + """
                @When(value = Match.class, is = {"LOBBY", "OVER"})
                @EcsSystem static void freeze(Entity e, Commands c) { c.set(e, new Frozen()); }
                @When(value = Match.class, is = "PLAYING")
                @EcsSystem static void thaw(Entity e, Commands c) { c.remove(e, Frozen.class); }
                """);
    }

    @TestFactory
    Stream<DynamicTest> aSetAndARemoveThatShareAState() {
        return refused("MECS014", withMatch("""
                == one constant in common (javac only)
                @When(value = Match.class, is = {"LOBBY", "OVER"})
                @EcsSystem static void freeze(Entity e, Commands c) { c.set(e, new Frozen()); }
                @When(value = Match.class, is = {"PLAYING", "OVER"})
                @EcsSystem static void thaw(Entity e, Commands c) { c.remove(e, Frozen.class); } // <- freeze, thaw
                == constants of two singletons (javac only)
                @Component(singleton = true) record Round(Phase phase) {}
                @When(value = Round.class, is = "LOBBY")
                @EcsSystem static void freeze(Entity e, Commands c) { c.set(e, new Frozen()); }
                @When(value = Match.class, is = "OVER")
                @EcsSystem static void thaw(Entity e, Commands c) { c.remove(e, Frozen.class); } // <- freeze, thaw
                """));
    }
}
