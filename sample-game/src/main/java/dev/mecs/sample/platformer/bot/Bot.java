package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.platformer.sim.ContactReader;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.FacingReader;
import dev.mecs.sample.platformer.sim.KnockbackReader;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.PositionReader;
import dev.mecs.sample.platformer.sim.Steer;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A view that plays one hero and draws nothing. It shoots the enemies in its line of fire, and otherwise heads for the
 * exit one {@link Move} at a time. It knows only what its player may see, and decides once in each tick, however often
 * it is updated. Online its client predicts, so its input applies in the tick after the one that it sees, as it does
 * locally.
 */
@EcsView(game = Platformer.class)
final class Bot {
    private static final float FIRING_RANGE = 8;
    private static final float LINE_OF_FIRE = 0.4f;

    /** Bots start this many ticks apart, or they would all move as one. */
    private static final int STAGGER_TICKS = 30;

    private static final Controls NO_INPUT = new Controls(Direction.NONE, false, false);

    private Bot() {}

    /** {@link Controls} go only to their owner, so the one entity that has them here is this bot's hero. */
    @Query
    @With(Controls.class)
    interface OwnHero {
        Entity entity();

        PlanWriter plan();

        SentInputWriter sentInput();

        Position position();

        ContactReader contact();

        FacingReader facing();

        @Maybe
        @Nullable
        KnockbackReader knockback();
    }

    @Startup
    static void computeRoute(@Resource Route route, EntityQuery<BotQueries.PlatformBody> platformBodies) {
        route.compute(PlatformState.all(platformBodies));
    }

    @OnAdded(Controls.class)
    static void initializeHero(Entity hero, Controls held, EntityLibrary library, ViewInput input) {
        library.set(hero, new Plan(new byte[0], false, 0, (input.player() - 1) * STAGGER_TICKS));
        library.set(hero, new SentInput(held.run(), held.jump(), held.fire()));
    }

    @ViewSystem
    static void play(
            LastDecisionWriter last,
            EntityQuery<OwnHero> heroes,
            EntityQuery<BotQueries.PlatformBody> platformBodies,
            EntityQuery<BotQueries.PickupBody> pickupBodies,
            EntityQuery<BotQueries.EnemyBody> enemies,
            @Resource Route route,
            Frame frame,
            ViewInput input) {
        long tick = frame.tickNumber() + frame.ticksAhead();
        if (tick == last.tick()) return;
        last.tick(tick);
        for (OwnHero self : heroes) {
            Controls wanted = followPlan(self, tick)
                    .or(() -> shoot(self, enemies, route.map(), tick))
                    .orElseGet(() -> startNextMove(self, platformBodies, pickupBodies, route, tick));
            SentInput pressed = new SentInput(wanted.run(), wanted.jump(), wanted.fire());
            if (!pressed.equals(self.sentInput().toRecord())) {
                self.sentInput().set(pressed);
                input.send(new Steer(self.entity(), wanted.run(), wanted.jump(), wanted.fire()));
            }
        }
    }

    /** The current plan's input for this tick, or empty if the plan is over. */
    private static Optional<Controls> followPlan(OwnHero self, long tick) {
        PlanWriter plan = self.plan();
        if (self.knockback() != null) plan.set(new Plan(new byte[0], false, 0, plan.ticksToWait()));
        long step = tick - plan.startTick();
        int steps = plan.runsLength();
        if (step < 0 || step >= steps) return Optional.empty();
        return Optional.of(new Controls(Direction.of(plan.runs((int) step)), plan.jump() && step < steps - 1, false));
    }

    private static Optional<Controls> shoot(
            OwnHero self, EntityQuery<BotQueries.EnemyBody> enemies, TileMap map, long tick) {
        Position hero = self.position();
        Direction way = Direction.NONE;
        float nearest = FIRING_RANGE;
        for (BotQueries.EnemyBody enemy : enemies) {
            PositionReader at = enemy.position();
            float distance = Math.abs(at.x() - hero.x());
            if (distance < nearest
                    && Math.abs(at.y() - hero.y()) < LINE_OF_FIRE
                    && map.isClear(hero.x(), at.x(), hero.y())) {
                nearest = distance;
                way = Direction.of(at.x() - hero.x());
            }
        }
        if (way == Direction.NONE) return Optional.empty();
        if (self.facing().way() == way) return Optional.of(new Controls(Direction.NONE, false, true));
        // Turning takes one tick of input, however long the view takes to show it.
        self.plan()
                .set(new Plan(
                        new byte[] {(byte) way.sign()}, false, tick, self.plan().ticksToWait()));
        return Optional.of(new Controls(way, false, true));
    }

    private static Controls startNextMove(
            OwnHero self,
            EntityQuery<BotQueries.PlatformBody> platformBodies,
            EntityQuery<BotQueries.PickupBody> pickupBodies,
            Route route,
            long tick) {
        PlanWriter plan = self.plan();
        plan.ticksToWait(Math.max(0, plan.ticksToWait() - 1));
        // Only a new press jumps, so a held button must be released first.
        if (plan.ticksToWait() > 0
                || !self.contact().ground()
                || self.knockback() != null
                || self.sentInput().jump()) {
            return NO_INPUT;
        }
        Optional<Plan> next =
                Planner.choose(route, Surroundings.of(platformBodies, self.position()), pickupBodies, tick);
        next.ifPresent(plan::set);
        return next.map(move -> new Controls(Direction.of(move.runs()[0]), move.jump(), false))
                .orElse(NO_INPUT);
    }
}
