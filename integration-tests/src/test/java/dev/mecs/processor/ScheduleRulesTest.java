package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS001 and MECS002: one writer per type, and an order that follows from the data. */
class ScheduleRulesTest {
    @TestFactory
    Stream<DynamicTest> twoWriters() {
        return refused("MECS001", """
                == two per-entity systems
                @EcsSystem static void fall(VelocityWriter v) {}
                @EcsSystem
                static void walk(VelocityWriter v) {} // <- Velocity, Demo.fall, Demo.walk => @Step, commands.set
                == three writers are still one mistake
                @EcsSystem static void fall(VelocityWriter v) {}
                @EcsSystem static void jump(VelocityWriter v) {}
                @EcsSystem static void walk(VelocityWriter v) {} // <- Velocity, Demo.fall, Demo.jump, Demo.walk
                == filters that exclude each other
                @EcsSystem @With(Frozen.class) static void slide(VelocityWriter v) {}
                @EcsSystem @Without(Frozen.class)
                static void walk(VelocityWriter v) {} // <- Velocity, Demo.slide, Demo.walk => @Step
                == different ticks
                @EcsSystem(every = 2) static void even(VelocityWriter v) {}
                @EcsSystem(every = 2, offset = 1) static void odd(VelocityWriter v) {} // <- Demo.even, Demo.odd
                == an optional writer
                @EcsSystem static void fall(VelocityWriter v) {}
                @EcsSystem static void walk(Entity e, @Maybe VelocityWriter v) {} // <- Velocity, Demo.fall, Demo.walk
                == a singleton
                @EcsSystem static void grow(ArenaWriter a) {}
                @EcsSystem static void shrink(ArenaWriter a) {} // <- Arena, Demo.grow, Demo.shrink
                == a built-in
                @EcsSystem static void give(OwnerWriter o) {}
                @EcsSystem static void take(OwnerWriter o) {} // <- Owner, Demo.give, Demo.take
                == a writer in a query
                @EcsSystem static void move(PositionWriter p) {}
                @EcsSystem static void shove(EntityQuery<Moved> all) {} // <- Position, Demo.move, Demo.shove
                == a class of steps and a method
                @EcsSystem static class Forces {
                    @Step(1) static void fall(VelocityWriter v) {}
                    @Step(2) static void drag(VelocityWriter v) {}
                }
                @EcsSystem static void walk(VelocityWriter v) {} // <- Velocity, Forces, Demo.walk
                == two modules
                @EcsGame(modules = Wind.class)
                @EcsSystem static void walk(VelocityWriter v) {}
                --
                class Wind {
                    @EcsSystem static void blow(VelocityWriter v) {} // <- Velocity, Demo.walk, Wind.blow
                }
                == one module in two games
                @EcsSystem static void fall(VelocityWriter v) {}
                @EcsSystem static void walk(VelocityWriter v) {} // <- Velocity, Demo.fall, Demo.walk
                --
                @EcsGame(modules = Demo.class) class Sequel {}
                == two writers that would also be a cycle
                @EcsSystem static void a(PositionWriter p, VelocityReader v) {}
                @EcsSystem static void b(VelocityWriter v, PositionReader p) {}
                @EcsSystem static void c(VelocityWriter v) {} // <- Velocity, Demo.b, Demo.c
                == two builders
                @EcsSystem static void index(@Builds Grid grid, EntityQuery<Seen> all) {}
                @EcsSystem static void reindex(@Builds Grid grid) {} // <- Grid, Demo.index, Demo.reindex
                """);
    }

    @TestFactory
    Stream<DynamicTest> cycles() {
        return refused("MECS002", """
                == two systems
                @EcsSystem static void bounce(VelocityWriter v, Position p) {} // <- Demo.bounce, Demo.move => @Previous
                @EcsSystem static void move(PositionWriter p, VelocityReader v) {}
                == three systems, and one that only follows them
                @Component record Heat(int degrees) {}
                @EcsSystem static void after(Position p) {}
                @EcsSystem static void burn(HeatWriter h, Position p) {} // <- Demo.burn, Demo.fan, Demo.move
                @EcsSystem static void fan(VelocityWriter v, Heat h) {}
                @EcsSystem static void move(PositionWriter p, Velocity v) {}
                == a short cycle inside a long one
                @Component record Heat(int degrees) {}
                @EcsSystem static void burn(HeatWriter h, Position p) {}
                @EcsSystem
                static void fan(VelocityWriter v, Heat h, Position p) {} // <- : Demo.fan -> Demo.move -> Demo.fan.
                @EcsSystem static void move(PositionWriter p, Velocity v) {}
                == through a query
                @EcsSystem static void aim(VelocityWriter v, EntityQuery<Seen> all) {} // <- Demo.aim, Demo.move
                @EcsSystem static void move(PositionWriter p, VelocityReader v) {}
                == through a parent
                @EcsSystem static void aim(VelocityWriter v, @FromParent Position p) {} // <- Demo.aim, Demo.move
                @EcsSystem static void move(PositionWriter p, VelocityReader v) {}
                == through a singleton
                @EcsSystem static void fit(ArenaWriter a, EntityQuery<Seen> all) {} // <- Demo.fit, Demo.move
                @EcsSystem static void move(PositionWriter p, ArenaReader a) {}
                == through a derived resource
                @EcsSystem static void index(@Builds Grid g, EntityQuery<Seen> all) {} // <- Demo.index, Demo.move
                @EcsSystem static void move(PositionWriter p, @Resource Grid g) {}
                == through two steps, which are one node
                @EcsSystem static class Forces { // <- Forces, Demo.move
                    @Step(1) static void fall(VelocityWriter v) {}
                    @Step(2) static void look(PositionReader p) {}
                }
                @EcsSystem static void move(PositionWriter p, VelocityReader v) {}
                """);
    }

    @Test
    void lookAlikesAreAccepted() throws Exception {
        assertAccepted("""
                @Component record Heat(int degrees) {}
                @EcsSystem static class Forces {
                    @Step(-1) static void fall(VelocityWriter v, @Previous PositionReader p) {}
                    @Step(7) static void look(VelocityReader v) {}
                    @Step(9) static void drag(VelocityWriter v, HeatWriter h) {}
                }
                @EcsSystem static void move(PositionWriter p, VelocityReader v, @Previous Arena a) {}
                @EcsSystem static void fit(ArenaWriter a, EntityQuery<Seen> all) {}
                @Interpreter static void push(Push push, VelocityWriter v, PositionWriter p, ArenaWriter a) {}
                @Interpreter static void pushAgain(Push push, VelocityWriter v, EntityQuery<Moved> all) {}
                @OnAdded(Frozen.class) static void stop(VelocityWriter v) {}
                @Startup static void place(ArenaWriter a, EntityQuery<Moved> all) {}
                --
                @EcsGame class Other { @EcsSystem static void walk(VelocityWriter v, PositionReader p) {} }
                """);
    }
}
