package dev.mecs.sample.bench.search;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Scratch;
import dev.mecs.annotations.Step;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;
import java.util.Arrays;

/** Birds that fly to and fro. Each benchmark runs {@code fly} and one other system. */
@EcsGame
final class Flock {
    static final float RADIUS = 10;

    private Flock() {}

    @Component
    @Coordinates
    record Position(float x, float y) {}

    @Component
    record Velocity(float x, float y) {}

    @Component
    record Crowding(int neighbours, float x, float y) {}

    @Component
    record Prey(Entity entity) {}

    @Component
    record Hunter() {}

    @Component(singleton = true)
    record Picture(long digest) {}

    @Query
    interface Bird {
        PositionReader position();
    }

    @Query
    @OrderBy(value = Position.class, field = "y")
    interface Sorted {
        Entity entity();
    }

    @Query
    interface Unsorted {
        Entity entity();

        PositionReader position();
    }

    @Query
    @Without(Hunter.class)
    interface Quarry {
        Entity entity();

        PositionReader position();
    }

    /** Room for one sort. */
    static final class Keys {
        long[] keys = {};
    }

    /** All turn back every 64 ticks, so the flock keeps its shape. */
    static float direction(long tick) {
        return (tick & 64) == 0 ? 1 : -1;
    }

    @EcsSystem
    static void fly(PositionWriter position, VelocityReader velocity, Tick tick) {
        position.x(position.x() + velocity.x() * direction(tick.number()));
        position.y(position.y() + velocity.y() * direction(tick.number()));
    }

    @EcsSystem
    static void separate(CrowdingWriter crowding, PositionReader position, EntityQuery<Bird> birds) {
        float x = position.x();
        float y = position.y();
        int neighbours = 0;
        float awayX = 0;
        float awayY = 0;
        for (Bird other : birds.within(x, y, RADIUS)) {
            neighbours++;
            awayX += x - other.position().x();
            awayY += y - other.position().y();
        }
        crowding.neighbours(neighbours);
        crowding.x(awayX);
        crowding.y(awayY);
    }

    @EcsSystem
    @With(Hunter.class)
    static void hunt(PreyWriter prey, PositionReader position, EntityQuery<Quarry> quarry) {
        Quarry nearest = quarry.nearestOrNull(position.x(), position.y(), Float.POSITIVE_INFINITY);
        prey.entity(nearest == null ? Entity.NONE : nearest.entity());
    }

    /** The two ways to draw from top to bottom. */
    @EcsSystem
    static final class Draw {
        private Draw() {}

        @Step(1)
        static void ordered(EntityQuery<Sorted> birds, PictureWriter picture) {
            long digest = 0;
            for (Sorted bird : birds) {
                digest = 31 * digest + bird.entity().index();
            }
            picture.digest(digest);
        }

        /** The quickest sort that the JDK has: of primitives, each a height and an index. No height is negative. */
        @Step(2)
        static void sorted(EntityQuery<Unsorted> birds, PictureWriter picture, @Scratch Keys scratch) {
            if (scratch.keys.length != birds.count()) scratch.keys = new long[birds.count()];
            long[] keys = scratch.keys;
            int count = 0;
            for (Unsorted bird : birds) {
                keys[count++] = (long) Float.floatToIntBits(bird.position().y()) << 32
                        | bird.entity().index();
            }
            Arrays.sort(keys);
            long digest = 0;
            for (long key : keys) {
                digest = 31 * digest + (int) key;
            }
            picture.digest(digest);
        }
    }
}
