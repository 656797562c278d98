package dev.mecs.sample.bench.bytes;

import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;

/** A game that only has a message. */
@EcsGame
final class Range {
    enum Weapon {
        BOW,
        SLING
    }

    /** It has an enum and a boolean, since a reader must check those. On the heap it takes 40 bytes. */
    @Message(input = true)
    record Shot(long tick, float x, float y, short damage, Weapon weapon, boolean charged) {}

    private Range() {}

    @Interpreter
    static void ignore(Shot shot) {}
}
