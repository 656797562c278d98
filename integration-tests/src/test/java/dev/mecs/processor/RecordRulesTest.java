package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What a component or a message may be, and may hold. */
class RecordRulesTest {
    @TestFactory
    Stream<DynamicTest> fieldTypes() {
        return refused("MECS003", """
                == a collection
                @Component record Bag(int size,
                    List<Entity> items) {} // <- Bag.items, List => @Capacity
                == a box
                @Component record Bag(Integer size) {} // <- Bag.size, Integer => int
                == an object
                @Message record Bag(Object item) {} // <- Bag.item, Object
                == a class
                @Component record Bag(Grid grid) {} // <- Bag.grid, Grid
                == an interface
                @Component record Bag(Runnable job) {} // <- Bag.job, Runnable
                == an accessor
                @Component record Bag(PositionReader at) {} // <- Bag.at, PositionReader
                == a generic record
                record Pair<T>(T first, T second) {}
                @Component record Bag(Pair<Entity> pair) {} // <- Bag.pair, Pair
                == a string without a capacity
                @Component record Name(String text) {} // <- Name.text, @Capacity => @Capacity(
                == an array without a capacity
                @Message record Bag(int[] items) {} // <- Bag.items, @Capacity => @Capacity(
                == varargs without a capacity
                @Component record Bag(int... items) {} // <- Bag.items, @Capacity
                == a capacity of zero
                @Component record Bag(@Capacity(0) int[] items) {} // <- Bag.items, 0
                == a negative capacity
                @Component record Name(@Capacity(-3) String text) {} // <- Name.text, -3
                == a capacity on a scalar
                @Component record Bag(@Capacity(4) int size) {} // <- Bag.size, @Capacity
                == an array of arrays
                @Component record Board(@Capacity(4) int[][] cells) {} // <- Board.cells, int[][] => record
                == an array of strings
                @Component record Crew(@Capacity(4) String[] names) {} // <- Crew.names, String[] => record
                == an array of objects
                @Component record Bag(@Capacity(4) Grid[] grids) {} // <- Bag.grids, Grid
                == a record that holds itself
                @Component record Node(Node next) {} // <- Node.next => Entity
                == a record that holds an array of itself
                @Component record Node(@Capacity(2) Node[] children) {} // <- Node.children => Entity
                == records that hold each other
                record Left(Right right) {}
                record Right(Left left) {} // <- Right.left, Left
                @Component record Tree(Left root) {}
                == a bad field in a record that two others hold
                record Label(String text) {} // <- Label.text, @Capacity
                @Component record Sign(Label front, Label back) {}
                @Message record Paint(Label label) {}
                == a bad component that systems and queries use
                @Component record Name(String text, int age) {} // <- Name.text
                @Query interface Named { NameReader name(); }
                @EcsSystem static void age(NameWriter name) { name.age(name.text().length()); }
                @EcsSystem @With(Name.class) static void greet(Name name, EntityQuery<Named> all) {}
                == a bad record whose nested accessors are named
                record Point(float x) {}
                @Component record Path(Point start, List<Point> rest) {} // <- Path.rest
                static float x(PathReader.PointReader point, PathWriter.PointWriter other) { return point.x(); }
                """);
    }

    @TestFactory
    Stream<DynamicTest> sizes() {
        return refused("MECS004", """
                == one byte over
                @Component record Big(@Capacity(511) byte[] bytes) {} // <- Big, 513, 512
                == a message
                @Message record Big(@Capacity(64) long[] values) {} // <- Big, 513, 512
                == a string
                @Component record Big(@Capacity(600) String text) {} // <- Big, 602, 512 => text
                == arrays in arrays
                record Row(@Capacity(16) int[] cells) {}
                @Component record Big(@Capacity(8) Row[] rows) {} // <- Big, 521, 512 => rows
                == a size that overflows an int
                @Component record Big(@Capacity(1 << 29) long[] values) {} // <- Big, 512
                == a size that overflows a long
                record Row(@Capacity(1 << 30) long[] cells) {}
                record Plane(@Capacity(1 << 30) Row[] rows) {}
                @Component record Big(@Capacity(1 << 30) Plane[] planes) {} // <- Big, 512
                """);
    }

    @TestFactory
    Stream<DynamicTest> logic() {
        return refused("MECS005", """
                == an instance method
                @Component record Health(int points) {
                    boolean isDead() { return points <= 0; } // <- Health, isDead => static
                }
                == an explicit accessor
                @Component record Health(int points) {
                    public int points() { return 7; } // <- Health, points
                }
                == toString
                @Component record Health(int points) {
                    @Override public String toString() { return "hp"; } // <- Health, toString
                }
                == a compact constructor
                @Component record Health(int points) {
                    Health { points = Math.max(0, points); } // <- Health, constructor => static
                }
                == a canonical constructor
                @Component record Health(int points) {
                    Health(int points) { this.points = -points; } // <- Health, constructor
                }
                """);
    }

    @TestFactory
    Stream<DynamicTest> declarations() {
        return refused("MECS006", """
                == a component that is a class
                @Component static class Health { int points; } // <- Health, record
                == a component that is an enum
                @Component enum Mood { CALM } // <- Mood, record
                == a message that is a class
                @Message static class Hit {} // <- Hit, record
                == a misplaced component that a system uses
                @Component static class Health { int points; } // <- Health, record
                @EcsSystem @With(Health.class) static void heal(HealthWriter health) {}
                @EcsSystem static void show(Health health) {}
                == a private component
                @Component private record Health(int points) {} // <- Health, private
                == a component in a private class
                private static class Parts {
                    @Component record Health(int points) {} // <- Health, private
                }
                == a generic component
                @Component record Slot<T>(int index) {} // <- Slot, type parameter
                == a generic message
                @Message record Fill<T>(int index) {} // <- Fill, type parameter
                == both a component and a message
                @Component @Message record Hit(int points) {} // <- Hit, @Component, @Message
                == a recipient in a component
                @Component record Aim(@Recipient Entity target) {} // <- Aim.target, @Recipient
                == a recipient that is no entity
                @Message record Hit(@Recipient int target) {} // <- Hit.target, Entity
                == a recipient that is an array
                @Message record Hit(@Recipient @Capacity(2) Entity[] all) {} // <- Hit.all, one recipient => group?
                == two recipients
                @Message record Hit(@Recipient Entity first,
                    @Recipient Entity second) {} // <- Hit, first, second => @Recipient
                == a recipient in a nested record
                record Address(@Recipient Entity to) {} // <- Address.to, @Recipient
                @Message record Hit(Address address) {}
                == a toggled singleton
                @Component(singleton = true, toggled = true) record Night() {} // <- Night, singleton => toggled
                == a relation in a message
                @Message record Hit(@Relation Entity target) {} // <- Hit.target, @Relation
                == a relation that is no entity
                @Component record Aim(@Relation long target) {} // <- Aim.target, Entity
                == a relation in a singleton
                @Component(singleton = true) record Boss(@Relation Entity who) {} // <- Boss.who, singleton
                == a relation in a nested component
                @Component record Family(ChildOf link) {} // <- Family.link.parent, @Relation
                == a relation in a nested record
                record Link(@Relation Entity to) {} // <- Link.to, @Relation
                @Component record Aim(Link link) {}
                """);
    }

    @Test
    void lookAlikesAreAccepted() throws Exception {
        assertAccepted("""
                enum Mood { CALM { @Override int heat() { return 0; } }; int heat() { return 1; } }
                interface Marker {}
                record Vec(float x, float y) { float length() { return x + y; } }
                record Nothing() {}
                record Label(@Capacity(8) String text) {}
                record Unstored(String text, List<Entity> items) {}
                @Component record Full(@Capacity(510) byte[] bytes) {}
                @Component record AlsoFull(@Capacity(255) short[] values, boolean last) {}
                @Component record Crew(Mood mood, Nothing n, @Capacity(4) Label[] names, @Capacity(2) int... ages) {}
                @Component record Box(Vec min, Vec max, Position origin, @Capacity(3) Nothing[] gaps) {}
                @Component record Rope(@Relation Entity from, @Relation(onDestroy = OnDestroy.REMOVE) Entity to) {}
                @Component record Health(int points) implements Marker {
                    static final Health FULL = new Health(100);
                    Health() { this(1); }
                    Health(long points) { this((int) points); }
                    static boolean isDead(HealthReader health) { return health.points() <= 0; }
                }
                @Message record Hit(int points) {
                    Hit { if (points < 0) throw new IllegalArgumentException(); }
                    boolean harmless() { return points == 0; }
                }
                @Startup static void fill(EntityLibrary library) {
                    library.spawn(new Health(), new Full(new byte[510]), new Rope(Entity.NONE, Entity.NONE));
                    library.spawn(new Crew(Mood.CALM, new Nothing(), new Label[] {new Label("Ann")}, 30, 40));
                }
                """);
    }
}
