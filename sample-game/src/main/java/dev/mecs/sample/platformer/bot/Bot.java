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
 * A view that draws nothing, and plays one hero: it shoots the enemies in its line of fire, and otherwise makes for the
 * exit, a move at a time. It knows only what its player may see, and decides once in each tick, however often it is
 * updated. It measures how late its input arrives, and plans for then.
 */
@EcsView(game = Platformer.class)
final class Bot {
    private static final float FIRING_RANGE = 8;
    private static final float LINE_OF_FIRE = 0.4f;

    /** Bots set off this far apart, or they would all walk in each other's boots. */
    private static final int STAGGER_TICKS = 30;

    /** A stall is no reason to plan further ahead than this. */
    private static final int MAX_LAG = 30;

    private static final Controls NOTHING = new Controls(Direction.NONE, false, false);

    private Bot() {}

    /** {@link Controls} go only to their owner, so the one entity that has them here is this bot's hero. */
    @Query
    interface Self {
        Entity entity();

        PlanWriter plan();

        PressedWriter pressed();

        Controls controls();

        Position position();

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
    static void takeOver(Entity hero, Controls held, EntityLibrary library, ViewInput input) {
        library.set(hero, new Plan(new byte[0], false, 0, (input.player() - 1) * STAGGER_TICKS));
        library.set(hero, new Pressed(held.run(), held.jump(), held.fire(), 0, false));
    }

    @ViewSystem
    static void play(
            ReflexesWriter reflexes,
            EntityQuery<Self> selves,
            EntityQuery<Sights.Deck> decks,
            EntityQuery<Sights.Prize> prizes,
            EntityQuery<Sights.Foe> foes,
            @Resource Route route,
            Frame frame,
            ViewInput input) {
        long tick = frame.tickNumber();
        if (tick == reflexes.seenTick()) {
            reflexes.waited(reflexes.waited() + frame.seconds());
            for (Self self : selves) keepTime(self, reflexes, input);
            return;
        }
        reflexes.set(new Reflexes(tick, reflexes.lag(), (int) Math.min(MAX_LAG, tick - reflexes.seenTick()), 0));
        for (Self self : selves) {
            PressedWriter pressed = self.pressed();
            if (pressed.awaited() && sent(pressed).equals(self.controls())) {
                pressed.awaited(false);
                reflexes.lag((int) Math.min(MAX_LAG, tick - pressed.tick() - 1));
            }
            Controls wanted = carryOn(self, tick, reflexes.lag())
                    .or(() -> shoot(self, foes, route.map(), tick))
                    .orElseGet(() -> setOff(self, decks, prizes, route, reflexes));
            press(self, wanted, tick, input);
        }
    }

    /** A server need not send every tick, but a script must be played to the tick, so it goes on by the clock. */
    private static void keepTime(Self self, ReflexesReader reflexes, ViewInput input) {
        int unseen = Math.min(reflexes.gap() - 1, (int) (reflexes.waited() * Platformer.TICKS_PER_SECOND));
        if (unseen > 0
                && reflexes.seenTick() < self.plan().startTick() + self.plan().runsLength()) {
            long tick = reflexes.seenTick() + unseen;
            press(self, carryOn(self, tick, reflexes.lag()).orElse(NOTHING), tick, input);
        }
    }

    private static Controls sent(PressedReader pressed) {
        return new Controls(pressed.run(), pressed.jump(), pressed.fire());
    }

    private static void press(Self self, Controls wanted, long tick, ViewInput input) {
        Controls sent = sent(self.pressed());
        if (!wanted.equals(sent)) {
            // Buttons that the game still shows from before would seem to arrive at once.
            self.pressed()
                    .set(new Pressed(wanted.run(), wanted.jump(), wanted.fire(), tick, sent.equals(self.controls())));
            input.send(new Steer(self.entity(), wanted.run(), wanted.jump(), wanted.fire()));
        }
    }

    /** After the script it stands still until it can see where that has led. */
    private static Optional<Controls> carryOn(Self self, long tick, int lag) {
        PlanWriter plan = self.plan();
        if (self.knockback() != null) plan.set(new Plan(new byte[0], false, 0, plan.ticksToWait()));
        long step = tick - plan.startTick();
        int steps = plan.runsLength();
        if (step >= steps) return step < steps + lag ? Optional.of(NOTHING) : Optional.empty();
        return Optional.of(new Controls(Direction.of(plan.runs((int) step)), plan.jump() && step < steps - 1, false));
    }

    private static Optional<Controls> shoot(Self self, EntityQuery<Sights.Foe> foes, TileMap map, long tick) {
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
        if (self.facing().way() == way) return Optional.of(new Controls(Direction.NONE, false, true));
        // A turn is one step, however long it takes to show.
        self.plan()
                .set(new Plan(
                        new byte[] {(byte) way.sign()}, false, tick, self.plan().ticksToWait()));
        return Optional.of(new Controls(way, false, true));
    }

    private static Controls setOff(
            Self self,
            EntityQuery<Sights.Deck> decks,
            EntityQuery<Sights.Prize> prizes,
            Route route,
            ReflexesReader reflexes) {
        PlanWriter plan = self.plan();
        plan.ticksToWait(Math.max(0, plan.ticksToWait() - 1));
        // Only a fresh press jumps, so a held button has to come up first.
        if (plan.ticksToWait() > 0
                || !self.contact().ground()
                || self.knockback() != null
                || self.pressed().jump()) {
            return NOTHING;
        }
        Optional<Plan> next = Planner.choose(route, Outlook.of(decks, self.position()), prizes, reflexes);
        next.ifPresent(plan::set);
        return next.map(move -> new Controls(Direction.of(move.runs()[0]), move.jump(), false))
                .orElse(NOTHING);
    }
}
