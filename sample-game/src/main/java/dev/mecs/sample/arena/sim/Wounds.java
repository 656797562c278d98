package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.When;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Rng;
import dev.mecs.sample.arena.sim.Components.Body;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Burning;
import dev.mecs.sample.arena.sim.Components.Dashing;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Enemy;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Components.Shielded;
import dev.mecs.sample.arena.sim.Components.Slowed;
import dev.mecs.sample.arena.sim.Queries.Flying;
import dev.mecs.sample.arena.sim.Queries.Player;
import dev.mecs.sample.arena.sim.Queries.Target;
import org.jspecify.annotations.Nullable;

/** Finds what is hit, bitten or burning, and what follows from that. */
public final class Wounds {
    public static final int DOWN_TICKS = 8 * Arena.TICKS_PER_SECOND;

    private static final float BULLET_RADIUS = 0.2f;
    private static final float BITE_REACH = 0.7f;
    private static final float KNOCKBACK_SECONDS = 0.004f;
    private static final int BURN_DAMAGE = 2;
    private static final int MAX_EFFECT_TICKS = 4 * Arena.TICKS_PER_SECOND;
    private static final int SHIELD_TICKS = 30;

    private Wounds() {}

    @Message
    record Hit(@Recipient Entity body, Entity bullet) {}

    /** The player is the one who dealt it, or 0 for an enemy. */
    @Message
    record Damage(@Recipient Entity victim, int points, int player) {}

    @Query
    interface Impact {
        BulletWriter bullet();

        VelocityReader velocity();

        FiredReader fired();
    }

    /** A pillar stops every bullet, and the others only those of the other side. */
    @EcsSystem
    @Without({Dashing.class, Down.class})
    static void catchBullets(
            Entity entity,
            Position at,
            Body body,
            @Maybe @Nullable HeroReader hero,
            @Maybe @Nullable EnemyReader enemy,
            EntityQuery<Flying> bullets,
            Commands commands) {
        for (Flying bullet : bullets.within(at.x(), at.y(), body.radius() + BULLET_RADIUS)) {
            boolean friendly = bullet.fired().player() == 0 ? enemy != null : hero != null;
            if (!friendly) commands.loopback(new Hit(entity, bullet.entity()));
        }
    }

    @EcsSystem
    @With(Hero.class)
    static void bite(Entity hero, Position at, EntityQuery<Target> enemies, Commands commands) {
        Target enemy = enemies.nearestOrNull(at.x(), at.y(), BITE_REACH);
        if (enemy != null) commands.loopback(new Damage(hero, enemy.enemy().bite(), 0));
    }

    @EcsSystem(every = 15)
    static void burn(Entity entity, Burning burning, Commands commands) {
        commands.loopback(new Damage(entity, BURN_DAMAGE, burning.player()));
    }

    @Interpreter
    @With(Pillar.class)
    static void stopBullet(Hit hit, EntityLibrary library) {
        library.destroy(hit.bullet());
    }

    /** Burning and slowing add to what is left of them. */
    @Interpreter
    @With(Health.class)
    static void hit(
            Hit hit,
            PositionWriter at,
            Body body,
            EntityQuery<Impact> impacts,
            EntityLibrary library,
            Commands commands) {
        Impact impact = impacts.findOrNull(hit.bullet());
        if (impact == null) return; // Another body has spent it in this tick.
        BulletWriter bullet = impact.bullet();
        int player = impact.fired().player();
        commands.loopback(new Damage(hit.body(), bullet.damage(), player));
        prolong(hit.body(), new Burning(player), bullet.burn(), library);
        prolong(hit.body(), new Slowed(), bullet.slow(), library);
        float push = player == 0 || body.radius() > 1 ? 0 : KNOCKBACK_SECONDS / body.radius();
        at.set(new Position(
                at.x() + impact.velocity().x() * push,
                at.y() + impact.velocity().y() * push));
        bullet.hits(bullet.hits() - 1);
        if (bullet.hits() <= 0) library.destroy(hit.bullet());
    }

    private static void prolong(Entity entity, Object effect, int ticks, EntityLibrary library) {
        if (ticks <= 0) return;
        library.setFor(
                entity, effect, Math.min(MAX_EFFECT_TICKS, library.ticksLeft(entity, effect.getClass()) + ticks));
    }

    @Interpreter
    @With(Hero.class)
    @Without({Shielded.class, Dashing.class, Down.class})
    @When(value = Match.class, is = "PLAYING")
    static void hurtHero(Damage damage, HealthWriter health, EntityLibrary library) {
        health.points(Math.max(0, health.points() - damage.points()));
        if (health.points() > 0) library.setFor(damage.victim(), new Shielded(), SHIELD_TICKS);
        else library.setFor(damage.victim(), new Down(), DOWN_TICKS);
    }

    @Interpreter
    @With(Enemy.class)
    @When(value = Match.class, is = "PLAYING")
    static void hurtEnemy(
            Damage damage,
            HealthWriter health,
            Position at,
            EntityQuery<Player> players,
            EntityLibrary library,
            Rng rng,
            Commands commands) {
        health.points(health.points() - damage.points());
        if (health.points() > 0) return;
        for (Player player : players.where(Owner.class, damage.player())) {
            library.set(player.entity(), new Hero(player.hero().kills() + 1));
        }
        if (library.has(damage.victim(), Boss.class)) commands.loopback(new Matches.Finish(Phase.WON));
        Pickups.maybeDrop(at, library, rng);
        library.destroy(damage.victim());
    }
}
