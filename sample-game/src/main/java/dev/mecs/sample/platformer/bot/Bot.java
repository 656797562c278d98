package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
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
import dev.mecs.sample.platformer.sim.VelocityReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A view that draws nothing, and plays one hero: it shoots the enemies in its line of fire, and otherwise makes for the
 * exit, a move at a time. It knows only what its player may see, and expects a frame before each tick.
 */
@EcsView(game = Platformer.class)
final class Bot {
    private static final float FIRING_RANGE = 8;
    private static final float LINE_OF_FIRE = 0.4f;

    /** Bots set off this far apart, or they would all walk in each other's boots. */
    private static final int STAGGER_TICKS = 30;

    private Bot() {}

    /** {@link Controls} go only to their owner, so the one entity that has them here is this bot's hero. */
    @Query
    interface Self {
        Entity entity();

        PlanWriter plan();

        Controls controls();

        Position position();

        VelocityReader velocity();

        ContactReader contact();

        FacingReader facing();

        @Maybe
        @Nullable
        KnockbackReader knockback();
    }

    @Startup
    static void study(@Resource Route route, EntityQuery<Sights.Deck> decks) {
        route.survey(Shuttle.all(decks));
    }

    @OnAdded(Controls.class)
    static void takeOver(Entity hero, EntityLibrary library, ViewInput input) {
        library.set(hero, new Plan(0, false, 0, (input.player() - 1) * STAGGER_TICKS));
    }

    @ViewSystem
    static void play(
            EntityQuery<Self> selves,
            EntityQuery<Sights.Deck> decks,
            EntityQuery<Sights.Prize> prizes,
            EntityQuery<Sights.Foe> foes,
            @Resource Route route,
            ViewInput input) {
        for (Self self : selves) {
            Controls wanted = carryOn(self)
                    .or(() -> shoot(self, foes, route.map()))
                    .orElseGet(() -> setOff(self, decks, prizes, route));
            if (!wanted.equals(self.controls())) {
                input.send(new Steer(self.entity(), wanted.run(), wanted.jump(), wanted.fire()));
            }
        }
    }

    private static Optional<Controls> carryOn(Self self) {
        PlanWriter plan = self.plan();
        Direction run =
                new Move(plan.targetX(), plan.jump()).run(self.position().x());
        boolean arrived = self.contact().ground() && run == Direction.NONE;
        plan.ticksLeft(arrived || self.knockback() != null ? 0 : Math.max(0, plan.ticksLeft() - 1));
        if (plan.ticksLeft() == 0) return Optional.empty();
        return Optional.of(new Controls(run, plan.jump() && self.velocity().y() < 0, false));
    }

    private static Optional<Controls> shoot(Self self, EntityQuery<Sights.Foe> foes, TileMap map) {
        Position hero = self.position();
        Direction way = Direction.NONE;
        float nearest = FIRING_RANGE;
        for (Sights.Foe foe : foes) {
            PositionReader at = foe.position();
            float distance = Math.abs(at.x() - hero.x());
            if (distance < nearest
                    && Math.abs(at.y() - hero.y()) < LINE_OF_FIRE
                    && map.isClear(hero.x(), at.x(), hero.y())) {
                nearest = distance;
                way = Direction.of(at.x() - hero.x());
            }
        }
        if (way == Direction.NONE) return Optional.empty();
        return Optional.of(new Controls(self.facing().way() == way ? Direction.NONE : way, false, true));
    }

    private static Controls setOff(
            Self self, EntityQuery<Sights.Deck> decks, EntityQuery<Sights.Prize> prizes, Route route) {
        PlanWriter plan = self.plan();
        plan.ticksToWait(Math.max(0, plan.ticksToWait() - 1));
        // Only a fresh press jumps, so a held button has to come up first.
        if (plan.ticksToWait() > 0
                || !self.contact().ground()
                || self.knockback() != null
                || self.controls().jump()) {
            return new Controls(Direction.NONE, false, false);
        }
        // The route was surveyed from the middles of tiles, so that is where to wait, unless a platform is underfoot.
        Position hero = self.position();
        boolean riding = !self.contact().platform().isNone();
        Move wait = new Move(riding ? hero.x() : TileMap.cell(hero.x()) + 0.5f, false);
        Move next = Planner.choose(route, decks, prizes, hero).orElse(wait);
        plan.set(new Plan(next.targetX(), next.jump(), Move.MAX_TICKS, 0));
        return new Controls(next.run(hero.x()), next.jump(), false);
    }
}
