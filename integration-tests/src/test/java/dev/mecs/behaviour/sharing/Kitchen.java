package dev.mecs.behaviour.sharing;

import dev.mecs.annotations.EcsGame;

@EcsGame(modules = Drip.class)
final class Kitchen {
    private Kitchen() {}
}
