package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;

/**
 * Lets heroes collect coins, hearts and lamps. The system runs for each pickup and chooses one hero, so two can never
 * both get it. Each kind's effect is a message.
 *
 * <p>The components, messages and query, and the declaration of {@link #offer}, are rows in
 * {@code src/main/assets/pickups.sql}.
 */
final class Pickups {
    private static final Size SIZE = new Size(0.3f, 0.3f);

    private Pickups() {}

    static void spawn(EntityLibrary library, Position position, PickupKind kind) {
        library.spawn(new Pickup(kind), position, SIZE);
    }

    /** This is a system, although it has no annotation: its row in {@code mecs_systems} declares it. */
    static void offer(
            Entity entity, PickupReader pickup, PositionReader position, EntityQuery<Taker> takers, Commands commands) {
        for (Taker taker : takers) {
            PositionReader at = taker.position();
            Size size = taker.size().toRecord();
            if (!Collision.overlap(at.x() - position.x(), at.y() - position.y(), size, SIZE)) continue;
            commands.loopback(
                    switch (pickup.kind()) {
                        case COIN -> new EarnCoin(taker.hero().player());
                        case HEART -> new Heal(taker.entity());
                        case LAMP -> new LightLamp(position.x(), position.y());
                    });
            commands.send(new Events.Collected(taker.owner().player(), pickup.kind(), position.x(), position.y()));
            commands.destroy(entity);
            return;
        }
    }

    @Interpreter
    static void earnCoin(EarnCoin coin, ScoreWriter score) {
        score.coins(score.coins() + 1);
    }

    /** A heart does not undo fatal damage from the same tick. */
    @Interpreter
    static void heal(Heal heal, HealthWriter health) {
        if (health.points() > 0) health.points(Math.min(health.points() + 1, Heroes.MAX_HEALTH));
    }

    @Interpreter
    static void lightLamp(LightLamp lamp, CheckpointWriter checkpoint) {
        checkpoint.set(new Checkpoint(lamp.x(), lamp.y()));
    }
}
