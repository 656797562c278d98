package dev.mecs.laws.sparse;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Maybe;
import dev.mecs.runtime.Tick;

/** Stoves that are mostly cold. Each system comes to rest in another way. */
@EcsGame
final class StoveGame {
    @Component
    record Fuel(int left) {}

    @Component
    record Gauge(long shown) {}

    /** The tick in which it rings, or 0. */
    @Component
    record Timer(long due, int rings) {}

    @Component(toggled = true)
    record Soot(int layers) {}

    @Component
    record Tiled() {}

    private StoveGame() {}

    @EcsSystem
    static void burn(FuelWriter fuel, @Maybe SootWriter soot) {
        if (fuel.left() > 0) fuel.left(fuel.left() - 1);
        if (soot != null && soot.layers() > 0) soot.layers(soot.layers() - 1);
    }

    @EcsSystem
    static void show(GaugeWriter gauge, FuelReader fuel, @Maybe SootReader soot) {
        gauge.shown(fuel.left() * 100L + (soot == null ? 0 : soot.layers()));
    }

    /** It changes nothing while it waits, so only reading the tick keeps its row awake. */
    @EcsSystem
    static void ring(TimerWriter timer, Tick tick) {
        if (timer.due() != 0 && timer.due() == tick.number()) {
            timer.due(0);
            timer.rings(timer.rings() + 1);
        }
    }
}
