package dev.mecs.behaviour.garbage;

import com.sun.management.ThreadMXBean;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Looks up, messages and moves every entity in each tick, over several pages. */
@EcsGame
final class BusyGame {
    private static final int ENTITIES = 2_000;

    @Component
    record Position(float x) {}

    @Component
    record Busy() {}

    @Message
    record Nudge(@Recipient Entity entity, float by) {}

    /** Work whose records are made beforehand, so that the game's own code allocates nothing. */
    record Chores(List<Nudge> nudges, Busy busy) {}

    @Query
    interface Placed {
        PositionReader position();
    }

    @EcsSystem
    static void bustle(EntityQuery<Placed> placed, Commands commands, Tick tick, @Resource Chores chores) {
        for (int i = 0; i < chores.nudges().size(); i++) {
            Nudge nudge = chores.nudges().get(i);
            Placed found = placed.findOrNull(nudge.entity());
            if (found != null && found.position().x() >= 0) {
                commands.loopback(nudge);
            }
            if (tick.number() % 2 == 0) {
                commands.set(nudge.entity(), chores.busy());
            } else {
                commands.remove(nudge.entity(), Busy.class);
            }
        }
    }

    @Interpreter
    static void nudge(NudgeReader nudge, PositionWriter position) {
        position.x(position.x() + nudge.by());
    }

    /** Prints the bytes that the best pair of ticks allocated. */
    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Chores chores = new Chores(new ArrayList<>(), new Busy());
        try (Simulation sim = Simulation.builder(BusyGameRegistry.get())
                .resource(Chores.class, chores)
                .build()) {
            List<Entity> all = sim.edit().spawnMany(ENTITIES, new Position(0));
            all.forEach(entity -> chores.nudges().add(new Nudge(entity, 1)));
            long best = Long.MAX_VALUE;
            while (best > 0 && sim.tickNumber() < 2_000) {
                long before = threads.getCurrentThreadAllocatedBytes();
                sim.advance(2);
                best = Math.min(best, threads.getCurrentThreadAllocatedBytes() - before);
            }
            if (sim.entities().get(all.get(0), Position.class).x() != sim.tickNumber() - 1) {
                throw new AssertionError("The messages were not delivered");
            }
            System.out.print(best);
        }
    }
}
