package dev.mecs.behaviour.sharing;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;

@EcsGame(modules = Drip.class)
final class Cellar {
    @Component(singleton = true)
    record Air(long damp) {}

    @Component(singleton = true)
    record Barrel(long litres) {}

    @Component(singleton = true)
    record Candle(long wax) {}

    private Cellar() {}
}
