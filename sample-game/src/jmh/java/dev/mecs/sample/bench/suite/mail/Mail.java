package dev.mecs.sample.bench.suite.mail;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Recipient;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;

/** Each tick every entity sends a message to another, picked at random, which is delivered in the next. */
@EcsGame
final class Mail {
    @Component
    record Gun(Entity target, int damage) {}

    @Component
    record Wounds(int total) {}

    @Message
    record Hit(@Recipient Entity target, int damage) {}

    private Mail() {}

    @EcsSystem
    static void shoot(GunReader gun, Commands commands) {
        commands.loopback(new Hit(gun.target(), gun.damage()));
    }

    @Interpreter
    static void suffer(HitReader hit, WoundsWriter wounds) {
        wounds.total(wounds.total() + hit.damage());
    }
}
