package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.OwnerReader;

/** Each pickup chooses its taker, so two heroes can never both get it. Each kind's effect is a message. */
final class Pickups {
    private static final Size SIZE = new Size(0.3f, 0.3f);

    private Pickups() {}

    @Query
    interface Taker {
        Entity entity();

        HeroReader hero();

        OwnerReader owner();

        PositionReader position();

        Size size();
    }

    @Message
    record EarnCoin(@Recipient Entity player) {}

    @Message
    record Heal(@Recipient Entity hero) {}

    @Message
    record LightLamp(float x, float y) {}

    static void spawn(EntityLibrary library, Position position, Pickup.Kind kind) {
        library.spawn(new Pickup(kind), position, SIZE);
    }

    @EcsSystem
    static void offer(
            Entity entity, PickupReader pickup, PositionReader position, EntityQuery<Taker> takers, Commands commands) {
        for (Taker taker : takers) {
            PositionReader at = taker.position();
            if (!Collision.overlap(at.x() - position.x(), at.y() - position.y(), taker.size(), SIZE)) continue;
            commands.loopback(
                    switch (pickup.kind()) {
                        case COIN -> new EarnCoin(taker.hero().player());
                        case HEART -> new Heal(taker.entity());
                        case LAMP -> new LightLamp(position.x(), position.y());
                    });
            commands.send(new Events.Collected(taker.owner().player(), pickup.kind()));
            commands.destroy(entity);
            return;
        }
    }

    @Interpreter
    static void earnCoin(EarnCoin coin, ScoreWriter score) {
        score.coins(score.coins() + 1);
    }

    /** A heart does not undo a fatal blow of the same tick. */
    @Interpreter
    static void heal(Heal heal, HealthWriter health) {
        if (health.points() > 0) health.points(Math.min(health.points() + 1, Heroes.MAX_HEALTH));
    }

    @Interpreter
    static void lightLamp(LightLamp lamp, CheckpointWriter checkpoint) {
        checkpoint.set(new Checkpoint(lamp.x(), lamp.y()));
    }
}
