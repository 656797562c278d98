package dev.mecs.behaviour.garbage.search;

import com.sun.management.ThreadMXBean;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;
import java.lang.management.ManagementFactory;

/** A game that makes each kind of search, from systems, interpreters and the host, so the JIT has seen every path. */
@EcsGame
public final class Shoal {
    private static final int FISH = 400;

    private Shoal() {}

    @Component
    @Coordinates
    record Position(float x, float y) {}

    @Component
    record School(@Indexed int number) {}

    @Component
    record Mates(float sum) {}

    @Component
    record Shark() {}

    @Component(singleton = true)
    record Catch(float sum) {}

    @Message
    record Cast(float x) {}

    @Query
    interface Near {
        PositionReader position();
    }

    @Query
    @With(School.class)
    interface Schooled {
        PositionReader position();
    }

    @Query
    @With(Shark.class)
    @OrderBy(value = Position.class, field = "x")
    interface Hunting {
        PositionReader position();
    }

    @EcsSystem
    static void swim(PositionWriter position, SchoolReader school, Commands commands) {
        position.x((position.x() + 0.125f * school.number()) % 20);
        commands.loopback(new Cast(position.x()));
    }

    @EcsSystem
    static final class Look {
        private Look() {}

        @Step(1)
        static void around(MatesWriter mates, PositionReader position, EntityQuery<Near> near) {
            float sum = 0;
            for (Near other : near.within(position.x(), position.y(), 2)) {
                sum += other.position().x();
            }
            for (Near other : near.within(position.x(), position.y(), 4)) {
                sum += other.position().y();
                if (other.position().x() > position.x()) break;
            }
            mates.sum(sum);
        }

        @Step(2)
        static void atSchool(MatesWriter mates, SchoolReader school, EntityQuery<Schooled> schooled) {
            for (Schooled other : schooled.where(School.class, school.number())) {
                mates.sum(mates.sum() + other.position().x());
            }
        }

        @Step(3)
        static void atSharks(MatesWriter mates, PositionReader position, EntityQuery<Hunting> sharks) {
            for (Hunting shark : sharks) {
                mates.sum(mates.sum() / 2 + shark.position().x());
            }
            mates.sum(mates.sum()
                    + sharks.nearestOrNull(position.x(), position.y(), Float.POSITIVE_INFINITY)
                            .position()
                            .x());
        }
    }

    /** It could edit, so its results are tested again as it comes to them. */
    @Interpreter
    static void cast(CastReader cast, CatchWriter caught, EntityQuery<Hunting> sharks, EntityLibrary library) {
        for (Hunting shark : sharks.within(cast.x(), 0, 50)) {
            if (shark.position().y() >= 0) caught.sum(caught.sum() + 1);
        }
    }

    /** Prints the bytes that the best of all ticks allocated . */
    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Simulation sim = Simulation.builder(ShoalRegistry.get()).build()) {
            for (int i = 0; i < FISH; i++) {
                Entity fish = sim.edit().spawn(new Position(i % 20, i / 20f), new School(i % 40), new Mates(0));
                if (i % 100 == 0) sim.edit().set(fish, new Shark());
            }
            long best = Long.MAX_VALUE;
            while (best > 0 && sim.tickNumber() < 1000) {
                for (Schooled fish : sim.entities().query(Schooled.class).within(5, 5, 3)) {
                    if (fish.position().x() > 8) throw new AssertionError("It is too far");
                }
                long before = threads.getCurrentThreadAllocatedBytes();
                sim.tick();
                best = Math.min(best, threads.getCurrentThreadAllocatedBytes() - before);
            }
            if (sim.entities().singleton(Catch.class).sum() != (sim.tickNumber() - 1) * FISH * 4) {
                throw new AssertionError("The sharks were not found");
            }
            System.out.print(best);
        }
    }
}
