package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 holds where the code that runs is not named in the call. */
class HiddenCallsTest {
    @TestFactory
    Stream<DynamicTest> nativeReflectiveAndGenericCalls(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                == a native method
                static native int clock();
                public static void run() { use(clock()); } // <- native method, clock => host
                > use(Plain.class.getDeclaredMethod("hashCode").invoke(new Plain())); // <- Method.invoke => lambda
                > use(Plain.class.getDeclaredField("n").getInt(new Plain())); // <- Field.getInt
                > use(Plain.class.getDeclaredFields()); // <- Class.getDeclaredFields
                > use(Plain.class.getSimpleName() + java.lang.reflect.Array.newInstance(Plain.class, 1).getClass());
                > use(List.of(Kind.A).hashCode()); // <- Kind.hashCode
                > use("all " + List.of(new Plain())); // <- Plain.toString
                == an equals that only a list calls
                static class Box { public boolean equals(Object other) { return Math.random() > 0; } } // <- Box.equals
                public static void run() { use(List.of(new Box()).contains(new Box())); }
                == a toString that only a list calls
                static class Box { public String toString() { return "" + System.nanoTime(); } } // <- Box.toString
                public static void run() { use(List.of(new Box()).toString()); }
                == entities that are typed T
                static <T> boolean same(T first, T second) { return first == second; } // <- two Entity values
                public static void run() { use(same(Entity.fromBits(n()), Entity.NONE)); }
                == other objects that are typed T
                static <T> boolean same(T first, T second) { return first == second; }
                public static void run() { use(same(Kind.A, Kind.B)); }
                > use(new IdentityHashMap<Entity, Kind>().get(Entity.NONE)); // <- IdentityHashMap
                == a static object that is changed through another
                static final Plain SHARED = new Plain();
                record Holder(Plain plain) { void bump() { plain.n++; } }
                public static void run() { new Holder(SHARED).bump(); } // <- SHARED => Holder.bump
                == one that an exception carries
                static final Plain SHARED = new Plain();
                static class Found extends Exception { Plain plain; }
                static void find() throws Found {
                    Found found = new Found(); found.plain = SHARED; throw found; } // <- SHARED
                public static void run() { try { find(); } catch (Found found) { found.plain.n++; } }
                == a list in an enum constant
                enum Team { RED; final List<Kind> members = new ArrayList<>(); }
                public static void run() { Team.values()[0].members.add(Kind.A); } // <- Team.members
                """, folder);
    }

    @Test
    void functionsAndHashCodesInAGame() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    enum Kind { A; Object texture; int weight; }
                    @Component record Seed(int n) {}
                    static int mix(Object any) { return any.hashCode() * 31; } // <- Game.seed, Kind.hashCode
                    @EcsSystem static void seed(SeedWriter seed) { seed.n(mix(Kind.A) + Kind.A.weight); }
                    @EcsSystem static void roll(@Resource DoubleSupplier dice) { dice.getAsDouble(); }
                    @EcsSystem static void ask(@Resource IntSupplier elsewhere) {
                        elsewhere.getAsInt(); // <- IntSupplier.getAsInt, cannot see its code => this project
                    }
                    static void host(Simulation.Builder builder) {
                        Kind.A.texture = new Object();
                        builder.resource(DoubleSupplier.class, () -> Math.random()); // <- Game.roll, Math.random
                    }
                }
                """));
    }
}
