package dev.mecs.online;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Precision;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.SightRadius;
import dev.mecs.runtime.Tick;

/** A game with sight, in which entities pace to and fro. So their distance from a player stays about the same. */
@EcsGame(ticksPerSecond = 30)
final class Prairie {
    @Component
    @Coordinates
    record Stand(
            @Precision(1 / 64f) float x, @Precision(1 / 64f) float y) {}

    /** Units a second. */
    @Component(scope = Scope.SERVER)
    record Gait(float x, float y) {}

    @Component
    record Watch(@SightRadius float radius) {}

    @Component
    record Brand(int herd, int age) {}

    static final class Tally {
        int removed;
    }

    @EcsView(game = Prairie.class)
    static final class Ranch {
        @OnRemoved(Stand.class)
        static void went(@Resource Tally tally) {
            tally.removed++;
        }
    }

    @EcsSystem
    static void graze(StandWriter stand, GaitReader gait, Tick tick) {
        float seconds = tick.number() / 15 % 2 == 0 ? tick.seconds() : -tick.seconds();
        stand.x(stand.x() + gait.x() * seconds);
        stand.y(stand.y() + gait.y() * seconds);
    }
}
