package game;

import dev.mecs.annotations.EcsView;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.ViewSystem;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.runtime.ViewInput;

/** A view: it has a copy of the game, draws that, and answers with input. */
@EcsView(game = Balls.class)
final class Screen {
    private Screen() {}

    @OnAdded(Owner.class)
    static void kickOff(Entity ball, OwnerReader owner, ViewInput input) {
        if (owner.player() == input.player()) input.send(new Balls.Kick(ball, 30));
    }

    @ViewSystem
    static void draw(PositionReader position, Frame frame) {
        int left = Math.round(position.x());
        System.out.println("|" + " ".repeat(left) + "o" + " ".repeat(Balls.WIDTH - left) + "| " + frame.tickNumber());
    }
}
