package dev.mecs.behaviour.messages;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Sender;
import dev.mecs.runtime.Tick;

@EcsGame
final class MessagesGame {
    @Component
    record Health(int points) {}

    @Component
    record Armour(int points) {}

    @Component
    record Noisy() {}

    @Message
    record Note(int number) {}

    @Message
    record Later(int number, int delay) {}

    @Message
    record Announce(int player, int number) {}

    @Message
    record Hit(@Recipient Entity target, int damage) {}

    @Message
    record Execute(@Recipient Entity target) {}

    @Message(input = true)
    record Chat() {}

    @Message(input = true)
    record Jump(@Recipient Entity entity) {}

    @Message(input = true)
    record Wave(@Recipient(anyOwner = true) Entity entity) {}

    @Interpreter
    static void note(Note note, Tick tick, Sender sender, @Resource Log log) {
        log.add("note " + note.number() + " in " + tick.number() + " from " + sender.player());
    }

    @Interpreter
    static void later(Later later, Commands commands) {
        commands.loopback(new Note(later.number()), later.delay());
    }

    @Interpreter
    static void announce(Announce announce, Commands commands) {
        if (announce.player() == 0) {
            commands.send(new Note(announce.number()));
        } else {
            commands.send(announce.player(), new Note(announce.number()));
        }
    }

    @Interpreter
    static void hurt(Hit hit, HealthWriter health, @Maybe Armour armour) {
        health.points(health.points() - hit.damage() + (armour == null ? 0 : armour.points()));
    }

    @Interpreter
    static void wince(HitReader hit, Entity entity, Health health, @Resource Log log) {
        log.add(entity + " has " + health.points());
    }

    @Interpreter
    static void execute(Execute execute, EntityLibrary library) {
        library.destroy(execute.target());
    }

    @Interpreter
    static void mourn(Execute execute, Health health, @Resource Log log) {
        log.add(health);
    }

    @Interpreter
    static void chat(Chat chat, Sender sender, Commands commands, @Resource Log log) {
        log.add(sender.player());
        commands.loopback(new Note(0));
    }

    @Interpreter
    static void jump(Jump jump, Sender sender, @Resource Log log) {
        log.add(sender.player());
    }

    @Interpreter
    static void wave(Wave wave, Sender sender, @Resource Log log) {
        log.add(sender.player());
    }

    @Interpreter
    static void greet(PlayerJoined joined, @Resource Log log) {
        log.add(joined);
    }

    @OnAdded(Noisy.class)
    static void observe(@Resource Log log) {
        log.add("observer");
    }

    @EcsSystem
    @With(Noisy.class)
    static void system(@Resource Log log) {
        log.add("system");
    }
}
