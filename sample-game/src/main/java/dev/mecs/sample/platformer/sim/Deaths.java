package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Rng;

/**
 * Removes enemies and heroes whose health has reached 0, and respawns heroes. It observes health, so an entity dies
 * once, however many hits it took in the tick and whatever dealt them.
 */
final class Deaths {
    static final int RESPAWN_TICKS = 90;

    private Deaths() {}

    @Message
    record Respawn(@Recipient Entity player) {}

    @OnChanged(Health.class)
    static void enemyDies(
            Entity enemy,
            HealthReader health,
            LootReader loot,
            Position position,
            Rng rng,
            EntityLibrary library,
            Commands commands) {
        if (health.points() > 0) return;
        Pickups.spawn(library, position, rng.nextFloat() < loot.heartChance() ? PickupKind.HEART : PickupKind.COIN);
        commands.send(new Events.EnemyDied(position.x(), position.y()));
        library.destroy(enemy);
    }

    @OnChanged(Health.class)
    static void heroDies(
            Entity entity,
            HealthReader health,
            Hero hero,
            Owner owner,
            Position position,
            EntityLibrary library,
            Commands commands) {
        if (health.points() > 0) return;
        Score score = library.get(hero.player(), Score.class);
        library.set(hero.player(), new Score(score.coins(), score.deaths() + 1));
        commands.send(new Events.HeroDied(owner.player(), position.x(), position.y()));
        commands.loopback(new Respawn(hero.player()), RESPAWN_TICKS);
        library.destroy(entity);
    }

    /** If the player has left meanwhile, the recipient is dead and MECS drops the call. */
    @Interpreter
    static void respawn(Respawn respawn, EntityLibrary library) {
        // A new round may already have spawned the player a hero.
        if (library.referrers(respawn.player(), Hero.class).isEmpty()
                && !library.has(respawn.player(), Escaped.class)) {
            Heroes.spawn(library, respawn.player());
        }
    }
}
