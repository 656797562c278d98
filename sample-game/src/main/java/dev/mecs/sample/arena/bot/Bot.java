package dev.mecs.sample.arena.bot;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.ChargingReader;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Heading;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pickup;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.arena.sim.Guns;
import dev.mecs.sample.arena.sim.Inputs.Dash;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import dev.mecs.sample.arena.sim.LookReader;
import dev.mecs.sample.arena.sim.MatchReader;
import dev.mecs.sample.arena.sim.PositionReader;
import dev.mecs.sample.arena.sim.Queries.Hostile;
import dev.mecs.sample.arena.sim.WindedReader;
import org.jspecify.annotations.Nullable;

/**
 * A view that plays one hero and draws nothing. Enemies, their bullets, other heroes and the walls push it away, and
 * pickups and the centre pull it. It shoots at the nearest enemy, and knows only what its player may see.
 */
@EcsView(game = Arena.class)
public final class Bot {
    private static final int TICKS_PER_DECISION = 5;
    private static final float FEAR_RADIUS = 6;
    private static final float DODGE_RADIUS = 2.5f;
    private static final float GREED_RADIUS = 10;
    private static final float DASH_DISTANCE = 1.2f;
    private static final float FIGHTING_DISTANCE = 7;
    private static final float ELBOW_ROOM = 3;
    private static final float WALL_DISTANCE = 12;

    private Bot() {}

    /** A bot decides once in each period of a few ticks, however often it is updated. */
    @Component(singleton = true, scope = Scope.VIEW)
    record LastDecision(long period) {}

    @Query
    @With(Hero.class)
    @Without(Down.class)
    interface Self {
        Entity entity();

        OwnerReader owner();

        Position position();

        @Maybe
        @Nullable
        WindedReader winded();

        @Maybe
        @Nullable
        ChargingReader charging();
    }

    @Query
    @With(Pickup.class)
    interface PickupBody {
        PositionReader position();
    }

    @Query
    @With(Heading.class)
    interface BulletBody {
        PositionReader position();

        LookReader look();
    }

    @Query
    @With(Boss.class)
    interface BossBody {
        PositionReader position();
    }

    /** The sum of all that pulls and pushes a hero. */
    private static final class Steering {
        private final Position from;
        private float x;
        private float y;

        Steering(Position from) {
            this.from = from;
        }

        /** A negative strength pushes. */
        void toward(float toX, float toY, float strength) {
            float distance = Math.max(0.01f, distance(from, toX, toY));
            x += strength * (toX - from.x()) / distance;
            y += strength * (toY - from.y()) / distance;
        }

        /** The push grows as the danger comes nearer. */
        void flee(PositionReader danger, float strength) {
            float distance = Math.max(0.3f, distance(from, danger.x(), danger.y()));
            toward(danger.x(), danger.y(), -strength / (distance * distance));
        }

        Steer steer(Entity hero, float aim, boolean fire) {
            float length = Math.max(1, Math.max(Math.abs(x), Math.abs(y)));
            // The inspector can put any number into a position.
            return Float.isFinite(length + aim)
                    ? new Steer(hero, x / length, y / length, aim, fire)
                    : new Steer(hero, 0, 0, 0, false);
        }
    }

    public static View.Builder builder() {
        return View.builder(BotRegistry.get());
    }

    @ViewSystem
    static void play(
            LastDecisionWriter last,
            MatchReader match,
            EntityQuery<Self> heroes,
            EntityQuery<Hostile> enemies,
            EntityQuery<BossBody> bosses,
            EntityQuery<BulletBody> bullets,
            EntityQuery<PickupBody> pickups,
            Frame frame,
            ViewInput input) {
        if (frame.tickNumber() / TICKS_PER_DECISION == last.period()) return;
        last.period(frame.tickNumber() / TICKS_PER_DECISION);
        for (Self self : heroes.where(Owner.class, input.player())) {
            Position at = self.position();
            Steering steering = new Steering(at);
            Hostile nearest = enemies.nearestOrNull(at.x(), at.y(), Arena.WIDTH);
            if (match.phase() == Phase.PLAYING) {
                roam(steering, at, heroes, bullets, pickups);
            } else if (distance(at, Arena.CENTRE_X, Arena.CENTRE_Y) > Arena.RING - 1) {
                steering.toward(Arena.CENTRE_X, Arena.CENTRE_Y, 1);
            }
            if (nearest == null || match.phase() != Phase.PLAYING) {
                input.send(steering.steer(self.entity(), 0, false));
            } else {
                for (Hostile enemy : enemies.within(at.x(), at.y(), FEAR_RADIUS)) steering.flee(enemy.position(), 4);
                fight(self, steering, nearest.position(), bosses.nearestOrNull(at.x(), at.y(), Arena.WIDTH), input);
            }
        }
    }

    private static void roam(
            Steering steering,
            Position at,
            EntityQuery<Self> heroes,
            EntityQuery<BulletBody> bullets,
            EntityQuery<PickupBody> pickups) {
        boolean nearWall = Math.min(Math.min(at.x(), Arena.WIDTH - at.x()), Math.min(at.y(), Arena.HEIGHT - at.y()))
                < WALL_DISTANCE;
        steering.toward(Arena.CENTRE_X, Arena.CENTRE_Y, nearWall ? 1 : 0.1f);
        for (Self other : heroes.within(at.x(), at.y(), ELBOW_ROOM)) {
            steering.toward(other.position().x(), other.position().y(), -1);
        }
        for (BulletBody bullet : bullets.within(at.x(), at.y(), DODGE_RADIUS)) {
            if (bullet.look().sprite().isEnemyShot()) steering.flee(bullet.position(), 4);
        }
        PickupBody pickup = pickups.nearestOrNull(at.x(), at.y(), GREED_RADIUS);
        if (pickup != null) {
            steering.toward(pickup.position().x(), pickup.position().y(), 1.2f);
        }
    }

    /** It goes for the boss, unless something else is too near. */
    private static void fight(
            Self self, Steering steering, PositionReader nearest, @Nullable BossBody boss, ViewInput input) {
        Position at = self.position();
        float danger = distance(at, nearest.x(), nearest.y());
        PositionReader target = boss != null && danger > FEAR_RADIUS / 2 ? boss.position() : nearest;
        float distance = distance(at, target.x(), target.y());
        if (distance > FIGHTING_DISTANCE) steering.toward(target.x(), target.y(), 0.6f);
        float aim = (float) StrictMath.atan2(target.y() - at.y(), target.x() - at.x());
        Steer steer = steering.steer(self.entity(), aim, distance < Guns.LANCE_LENGTH);
        input.send(steer);
        if (self.winded() == null && danger < DASH_DISTANCE) input.send(new Dash(self.entity()));
        if (self.charging() == null && steer.fire()) input.send(new Lance(self.entity(), aim));
    }

    private static float distance(Position from, float x, float y) {
        return (float) StrictMath.hypot(x - from.x(), y - from.y());
    }
}
