package dev.mecs.laws.busy;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;

/** Bricks that cool by a degree a tick. Only some have a gauge, so only their tables have a second reader. */
@EcsGame
final class KilnGame {
    @Component
    record Heat(int degrees) {}

    @Component
    record Gauge(int shown) {}

    @Component
    record Glazed() {}

    @Component
    record Stamped() {}

    private KilnGame() {}

    @EcsSystem
    static void cool(HeatWriter heat) {
        heat.degrees(Math.max(0, heat.degrees() - 1));
    }

    @EcsSystem
    static void show(HeatReader heat, GaugeWriter gauge) {
        gauge.shown(heat.degrees());
    }
}
