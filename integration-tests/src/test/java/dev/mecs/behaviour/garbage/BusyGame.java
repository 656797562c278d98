package dev.mecs.behaviour.garbage;

import com.sun.management.ThreadMXBean;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import java.lang.management.ManagementFactory;

/** Looks up, scans, messages, spawns and moves entities in each tick, over several pages, in ordinary code. */
@EcsGame
final class BusyGame {
    private static final int ENTITIES = 2_000;

    @Component
    record Position(float x) {}

    @Component
    record Friend(Entity entity) {}

    @Component
    record Busy(int since) {}

    @Component(history = 4)
    record Spark(float x, float y) {}

    @Component
    record Heat(int degrees) {}

    @Component(toggled = true)
    record Warm(int degrees) {}

    @Component(singleton = true)
    record Total(long heard) {}

    @Component(singleton = true)
    record Sum(float x) {}

    @Message
    record Noise(int loudness) {}

    @Query
    interface Placed {
        @Previous
        PositionReader position();
    }

    private static final Prefab EMBER = Prefab.of(new Heat(1)).child(Prefab.of(new Heat(2)));

    @EcsSystem
    static void follow(PositionWriter position, FriendReader friend, EntityQuery<Placed> placed) {
        Placed found = placed.findOrNull(friend.entity());
        if (found != null) position.x(found.position().x() + 1);
    }

    @EcsSystem
    static void add(SumWriter sum, EntityQuery<Placed> placed) {
        float x = 0;
        for (Placed each : placed) {
            x += each.position().x();
        }
        sum.x(x);
    }

    @EcsSystem
    @With(Friend.class)
    @Without(Busy.class)
    static void begin(Entity entity, Commands commands) {
        commands.set(entity, new Busy(1));
    }

    @EcsSystem
    @With(Busy.class)
    static void end(Entity entity, Commands commands) {
        commands.remove(entity, Busy.class);
    }

    @EcsSystem
    static void shout(PositionReader position, Commands commands) {
        commands.loopback(new Noise(1));
    }

    @EcsSystem
    static void strike(PositionReader position, Commands commands) {
        commands.spawn(new Spark(position.x(), 0), new Heat(9));
        commands.spawn(EMBER, new Spark(position.x(), 1));
    }

    @EcsSystem
    @With(Spark.class)
    static void fade(Entity entity, Commands commands) {
        commands.destroy(entity);
    }

    /** Half of the timers are renewed while they wait, and half once they have expired. */
    @EcsSystem
    @With(Friend.class)
    static void warm(Entity entity, Commands commands) {
        commands.setFor(entity, new Warm(1), entity.index() % 2 == 0 ? 1 : 1_000);
    }

    @Interpreter
    static void hear(NoiseReader noise, TotalWriter total) {
        total.heard(total.heard() + noise.loudness());
    }

    /** Prints the bytes that the best pair of ticks allocated. */
    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Simulation sim = Simulation.builder(BusyGameRegistry.get()).build()) {
            sim.edit()
                    .spawnMany(ENTITIES, new Position(0), new Friend(sim.edit().spawn(new Position(0))));
            long best = Long.MAX_VALUE;
            while (best > 0 && sim.tickNumber() < 20_000) {
                long before = threads.getCurrentThreadAllocatedBytes();
                sim.advance(2);
                best = Math.min(best, threads.getCurrentThreadAllocatedBytes() - before);
            }
            if (sim.entities().singleton(Total.class).heard() != (sim.tickNumber() - 1) * (ENTITIES + 1)) {
                throw new AssertionError("The messages were not delivered");
            }
            System.out.print(best);
        }
    }
}
