package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.AsSeen;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.ServerOnly;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.Tick;
import dev.mecs.sample.arena.sim.Components.Charging;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Fired;
import dev.mecs.sample.arena.sim.Components.Heading;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Velocity;
import dev.mecs.sample.arena.sim.Components.Waiting;
import dev.mecs.sample.arena.sim.Events.Beam;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Queries.Prey;
import dev.mecs.sample.arena.sim.Wounds.Damage;
import org.jspecify.annotations.Nullable;

/** Fires guns, which heroes and enemies have alike, and the heroes' lance. */
public final class Guns {
    public static final float LANCE_LENGTH = 22;
    public static final int CHARGE_TICKS = 90;

    private static final float LANCE_HALF_WIDTH = 0.7f;
    private static final int LANCE_DAMAGE = 60;
    private static final float ENEMY_SIGHT = 18;
    private static final float MUZZLE = 0.6f;

    private Guns() {}

    /** The enemies, where the player who fires the lance saw them. */
    @Query
    @With(Enemy.class)
    interface Sighted {
        Entity entity();

        @AsSeen(snap = Components.TELEPORT)
        PositionReader position();

        BodyReader body();
    }

    @EcsSystem
    @Without({Hero.class, Waiting.class})
    @ServerOnly
    static void aim(AimWriter aim, Position at, EntityQuery<Prey> heroes) {
        Prey prey = heroes.nearestOrNull(at.x(), at.y(), ENEMY_SIGHT);
        aim.firing(prey != null);
        if (prey == null) return;
        aim.radians((float)
                StrictMath.atan2(prey.position().y() - at.y(), prey.position().x() - at.x()));
    }

    /**
     * Each volley is shifted within its fan, so that they leave no lanes. It draws no random number, which a client
     * could not.
     */
    @EcsSystem
    @Without({Waiting.class, Down.class})
    @Predicted
    static void fire(
            Entity shooter,
            GunReader gun,
            AimReader aim,
            Position at,
            @Maybe @Nullable OwnerReader owner,
            Tick tick,
            Commands commands) {
        if (!aim.firing()) return;
        Fired fired = new Fired(owner == null ? 0 : owner.player(), at.x(), at.y());
        float shift = tick.number() * 37 % 97 / 97f;
        for (int i = 0; i < gun.pellets(); i++) {
            float radians = aim.radians() + gun.spread() * ((i + shift) / gun.pellets() - 0.5f);
            Position way = Arena.around(0, 0, radians, 1);
            Position muzzle = new Position(at.x() + way.x() * MUZZLE, at.y() + way.y() * MUZZLE);
            Velocity velocity = new Velocity(way.x() * gun.speed(), way.y() * gun.speed());
            Heading heading = new Heading(radians);
            if (owner == null) commands.spawn(gun.shot(), muzzle, velocity, heading, fired);
            else commands.spawn(gun.shot(), muzzle, velocity, heading, fired, owner.toRecord());
        }
        commands.setFor(shooter, new Waiting(), gun.reload());
    }

    @Interpreter
    @Without({Charging.class, Down.class})
    static void lance(
            Lance lance,
            Position at,
            Owner owner,
            EntityQuery<Sighted> enemies,
            EntityLibrary library,
            Commands commands) {
        Position way = Arena.around(0, 0, lance.aim(), 1);
        float half = LANCE_LENGTH / 2;
        for (Sighted enemy : enemies.within(at.x() + way.x() * half, at.y() + way.y() * half, half)) {
            float aside = (enemy.position().x() - at.x()) * way.y()
                    - (enemy.position().y() - at.y()) * way.x();
            if (Math.abs(aside) <= LANCE_HALF_WIDTH + enemy.body().radius()) {
                commands.loopback(new Damage(enemy.entity(), LANCE_DAMAGE, owner.player()));
            }
        }
        library.setFor(lance.hero(), new Charging(), CHARGE_TICKS);
        commands.send(new Beam(owner.player(), at.x(), at.y(), lance.aim()));
    }
}
