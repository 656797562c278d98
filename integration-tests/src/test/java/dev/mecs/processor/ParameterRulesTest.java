package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS006 for what methods take and queries give. */
class ParameterRulesTest {
    @TestFactory
    Stream<DynamicTest> types() {
        return refused("MECS006", """
                == a primitive
                @EcsSystem static void move(PositionWriter p,
                    float dt) {} // <- Demo.move, dt, float => Tick
                == a class without an annotation
                @EcsSystem static void run(Grid grid) {} // <- Demo.run, grid, Grid => @Resource, @Scratch
                == a record without @Component
                record Health(int points) {}
                @EcsSystem static void run(Health health) {} // <- Demo.run, Health => @Component
                == an array of readers
                @EcsSystem static void run(PositionReader... all) {} // <- Demo.run, all
                == the simulation
                @Startup static void begin(Simulation sim) {} // <- Demo.begin, Simulation
                == a query interface without EntityQuery
                @EcsSystem static void run(Seen seen) {} // <- Demo.run, Seen => EntityQuery<Seen>
                == a message in a system
                @EcsSystem static void run(Ping ping) {} // <- Demo.run, Ping => @Interpreter
                == a second message
                @Interpreter static void on(Ping ping,
                    PushReader push) {} // <- Demo.on, Push
                == the library in a system
                @EcsSystem static void run(EntityLibrary library) {} // <- Demo.run, EntityLibrary => Commands
                == the sender in a system
                @EcsSystem static void run(Sender sender) {} // <- Demo.run, Sender
                == the sender in an observer
                @OnAdded(Frozen.class) static void note(Sender sender) {} // <- Demo.note, Sender
                == the sender at start-up
                @Startup static void begin(Sender sender) {} // <- Demo.begin, Sender
                """);
    }

    @TestFactory
    Stream<DynamicTest> components() {
        return refused("MECS006", """
                == two writers
                @EcsSystem static void run(PositionWriter first,
                    PositionWriter second) {} // <- Demo.run, Position
                == a reader beside a writer
                @EcsSystem static void run(PositionWriter writer,
                    PositionReader reader) {} // <- Demo.run, Position
                == a singleton written per entity
                @EcsSystem static void run(PositionReader p,
                    ArenaWriter arena) {} // <- Demo.run, Arena, singleton
                == a singleton written under a filter
                @EcsSystem @With(Frozen.class) static void run(ArenaWriter arena) {} // <- Demo.run, Arena
                == a component at start-up
                @Startup static void begin(PositionWriter p) {} // <- Demo.begin, Position
                == an entity at start-up
                @Startup static void begin(Entity e) {} // <- Demo.begin, Entity
                == a component without a recipient
                @Interpreter static void on(Ping ping, PositionWriter p) {} // <- Demo.on, Ping, @Recipient
                == an entity without a recipient
                @Interpreter static void on(Ping ping, Entity e) {} // <- Demo.on, Ping, @Recipient
                == a component in a singleton's observer
                @OnChanged(Arena.class) static void note(PositionReader p) {} // <- Demo.note, Position
                == writing what was removed
                @OnRemoved(Position.class) static void note(PositionWriter p) {} // <- Demo.note, Position
                == an optional singleton
                @EcsSystem static void run(@Maybe ArenaReader arena) {} // <- Demo.run, @Maybe, Arena
                == an optional service
                @EcsSystem static void run(@Maybe Tick tick) {} // <- Demo.run, @Maybe
                == an optional message
                @Interpreter static void on(@Maybe Ping ping) {} // <- Demo.on, @Maybe
                == a previous writer
                @EcsSystem static void run(@Previous PositionWriter p) {} // <- Demo.run, @Previous
                == a previous value in an interpreter
                @Interpreter static void on(Push push, @Previous Position p) {} // <- Demo.on, @Previous
                == a previous entity
                @EcsSystem static void run(@Previous Entity e) {} // <- Demo.run, @Previous
                == a previous query
                @EcsSystem static void run(@Previous EntityQuery<Seen> all) {} // <- Demo.run, @Previous
                == a previous resource
                @EcsSystem static void run(@Previous @Resource Grid grid) {} // <- Demo.run, @Previous
                == a parent's writer
                @EcsSystem static void run(@FromParent PositionWriter p) {} // <- Demo.run, @FromParent
                == a parent's singleton
                @EcsSystem static void run(Entity e, @FromParent Arena arena) {} // <- Demo.run, @FromParent, Arena
                == a parent's handle
                @EcsSystem static void run(@FromParent Entity parent) {} // <- Demo.run, @FromParent
                """);
    }

    @TestFactory
    Stream<DynamicTest> heapObjects() {
        return refused("MECS006", """
                == two roles
                @EcsSystem static void run(@Resource @Scratch Grid grid) {} // <- Demo.run, @Resource, @Scratch
                == a primitive resource
                @EcsSystem static void run(@Resource int level) {} // <- Demo.run, int
                == a generic resource
                @EcsSystem static void run(@Resource List<String> names) {} // <- Demo.run, List
                == a component as a resource
                @EcsSystem static void run(@Resource Arena arena) {} // <- Demo.run, Arena
                == an accessor as a resource
                @EcsSystem static void run(@Resource PositionReader p) {} // <- Demo.run, PositionReader
                == a service as a resource
                @EcsSystem static void run(@Resource Commands commands) {} // <- Demo.run, Commands
                == a private resource
                private static class Secret {}
                @EcsSystem static void run(@Resource Secret secret) {} // <- Demo.run, Secret => public
                == scratch that needs arguments
                static class Buffer { Buffer(int size) {} }
                @EcsSystem static void run(@Scratch Buffer buffer) {} // <- Demo.run, Buffer => constructor
                == scratch with a private constructor
                static class Buffer { private Buffer() {} }
                @EcsSystem static void run(@Scratch Buffer buffer) {} // <- Demo.run, Buffer => constructor
                == scratch whose constructor throws a checked exception
                static class Buffer { Buffer() throws Exception {} }
                @EcsSystem static void run(@Scratch Buffer buffer) {} // <- Demo.run, Buffer => constructor
                == scratch whose constructor is in another package
                @EcsSystem static void run(@Scratch tools.Buffer buffer) {} // <- Demo.run, Buffer => constructor
                -- tools
                public class Buffer { protected Buffer() {} }
                == abstract scratch
                @EcsSystem static void run(@Scratch Runnable job) {} // <- Demo.run, Runnable
                == scratch of an inner class
                class Buffer {}
                @EcsSystem static void run(@Scratch Buffer buffer) {} // <- Demo.run, Buffer
                == a scratch array
                @EcsSystem static void run(@Scratch int[] buffer) {} // <- Demo.run, int[]
                == building what needs arguments
                record Cells(int size) {}
                @EcsSystem static void index(@Builds Cells cells) {} // <- Demo.index, Cells => constructor
                == building per entity
                @EcsSystem static void index(@Builds Grid grid, PositionReader p) {} // <- Demo.index, Grid
                == building now and then
                @EcsSystem(every = 2) static void index(@Builds Grid grid) {} // <- Demo.index, every
                == building from the clock
                @EcsSystem static void index(@Builds Grid grid, Tick tick) {} // <- Demo.index, Tick
                == building from chance
                @EcsSystem static void index(@Builds Grid grid, Rng rng) {} // <- Demo.index, Rng
                == building with commands
                @EcsSystem static void index(@Builds Grid grid, Commands commands) {} // <- Demo.index, Commands
                == building from itself
                @EcsSystem static void index(@Builds Grid grid, @Resource Grid old) {} // <- Demo.index, Grid
                == building in a step
                @EcsSystem static class Index { @Step(1) static void fill(@Builds Grid g) {} } // <- Index.fill, step
                == building in an interpreter
                @Interpreter static void on(Ping ping, @Builds Grid grid) {} // <- Demo.on, @Builds
                == a derived resource in an interpreter, from a builder that writes
                @EcsSystem static void index(@Builds Grid grid, ArenaWriter arena) {}
                @Interpreter static void on(Ping ping, @Resource Grid grid) {} // <- Demo.on, Grid, Demo.index, Arena
                == a derived resource at start-up, from the work of a builder that writes
                static class Map {}
                @EcsSystem static void index(@Builds Grid grid, ArenaWriter arena) {}
                @EcsSystem static void draw(@Builds Map map, @Resource Grid grid) {}
                @Startup static void begin(@Resource Map map) {} // <- Demo.begin, Map, Demo.index, Arena
                """);
    }

    @TestFactory
    Stream<DynamicTest> lookups() {
        return refused("MECS006", """
                == a raw query
                @SuppressWarnings("rawtypes")
                @EcsSystem static void run(EntityQuery all) {} // <- Demo.run, EntityQuery
                == a wildcard
                @EcsSystem static void run(EntityQuery<? extends Seen> all) {} // <- Demo.run, Seen
                == a query of a component
                @EcsSystem static void run(EntityQuery<Position> all) {} // <- Demo.run, Position => @Query
                == a query of an accessor
                @EcsSystem static void run(EntityQuery<PositionReader> all) {} // <- Demo.run, PositionReader => @Query
                == an interface without @Query
                interface Near { PositionReader position(); }
                @EcsSystem static void run(EntityQuery<Near> all) {} // <- Demo.run, Near => @Query
                == writers in a per-entity system
                @EcsSystem static void run(VelocityReader v,
                    EntityQuery<Moved> all) {} // <- Demo.run, Moved, Position
                == looking up the written type
                @EcsSystem static void run(PositionWriter p,
                    EntityQuery<Seen> all) {} // <- Demo.run, Seen, Position => @Previous
                == looking up the written type under filters that overlap
                @Query @With(Frozen.class) interface Ice { PositionReader position(); }
                @EcsSystem @Without(Velocity.class)
                static void run(PositionWriter p, EntityQuery<Ice> all) {} // <- Demo.run, Ice, Position
                == looking up the written type through a parent, which no filter excludes
                @Query @With(Frozen.class) interface Ice { @FromParent PositionReader position(); }
                @EcsSystem @Without(Frozen.class)
                static void run(PositionWriter p, EntityQuery<Ice> all) {} // <- Demo.run, Ice, Position
                """);
    }

    @TestFactory
    Stream<DynamicTest> queries() {
        return refused("MECS006", """
                == a class
                @Query static class Near {} // <- Near, interface
                == an annotation type
                @Query @interface Near {} // <- Near, interface
                == a private interface
                @Query private interface Near { Entity entity(); } // <- Near, private
                == a generic interface
                @Query interface Near<T> { Entity entity(); } // <- Near, type parameter
                == a sealed interface
                @Query sealed interface Near { Entity entity(); } // <- Near, sealed
                record Only(Entity entity) implements Near {}
                == a method with parameters
                @Query interface Near {
                    PositionReader position(int index); // <- Near.position
                }
                == a generic method
                @Query interface Near { <T> Entity entity(); } // <- Near.entity
                == a primitive, in a query that a system uses
                @Query interface Near {
                    float x(); // <- Near.x, float
                }
                @EcsSystem static void run(EntityQuery<Near> all) {}
                == nothing
                @Query interface Near { void touch(); } // <- Near.touch, void
                == a service
                @Query interface Near { Tick tick(); } // <- Near.tick, Tick
                == a message
                @Query interface Near { PingReader ping(); } // <- Near.ping, Ping
                == a query
                @Query interface Near { EntityQuery<Near> others(); } // <- Near.others
                == a singleton
                @Query interface Near { ArenaReader arena(); } // <- Near.arena, Arena, singleton
                == a previous writer
                @Query interface Near { @Previous PositionWriter position(); } // <- Near.position, @Previous
                == a parent's writer
                @Query interface Near { @FromParent PositionWriter position(); } // <- Near.position, @FromParent
                == an optional entity
                @Query interface Near { @Maybe Entity entity(); } // <- Near.entity, @Maybe
                == a filter on a method
                @Query interface Near { @With(Frozen.class) Entity entity(); } // <- Near.entity, @With
                == a filter that is not inherited
                @With(Frozen.class) interface Cold {}
                @Query interface Near extends Cold {} // <- Near, Cold, @With
                == a filter of a message
                @Query @With(Ping.class) interface Near { Entity entity(); } // <- Near, Ping
                == a filter that excludes a term
                @Query @Without(Position.class) interface Near { Position position(); } // <- Near, Position
                """);
    }

    @Test
    void lookAlikesAreAccepted() throws Exception {
        assertAccepted("""
                @Component record Heat(int degrees) {}
                interface Located { PositionReader position(); Entity entity(); }
                interface Known { Entity entity(); }
                @Query interface Near extends Located, Known {
                    int LIMIT = 3;
                    @Maybe Velocity velocity();
                    @FromParent @Previous HeatReader warmth();
                    default float x() { return position().x(); }
                    static int limit() { return LIMIT; }
                    @Override String toString();
                }
                @Query interface Anything {}
                @Query interface Past { @Previous PositionReader position(); }
                @Query @With(Frozen.class) interface Ice { VelocityReader velocity(); }
                @EcsSystem static void move(PositionWriter p, @Previous Position was, EntityQuery<Past> all) {}
                @EcsSystem @Without(Frozen.class) static void slide(VelocityWriter v, EntityQuery<Ice> ice) {}
                @EcsSystem static void warm(HeatWriter h, @FromParent HeatReader parent, @Maybe Frozen frozen) {}
                @EcsSystem static void index(@Builds Grid grid, EntityQuery<Seen> all, Arena a, @Scratch Grid spare) {}
                @EcsSystem static void use(@Resource Grid grid, EntityQuery<Anything> all, EntityQuery<Near> near) {}
                @EcsSystem static void sort(@Scratch ArrayList<Entity> found, @Scratch StringBuilder text) {}
                @Interpreter static void on(Ping ping, ArenaWriter arena, EntityLibrary library, Rng rng, Tick tick) {}
                @Interpreter static void push(PushReader push, Entity e, @Maybe HeatWriter h, @FromParent Heat up) {}
                @Startup static void begin(EntityLibrary library) {
                    library.spawn(new Position(1), new Velocity(2), new Heat(3));
                }
                """);
    }
}
