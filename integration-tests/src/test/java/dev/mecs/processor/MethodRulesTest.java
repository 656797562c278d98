package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS006 for methods, classes of steps, filters and games. */
class MethodRulesTest {
    @TestFactory
    Stream<DynamicTest> methods() {
        return refused("MECS006", """
                == an instance system
                @EcsSystem void move(PositionWriter p) {} // <- Demo.move, static
                == a private interpreter
                @Interpreter private static void on(Ping ping) {} // <- Demo.on, private
                == a result
                @EcsSystem static int count() { return 0; } // <- Demo.count, int => void
                == type parameters
                @Startup static <T> void begin() {} // <- Demo.begin, type parameter
                == an overload that is a helper
                @EcsSystem static void move(PositionWriter p) {} // <- Demo.move, overload
                static void move(float x) {}
                == two overloaded interpreters
                @Interpreter static void on(Ping ping) {}
                @Interpreter static void on(Push push) {} // <- Demo.on, overload
                == two roles
                @Startup @EcsSystem static void begin() {} // <- Demo.begin, @Startup, @EcsSystem
                == two observers on one method
                @OnAdded(Frozen.class) @OnRemoved(Frozen.class)
                static void note() {} // <- Demo.note, @OnAdded, @OnRemoved
                == a private module
                private static class Hidden { @EcsSystem static void run() {} } // <- Hidden, private
                == every of zero
                @EcsSystem(every = 0) static void run() {} // <- Demo.run, every, 0
                == an offset that never comes
                @EcsSystem(every = 3, offset = 3) static void run() {} // <- Demo.run, offset, 3
                == a negative offset
                @EcsSystem(every = 3, offset = -1) static void run() {} // <- Demo.run, offset, -1
                == an interpreter without parameters
                @Interpreter static void on() {} // <- Demo.on, message
                == an interpreter whose message is not first
                @Interpreter static void on(Tick tick, Ping ping) {} // <- Demo.on, message
                == an interpreter of a component
                @Interpreter static void on(Position position) {} // <- Demo.on, message
                == an observer of a message
                @OnAdded(Ping.class) static void note() {} // <- Demo.note, Ping
                == an observer of a plain class
                @OnChanged(Grid.class) static void note(Entity e) {} // <- Demo.note, Grid
                == an observer of an accessor
                @OnChanged(PositionReader.class) static void note(Entity e) {} // <- Demo.note, PositionReader
                == a singleton is never added
                @OnAdded(Arena.class) static void note() {} // <- Demo.note, Arena, singleton => @OnChanged
                == a singleton is never removed
                @OnRemoved(Arena.class) static void note() {} // <- Demo.note, Arena, singleton
                == a tag never changes
                @OnChanged(Frozen.class) static void note() {} // <- Demo.note, Frozen => @OnAdded
                == a parameter's annotation on the method
                @EcsSystem @Previous static void look(PositionReader p) {} // <- Demo.look, @Previous
                == a filter on a method that nothing runs
                @With(Frozen.class) static void thaw(PositionWriter p) {} // <- Demo.thaw, @With => @EcsSystem
                """);
    }

    @TestFactory
    Stream<DynamicTest> steps() {
        return refused("MECS006", """
                == a step outside a system class
                @Step(1) static void fall(VelocityWriter v) {} // <- Demo.fall, @EcsSystem
                == a system class without steps
                @EcsSystem static class Forces {} // <- Forces, @Step
                == two steps in one place
                @EcsSystem static class Forces {
                    @Step(1) static void drag(VelocityWriter v) {}
                    @Step(1) static void fall(VelocityWriter v) {} // <- Forces.drag, Forces.fall, 1
                }
                == an instance step
                @EcsSystem static class Forces {
                    @Step(1) void fall(VelocityWriter v) {} // <- Forces.fall, static
                }
                == a step that is also a system
                @EcsSystem static class Forces {
                    @Step(1) @EcsSystem static void fall(VelocityWriter v) {} // <- Forces.fall, @Step, @EcsSystem
                }
                == a private system class
                @EcsSystem private static class Forces { @Step(1) static void fall() {} } // <- Forces, private
                == an id on a system class
                @EcsSystem(id = "00000000-0000-0000-0000-000000000001") static class Forces { // <- Forces, id => @Step
                    @Step(1) static void fall() {}
                }
                == a bad rate on a class of two steps
                @EcsSystem(every = -2) static class Forces { // <- Forces, every, -2
                    @Step(1) static void drag() {}
                    @Step(2) static void fall() {}
                }
                == a filter on a system class
                @EcsSystem @Without(Frozen.class) static class Forces { // <- Forces, @Without
                    @Step(1) static void fall(VelocityWriter v) {}
                }
                """);
    }

    @TestFactory
    Stream<DynamicTest> filters() {
        return refused("MECS006", """
                == a message
                @EcsSystem @With(Ping.class) static void run() {} // <- Demo.run, Ping
                == a plain class
                @EcsSystem @Without(String.class) static void run(Entity e) {} // <- Demo.run, String
                == a primitive
                @EcsSystem @WithAny({Frozen.class, int.class}) static void run() {} // <- Demo.run, int
                == an array
                @EcsSystem @With(Frozen[].class) static void run() {} // <- Demo.run, Frozen[]
                == an accessor
                @EcsSystem @With(FrozenReader.class) static void run() {} // <- Demo.run, FrozenReader
                == a singleton
                @EcsSystem @With(Arena.class) static void run() {} // <- Demo.run, Arena, singleton
                == any of nothing
                @EcsSystem @WithAny({}) static void run(Entity e) {} // <- Demo.run, @WithAny
                == with and without
                @EcsSystem @With(Frozen.class) @Without(Frozen.class) static void run() {} // <- Demo.run, Frozen
                == without what a parameter needs
                @EcsSystem @Without(Position.class) static void run(PositionReader p) {} // <- Demo.run, Position
                == without all of any
                @EcsSystem @WithAny(Frozen.class) @Without(Frozen.class) static void run() {} // <- Demo.run, Frozen
                == on the interpreter of a message without a recipient
                @Interpreter @With(Frozen.class) static void on(Ping ping) {} // <- Demo.on, @With, @Recipient
                == on a singleton's observer
                @OnChanged(Arena.class) @Without(Frozen.class) static void note() {} // <- Demo.note, @Without
                == on an observer of removals
                @OnRemoved(Position.class) @With(Frozen.class) static void note() {} // <- Demo.note, @OnRemoved
                == as a component that an observer of removals needs
                @OnRemoved(Frozen.class) static void note(Position p) {} // <- Demo.note, Position, destroyed
                == on a start-up method
                @Startup @WithAny(Frozen.class) static void begin() {} // <- Demo.begin, @WithAny
                == on a component
                @Component @With(Frozen.class) record Ice() {} // <- Ice, @With
                """);
    }

    @TestFactory
    Stream<DynamicTest> games() {
        return refused("MECS006", """
                == a rate of zero
                @EcsGame(ticksPerSecond = 0) class Slow {} // <- Slow, ticksPerSecond, 0
                == too high a rate
                @EcsGame(ticksPerSecond = 100_001) class Fast {} // <- Fast, ticksPerSecond, 100001
                == a component as a module
                @EcsGame(modules = Position.class) class Odd {} // <- Odd, Position => include
                == a primitive as a module
                @EcsGame(modules = int.class) class Odd {} // <- Odd, int
                == including a plain class
                @EcsGame(include = Grid.class) class Odd {} // <- Odd, Grid
                """);
    }

    @Test
    void lookAlikesAreAccepted() throws Exception {
        assertAccepted("""
                @EcsGame(modules = {Wind.class, Rules.class, Demo.Tide.class, Wind.class}, ticksPerSecond = 1)
                enum Tide { HIGH; @EcsSystem static void turn() {} }
                @EcsSystem(every = 3, offset = 2) protected static void rarely() throws java.io.IOException {}
                @EcsSystem @With(Frozen.class) static void count() {}
                @EcsSystem @With(Position.class) static void look(final PositionReader p) {}
                @EcsSystem @WithAny({Owner.class, Position.class}) @Without(Frozen.class) static void either() {}
                @EcsSystem @Without(Frozen.class) static void child(Entity e, @FromParent Frozen parent) {}
                @OnAdded(Position.class) @Without(Frozen.class) static void placed() {}
                @OnChanged(Arena.class) static void resized(ArenaReader arena) {}
                @OnRemoved(Frozen.class) static void thawed(Entity e, Frozen last) {}
                @OnRemoved(Frozen.class) static void melted(@Maybe Position position) {}
                @OnRemoved(Frozen.class) static void freed(PositionWriter position) {}
                @Interpreter static void joined(PlayerJoinedReader joined, Sender sender) {}
                @Deprecated @EcsSystem static void old() {}
                static int helper(PositionReader p) { return 0; }
                static int helper(VelocityReader v) { return 1; }
                --
                @EcsSystem(every = 2) class Wind {
                    @Step(2) static void look() {}
                    @Step(1) static void count() {}
                }
                --
                interface Rules { @EcsSystem static void count() {} }
                """);
    }
}
