package dev.mecs.sample.platformer.play;

import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Steer;

/**
 * The view system that sends the buttons in the {@link Buttons} to the simulation, whenever they differ from the
 * hero's.
 */
public final class PlayerInput {
    private PlayerInput() {}

    /** {@link Controls} go only to their owner, so this finds the view's own hero and no other. */
    @Query
    interface OwnHero {
        Entity entity();

        Controls controls();
    }

    /** It samples even while there is no hero, so that the next one inherits no presses. */
    @ViewSystem
    static void steer(EntityQuery<OwnHero> heroes, @Resource Buttons buttons, Frame frame, ViewInput input) {
        Controls wanted = buttons.sample(frame.tickNumber() + frame.ticksAhead());
        if (wanted == null) return;
        for (OwnHero hero : heroes) {
            if (!wanted.equals(hero.controls())) {
                input.send(new Steer(hero.entity(), wanted.run(), wanted.jump(), wanted.fire()));
            }
        }
    }
}
