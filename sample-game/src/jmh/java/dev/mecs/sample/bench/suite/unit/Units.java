package dev.mecs.sample.bench.suite.unit;

import dev.mecs.annotations.Component;

/** The seven components in MECS. A game that lists this class as a module has them all. */
public final class Units {
    @Component
    public record Position(float x, float y) {}

    @Component
    public record Velocity(float x, float y) {}

    @Component
    public record Collider(float width, float height) {}

    @Component
    public record Health(int points, int maximum) {}

    @Component
    public record Team(int number) {}

    @Component
    public record Sprite(int image, int frame) {}

    @Component
    public record Birth(int tick) {}

    private Units() {}
}
