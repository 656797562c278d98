package dev.mecs.behaviour.drift;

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
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Tick;
import java.util.List;

/** Many plain entities. Its {@link Quirk} stands for a change to the code, or for a machine that computes otherwise. */
@EcsGame
public final class DriftGame {
    @Component
    public record Position(float x, float y) {}

    @Component
    public record Velocity(float x, float y) {}

    @Component
    public record Fuse(int ticks) {}

    @Component(singleton = true)
    public record Wind(float force) {}

    @Message
    public record Push(@Recipient Entity entity, float x) {}

    @Query
    public interface Body {
        Entity entity();

        PositionReader position();
    }

    /** In that tick, the entity with that index gains speed. */
    public record Quirk(long tick, int index) {
        public static final Quirk NONE = new Quirk(0, 0);
    }

    private DriftGame() {}

    public static Simulation.Builder builder(Quirk quirk) {
        return Simulation.builder(DriftGameRegistry.get()).resource(Quirk.class, quirk);
    }

    /** Spawns entities that move by (1, 2) in each tick. */
    public static List<Entity> populate(Simulation sim, int count) {
        return sim.edit().spawnMany(count, new Position(0, 0), new Velocity(1, 2));
    }

    @EcsSystem
    static void steer(Entity entity, VelocityWriter velocity, Wind wind, Tick tick, @Resource Quirk quirk) {
        velocity.x(velocity.x() + wind.force());
        if (tick.number() == quirk.tick() && entity.index() == quirk.index()) velocity.y(velocity.y() + 0.5f);
    }

    @EcsSystem
    static void move(PositionWriter position, VelocityReader velocity) {
        position.x(position.x() + velocity.x());
        position.y(position.y() + velocity.y());
    }

    @EcsSystem
    static void burn(Entity entity, FuseWriter fuse, Commands commands) {
        fuse.ticks(fuse.ticks() - 1);
        commands.loopback(new Push(entity, 1));
        if (fuse.ticks() == 0) throw new IllegalStateException("bang");
    }

    @Interpreter
    static void push(Push push, VelocityWriter velocity) {
        velocity.x(velocity.x() + push.x());
    }
}
