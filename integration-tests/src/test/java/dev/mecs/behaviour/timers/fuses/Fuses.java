package dev.mecs.behaviour.timers.fuses;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Resource;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;

/** Bombs whose fuses an observer lights, and that another destroys when those have burnt down. */
@EcsGame
final class Fuses {
    @Component
    record Bomb(int ticks) {}

    @Component
    record Fuse(int length) {}

    /** Makes its entity give way to a new one, with the shortest fuse. */
    @Component
    record Replaced() {}

    @Message
    record Relight(Entity bomb) {}

    private Fuses() {}

    @OnAdded(Bomb.class)
    static void light(Entity entity, Bomb bomb, EntityLibrary library) {
        library.setFor(entity, new Fuse(bomb.ticks()), bomb.ticks());
    }

    @OnAdded(Replaced.class)
    static void replace(Entity entity, EntityLibrary library) {
        library.destroy(entity);
        library.setFor(library.spawn(), new Fuse(1), 1);
    }

    @Interpreter
    static void relight(Relight relight, EntityLibrary library) {
        library.setFor(relight.bomb(), new Fuse(9), 9);
    }

    @OnAdded(Fuse.class)
    static void lit(Fuse fuse, @Resource Log log) {
        log.add("lit " + fuse.length());
    }

    @OnRemoved(Fuse.class)
    static void explode(Entity entity, Fuse last, EntityLibrary library, @Resource Log log) {
        log.add("burnt down " + last.length());
        library.destroy(entity);
    }
}
