package dev.mecs.behaviour.tables;

import com.sun.management.ThreadMXBean;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.memory.Memory;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** Twelve tags make 4,096 tables. */
@EcsGame
final class TagsGame {
    @Component
    record Count(int ticks) {}

    @Component(singleton = true)
    record Order(long digest) {}

    @Component
    record T0() {}

    @Component
    record T1() {}

    @Component
    record T2() {}

    @Component
    record T3() {}

    @Component
    record T4() {}

    @Component
    record T5() {}

    @Component
    record T6() {}

    @Component
    record T7() {}

    @Component
    record T8() {}

    @Component
    record T9() {}

    @Component
    record T10() {}

    @Component
    record T11() {}

    static final List<Object> TAGS = List.of(
            new T0(), new T1(), new T2(), new T3(), new T4(), new T5(), new T6(), new T7(), new T8(), new T9(),
            new T10(), new T11());

    @Message
    record Take() {}

    @Query
    interface Counted {
        Entity entity();

        CountReader count();
    }

    @Query
    @Without(T0.class)
    interface Free {
        Entity entity();

        CountReader count();
    }

    @EcsSystem
    static void count(CountWriter count) {
        count.ticks(count.ticks() + 1);
    }

    @EcsSystem
    static void digest(OrderWriter order, EntityQuery<Counted> all) {
        long digest = 0;
        for (Counted each : all) {
            digest = digest * 31 + each.entity().index();
        }
        order.digest(digest);
    }

    @Interpreter
    static void takeTwo(Take take, EntityQuery<Free> free, EntityLibrary library) {
        int taken = 0;
        for (Free slot : free) {
            library.set(slot.entity(), new T0());
            if (++taken == 2) return;
        }
    }

    /** An entity that has the tags whose bits are set. */
    static Entity spawn(Simulation sim, int tags) {
        List<Object> parts = new ArrayList<>(List.of(new Count(0)));
        for (int tag = 0; tag < TAGS.size(); tag++) {
            if ((tags >> tag & 1) != 0) parts.add(TAGS.get(tag));
        }
        return sim.edit().spawn(parts.toArray());
    }

    /** Prints a number of bytes. */
    public static void main(String[] args) {
        Simulation.builder(TagsGameRegistry.get()).build().close();
        System.out.print(args[0].equals("take") ? allocatedByTaking() : heldByEachEmptyTable(args[0].equals("loaded")));
    }

    private static long heldByEachEmptyTable(boolean loaded) {
        int tables = 1 << TAGS.size();
        Snapshot saved = savedWithEmptyTables(tables);
        long before = held();
        try (Simulation sim =
                loaded ? Simulation.builder(TagsGameRegistry.get()).build() : withEmptyTables(tables)) {
            if (loaded) sim.restore(saved);
            long bytes = held() - before;
            Reference.reachabilityFence(saved);
            return bytes / tables;
        }
    }

    private static Snapshot savedWithEmptyTables(int tables) {
        try (Simulation sim = withEmptyTables(tables)) {
            return sim.snapshot();
        }
    }

    private static Simulation withEmptyTables(int tables) {
        Simulation sim = Simulation.builder(TagsGameRegistry.get()).build();
        for (int tags = 0; tags < tables; tags++) {
            spawn(sim, tags);
        }
        sim.tick();
        sim.checksum();
        sim.entities().with().forEach(sim.edit()::destroy);
        spawn(sim, 0);
        sim.advance(100);
        return sim;
    }

    private static long held() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() + Memory.used();
    }

    private static long allocatedByTaking() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Simulation sim = Simulation.builder(TagsGameRegistry.get())
                .only("TagsGame.takeTwo")
                .build()) {
            sim.edit().spawnMany(4, new Count(0));
            sim.submit(new Take());
            sim.tick();
            sim.edit().spawnMany(500_000, new Count(0));
            sim.tick();
            sim.submit(new Take());
            long before = threads.getCurrentThreadAllocatedBytes();
            sim.tick();
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            if (sim.entities().with(T0.class).size() != 4) throw new AssertionError("Two were not taken each time");
            return allocated;
        }
    }
}
