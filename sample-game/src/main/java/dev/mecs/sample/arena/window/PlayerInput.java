package dev.mecs.sample.arena.window;

import static dev.mecs.sample.gdx.Art.TILE;

import dev.mecs.annotations.Resource;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.ViewInput;
import dev.mecs.sample.arena.sim.Inputs.Dash;
import dev.mecs.sample.arena.sim.Inputs.Lance;
import dev.mecs.sample.arena.sim.Inputs.Steer;
import dev.mecs.sample.client.InputBuffer;
import dev.mecs.sample.gdx.Canvas;
import dev.mecs.sample.gdx.Mouse;

/** The view system that turns what a person holds, and where the mouse points, into the hero's input. */
final class PlayerInput {
    private PlayerInput() {}

    record Held(int x, int y, boolean fire, boolean lance, boolean dash) {}

    static final class Pad extends InputBuffer<Held> {
        @Override
        protected Held merge(Held earlier, Held later) {
            return new Held(
                    later.x() == 0 ? earlier.x() : later.x(),
                    later.y() == 0 ? earlier.y() : later.y(),
                    earlier.fire() || later.fire(),
                    earlier.lance() || later.lance(),
                    earlier.dash() || later.dash());
        }
    }

    /** It runs once the canvas looks at the map, so that the mouse's place there is known. */
    @ViewSystem(order = 10)
    static void steer(
            EntityQuery<ArenaView.HeroStatus> heroes,
            @Resource Pad pad,
            @Resource Mouse mouse,
            @Resource Canvas canvas,
            Frame frame,
            ViewInput input) {
        Held held = pad.sample(frame.tickNumber() + frame.ticksAhead());
        if (held == null) return;
        int zoom = ArenaView.zoom(canvas);
        for (ArenaView.HeroStatus hero : heroes.where(Owner.class, input.player())) {
            float aim = (float) Math.atan2(
                    canvas.top() + mouse.y() / zoom - hero.position().y() * TILE,
                    canvas.left() + mouse.x() / zoom - hero.position().x() * TILE);
            if (Float.isNaN(aim)) return; // The inspector can put any number into a position.
            input.send(new Steer(hero.entity(), held.x(), held.y(), aim, held.fire()));
            if (held.dash() && hero.winded() == null) input.send(new Dash(hero.entity()));
            if (held.lance() && hero.charging() == null) input.send(new Lance(hero.entity(), aim));
        }
    }
}
