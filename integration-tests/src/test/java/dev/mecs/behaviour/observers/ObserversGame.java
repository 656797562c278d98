package dev.mecs.behaviour.observers;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Decimals;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;

@EcsGame
final class ObserversGame {
    @Component
    record Heat(float value) {}

    @Component
    record Label(int number) {}

    @Component
    record Fuse(int left) {}

    @Component
    record Cooling() {}

    @Component(singleton = true)
    record Score(int points) {}

    @Message
    record Ignite(Entity entity) {}

    @OnAdded(Heat.class)
    static void added(Entity entity, HeatReader heat, @Resource Log log) {
        log.add("added " + entity.index() + " " + Decimals.toString(heat.value()));
    }

    @OnChanged(Heat.class)
    static void changed(Entity entity, Heat heat, @Resource Log log) {
        log.add("changed " + entity.index() + " " + Decimals.toString(heat.value()));
    }

    @OnRemoved(Heat.class)
    static void removed(Entity entity, HeatReader heat, @Resource Log log) {
        log.add("removed " + entity.index() + " " + Decimals.toString(heat.value()));
    }

    @OnAdded(Heat.class)
    static void withLabel(Label label, @Resource Log log) {
        log.add(label);
    }

    @OnChanged(Score.class)
    static void scored(Score score, @Resource Log log) {
        log.add(score);
    }

    @OnChanged(Fuse.class)
    static void burn(Entity entity, FuseWriter fuse, EntityLibrary library) {
        fuse.left(fuse.left() - 1);
        if (fuse.left() == 0) {
            library.set(entity, new Heat(100));
        }
    }

    @Component
    record Spark() {}

    @OnAdded(Spark.class)
    static void sparkGoesOut(Entity entity, EntityLibrary library) {
        library.destroy(entity);
    }

    @OnAdded(Spark.class)
    static void sparkLights(SparkReader spark, Label label) {}

    @Interpreter
    static void ignite(Ignite ignite, EntityLibrary library) {
        library.set(ignite.entity(), new Heat(50));
    }

    @EcsSystem
    @With(Cooling.class)
    static void cool(HeatWriter heat) {
        heat.value(Math.max(0, heat.value() - 1));
    }

    @OnAdded(Label.class)
    @With(Fuse.class)
    @Without(Cooling.class)
    static void filtered(Entity entity, @Resource Log log) {
        log.add(entity);
    }
}
