package dev.mecs.sample.platformer.play;

import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.client.GameClient;
import dev.mecs.sample.platformer.sim.Controls;
import dev.mecs.sample.platformer.sim.Direction;

/** The {@link GameClient} of the platformer's window and terminal, which also takes their buttons. */
public final class PlatformerClient extends GameClient {
    private final Buttons buttons;

    public PlatformerClient(GameSession session, PlayerSetup setup, View.Builder builder) {
        this(session, setup, builder, new Buttons());
    }

    private PlatformerClient(GameSession session, PlayerSetup setup, View.Builder builder, Buttons buttons) {
        super(session, setup, builder.resource(Buttons.class, buttons));
        this.buttons = buttons;
    }

    /** Runs a frame with these buttons held. */
    public void frame(double seconds, Direction run, boolean jump, boolean fire) {
        if (takesInput()) buttons.hold(new Controls(run, jump, fire));
        frame(seconds);
    }

    /** Whether the view's hero is in the cave. */
    public boolean hasHero() {
        return view().entities().singleton(PlayerStatus.class).health() > 0;
    }
}
