package dev.mecs.behaviour.timers;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scope;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.annotations.With;
import dev.mecs.behaviour.Log;
import dev.mecs.behaviour.timers.Effects.Burning;
import dev.mecs.behaviour.timers.Effects.Slowed;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.VisibleTo;

/** Makes whatever catches fire flash for three frames. */
@EcsView(game = Effects.class)
final class Hud {
    @Component(scope = Scope.VIEW)
    record Flash() {}

    private Hud() {}

    @OnAdded(Burning.class)
    static void caughtFire(Entity entity, EntityLibrary library, @Resource Log log) {
        log.add("burns for " + library.ticksLeft(entity, Burning.class));
        library.setFor(entity, new Flash(), 3);
    }

    @ViewSystem
    @With(Flash.class)
    static void draw(Entity entity, @Resource Log log, Frame frame) {
        log.add("flash " + frame.ticksLeft(entity, Burning.class));
    }

    @ViewSystem
    @With(Slowed.class)
    static void pry(Entity entity, Frame frame) {
        frame.ticksLeft(entity, VisibleTo.class);
    }
}
