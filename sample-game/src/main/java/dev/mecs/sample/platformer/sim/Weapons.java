package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Predictable;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Rng;
import org.jspecify.annotations.Nullable;

/**
 * Gives each hero a gun, and fires it. The gun is a child entity, which reads its holder's buttons and is destroyed
 * with it.
 */
final class Weapons {
    static final int COOLDOWN_TICKS = 15;

    /** Less than half a hero's width, so that the muzzle is never inside a wall. */
    private static final float REACH = 0.3f;

    private static final float SPREAD = 0.3f;

    private Weapons() {}

    @OnAdded(Hero.class)
    static void arm(Entity hero, Position position, EntityLibrary library) {
        library.spawn(new Weapon(0), new ChildOf(hero), new Held(REACH), position);
    }

    @EcsSystem
    static void fire(
            Entity entity,
            WeaponWriter weapon,
            PositionReader muzzle,
            @FromParent @Nullable ControlsReader controls,
            @FromParent @Nullable FacingReader facing,
            @Predictable Rng rng,
            Commands commands) {
        if (weapon.cooldownTicks() > 0) weapon.cooldownTicks(weapon.cooldownTicks() - 1);
        if (controls == null || facing == null || !controls.fire() || weapon.cooldownTicks() > 0) return;

        weapon.cooldownTicks(COOLDOWN_TICKS);
        Bullets.spawn(commands, muzzle.toRecord(), facing.way(), rng.nextFloat(-SPREAD, SPREAD));
        commands.send(new Events.ShotFired(entity));
    }
}
