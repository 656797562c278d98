package dev.mecs.sample.bench.suite.unit;

import com.github.quillraven.fleks.ComponentType;
import dev.mecs.sample.bench.suite.peers.Part;

/**
 * The components of {@link Units} as objects, for the peers and the models. Each {@code init} sets every field to its
 * first value, most of which follow from the entity's serial number.
 */
public final class Parts {
    public static final class Position extends Part<Position> {
        public static final ComponentType<Position> TYPE = new ComponentType<>() {};

        public float x;
        public float y;

        public Position init(int serial) {
            x = serial & 255;
            y = serial >> 8;
            return this;
        }

        @Override
        public ComponentType<Position> type() {
            return TYPE;
        }
    }

    public static final class Velocity extends Part<Velocity> {
        public static final ComponentType<Velocity> TYPE = new ComponentType<>() {};

        public float x;
        public float y;

        public Velocity init(int serial) {
            x = serial & 7;
            y = 2;
            return this;
        }

        @Override
        public ComponentType<Velocity> type() {
            return TYPE;
        }
    }

    public static final class Collider extends Part<Collider> {
        public static final ComponentType<Collider> TYPE = new ComponentType<>() {};

        public float width;
        public float height;

        public Collider init() {
            width = 1;
            height = 2;
            return this;
        }

        @Override
        public ComponentType<Collider> type() {
            return TYPE;
        }
    }

    public static final class Health extends Part<Health> {
        public static final ComponentType<Health> TYPE = new ComponentType<>() {};

        public int points;
        public int maximum;

        public Health init(int serial) {
            points = 100 - (serial & 31);
            maximum = 100;
            return this;
        }

        @Override
        public ComponentType<Health> type() {
            return TYPE;
        }
    }

    public static final class Team extends Part<Team> {
        public static final ComponentType<Team> TYPE = new ComponentType<>() {};

        public int number;

        public Team init(int serial) {
            number = serial & 3;
            return this;
        }

        @Override
        public ComponentType<Team> type() {
            return TYPE;
        }
    }

    public static final class Sprite extends Part<Sprite> {
        public static final ComponentType<Sprite> TYPE = new ComponentType<>() {};

        public int image;
        public int frame;

        public Sprite init(int serial) {
            image = serial & 15;
            frame = 0;
            return this;
        }

        @Override
        public ComponentType<Sprite> type() {
            return TYPE;
        }
    }

    public static final class Birth extends Part<Birth> {
        public static final ComponentType<Birth> TYPE = new ComponentType<>() {};

        public int tick;

        public Birth init(int born) {
            tick = born;
            return this;
        }

        @Override
        public ComponentType<Birth> type() {
            return TYPE;
        }
    }

    private Parts() {}
}
