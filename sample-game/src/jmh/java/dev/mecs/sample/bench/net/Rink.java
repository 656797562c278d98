package dev.mecs.sample.bench.net;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Predicted;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.Tick;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A predicted game with inertia, walls, a timed component and shots. */
@EcsGame
final class Rink {
    private static final float WALL = 3;
    private static final int SHOT_TICKS = 20;

    @Component
    @Predicted
    record Place(@Precision(1 / 16f) float x) {}

    @Component
    record Velocity(float x) {}

    /** {@code strays} counts the inputs that did not follow the one before, since one was lost or doubled. */
    @Component
    record Keys(int number, int strays, int way, int shots) {}

    @Component(toggled = true)
    record Boosted() {}

    @Component
    @Predicted
    record Gun(int fired) {}

    @Component
    @Predicted
    record Shot(int number, int age) {}

    /** {@code shots} is how many to fire in each tick. */
    @Message(input = true)
    record Steer(@Recipient Entity skater, int number, int way, int shots, boolean boost) {}

    /** What a view has been told. */
    static final class Seen {
        final BitSet shots = new BitSet();
        int shownAgain;
        int resets;
    }

    @EcsView(game = Rink.class)
    static final class Stands {
        private Stands() {}

        @OnAdded(Shot.class)
        static void appear(Shot shot, @Resource Seen seen) {
            if (seen.shots.get(shot.number())) seen.shownAgain++;
            seen.shots.set(shot.number());
        }

        @OnRemoved(Keys.class)
        static void vanish(RemovalCause cause, @Resource Seen seen) {
            if (cause == RemovalCause.RESET) seen.resets++;
        }
    }

    private Rink() {}

    @Interpreter
    static void join(PlayerJoined joined, EntityLibrary library) {
        library.spawn(new Owner(joined.player()), new Place(0), new Velocity(0), new Keys(0, 0, 0, 0), new Gun(0));
    }

    @Interpreter
    static void steer(Steer steer, KeysWriter keys, Commands commands) {
        int strays = keys.strays() + (steer.number() == keys.number() + 1 ? 0 : 1);
        keys.set(new Keys(steer.number(), strays, steer.way(), steer.shots()));
        if (steer.boost()) commands.setFor(steer.skater(), new Boosted(), 15);
    }

    @EcsSystem
    static void push(
            VelocityWriter velocity,
            KeysReader keys,
            @Maybe @Nullable BoostedReader boosted,
            @Previous PlaceReader at) {
        float speed = velocity.x() * 0.95f + keys.way() * (boosted == null ? 0.4f : 1.1f);
        velocity.x(Math.abs(at.x()) > WALL && speed * at.x() > 0 ? -speed : speed);
    }

    @EcsSystem
    static void move(PlaceWriter at, VelocityReader velocity, Tick tick) {
        at.x(at.x() + velocity.x() * tick.seconds());
    }

    @EcsSystem
    static void fire(GunWriter gun, KeysReader keys, Commands commands) {
        for (int i = 0; i < keys.shots(); i++) {
            commands.spawn(new Shot(gun.fired(), 0));
            gun.fired(gun.fired() + 1);
        }
    }

    @EcsSystem
    static void fly(Entity entity, ShotWriter shot, Commands commands) {
        shot.age(shot.age() + 1);
        if (shot.age() == SHOT_TICKS) commands.destroy(entity);
    }
}
