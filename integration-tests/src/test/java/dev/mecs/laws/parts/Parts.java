package dev.mecs.laws.parts;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.runtime.Entity;

/**
 * The data that every random game shares, so that a game costs javac only its methods. Each value and singleton holds
 * two small numbers, called a and b, in a layout of its own.
 */
@SuppressWarnings("MECS010") // The games are compiled while the tests run.
public final class Parts {
    public record Pair(int a, int b) {}

    @Component
    public record Ints(int a, @Indexed int b) {}

    @Component(toggled = true)
    @Coordinates
    public record Floats(float a, float b) {}

    @Component(toggled = true)
    public record Narrow(byte a, @Indexed short b) {}

    @Component
    public record Wide(long a, double b) {}

    @Component
    public record Mixed(char a, float b) {}

    @Component
    public record Nested(Pair pair) {}

    @Component(toggled = true)
    public record Sized(
            @Capacity(4) int[] items, @Capacity(4) String text) {}

    @Component(singleton = true)
    public record Clock(int a, int b) {}

    @Component(singleton = true)
    public record Score(long a, byte b) {}

    @Component(singleton = true)
    public record Weather(float a, int b) {}

    public enum Term {
        SPRING,
        SUMMER,
        AUTUMN,
        WINTER
    }

    /** The state that {@code @When} goes by. */
    @Component(singleton = true)
    public record Season(short year, Term term) {}

    @Component
    public record Red() {}

    @Component(toggled = true)
    public record Green() {}

    @Component
    public record Blue() {}

    @Component
    public record Aim(Entity to) {}

    @Component
    public record Keeps(
            @Relation(onDestroy = OnDestroy.KEEP) Entity to) {}

    @Component(toggled = true)
    public record Follows(
            @Relation(onDestroy = OnDestroy.REMOVE) Entity to) {}

    @Component
    public record Needs(
            @Relation(onDestroy = OnDestroy.DESTROY) Entity to) {}

    @Component(singleton = true)
    public record Focus(Entity to) {}

    @Message(input = true)
    public record Poke(@Recipient Entity to, int value) {}

    @Message
    public record Rewire(Entity from, Entity to, int value) {}

    @Message
    public record Sweep(int value) {}

    @Message
    public record Note(int source, Entity about, int value) {}

    /** A derived resource. */
    public static final class Grid {
        public int a;
        public int b;
    }

    /** Another derived resource, since each type has one builder. */
    public static final class Index {
        public int a;
        public int b;
    }

    private Parts() {}
}
