package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Fresh;
import dev.mecs.sample.arena.sim.Components.Gun;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Look;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Events.Collected;
import dev.mecs.sample.arena.sim.Queries.Target;
import dev.mecs.sample.arena.sim.Wounds.Damage;
import java.util.Optional;

/** Drops weapons and supplies, and gives them to the heroes who touch them. */
final class Pickups {
    private static final int KILLS_PER_DROP = 70;
    private static final int FRESH_TICKS = 20 * Arena.TICKS_PER_SECOND;
    private static final float REACH = 1;
    private static final int BLAST_DAMAGE = 40;

    private Pickups() {}

    @Message
    record Collect(@Recipient Entity hero, Entity pickup) {}

    @Query
    @With(Pickup.class)
    interface Lying {
        Entity entity();

        PositionReader position();
    }

    static void maybeDrop(Position at, EntityLibrary library, Rng rng) {
        if (rng.nextInt(KILLS_PER_DROP) > 0) return;
        Prefab[] kinds = rng.nextInt(3) == 0 ? Weapon.values() : Supply.values();
        library.setFor(library.spawn(kinds[rng.nextInt(kinds.length)], at), new Fresh(), FRESH_TICKS);
    }

    @OnRemoved(Fresh.class)
    static void vanish(Entity pickup, EntityLibrary library) {
        library.destroy(pickup);
    }

    @EcsSystem
    @With(Hero.class)
    @Without(Down.class)
    static void touch(Entity hero, Position at, EntityQuery<Lying> pickups, Commands commands) {
        Lying pickup = pickups.nearestOrNull(at.x(), at.y(), REACH);
        if (pickup != null) commands.loopback(new Collect(hero, pickup.entity()));
    }

    @Interpreter
    @Without(Down.class)
    static void collect(
            Collect collect,
            HealthWriter health,
            Position at,
            Owner owner,
            Gun held,
            MatchReader match,
            EntityQuery<Target> enemies,
            EntityLibrary library,
            Commands commands) {
        if (!library.isAlive(collect.pickup())) return; // Another hero took it in this tick.
        Optional<Gun> gun = library.find(collect.pickup(), Gun.class);
        // The lobby's weapons stay, so that everyone can try each.
        boolean stays = gun.isPresent() && match.phase() == Phase.LOBBY;
        if (stays && gun.get().equals(held)) return;
        Pickup pickup = library.get(collect.pickup(), Pickup.class);
        health.points(Math.min(health.max(), health.points() + pickup.heal()));
        for (Target enemy : enemies.within(at.x(), at.y(), pickup.blast())) {
            commands.loopback(new Damage(enemy.entity(), BLAST_DAMAGE, owner.player()));
        }
        gun.ifPresent(taken -> library.set(collect.hero(), taken));
        commands.sendAbout(
                collect.pickup(),
                new Collected(
                        collect.hero(),
                        library.get(collect.pickup(), Look.class).sprite(),
                        pickup.blast()));
        if (!stays) library.destroy(collect.pickup());
    }
}
