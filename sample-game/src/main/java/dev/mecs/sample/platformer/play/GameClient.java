package dev.mecs.sample.platformer.play;

import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;

/**
 * Drives the session and the view of a window or a terminal, frame by frame. It also pauses, restarts and quits, which
 * view systems cannot do themselves.
 */
public final class GameClient {
    /** How long the end screen stays when only bots are playing. */
    private static final double ENDING_SECONDS = 4;

    private final GameSession session;
    private final boolean playing;
    private final InputBuffer inputBuffer = new InputBuffer();
    private final View view;
    private double secondsWon;

    /** Gives the view the resources of this package's modules, joins or only watches, and adds the bots. */
    public GameClient(GameSession session, PlayerSetup setup, View.Builder builder) {
        this.session = session;
        playing = setup.human() && !session.isReplay();
        Levels.giveTo(builder, setup.map())
                .resource(InputBuffer.class, inputBuffer)
                .resource(Playback.class, session.playback());
        view = playing ? session.join(builder) : session.watch(builder);
        setup.addBots().run();
    }

    /** Runs the ticks that are due, and then a frame of the view, with these buttons held. */
    public void frame(double seconds, Direction run, boolean jump, boolean fire) {
        if (session.playback().isRunning()) inputBuffer.hold(run, jump, fire);
        session.advance(seconds);
        view.update(seconds);
        secondsWon = isWon() ? secondsWon + seconds : 0;
        if (!playing && secondsWon > ENDING_SECONDS && !session.staysOpenAfterWin()) session.stop();
    }

    /** Whether the view's hero is in the cave. */
    public boolean hasHero() {
        return view.entities().singleton(PlayerStatus.class).health() > 0;
    }

    /**
     * Asks for a new round. Like {@link #quit}, it works only while a notice offers it, so that a stray key cannot end
     * a round.
     */
    public void restart() {
        if (!playing || !hasNotice()) return;
        view.send(new Restart());
        if (!session.playback().isRunning()) session.togglePause();
    }

    public void quit() {
        if (hasNotice()) session.stop();
    }

    private boolean hasNotice() {
        return isWon() || !session.playback().isRunning();
    }

    private boolean isWon() {
        return view.entities().singleton(Progress.class).finished();
    }
}
