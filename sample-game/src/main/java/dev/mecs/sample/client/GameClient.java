package dev.mecs.sample.client;

import dev.mecs.runtime.View;
import dev.mecs.sample.cli.GameSession;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.cli.PlayerSetup;
import dev.mecs.sample.cli.PlayerSetup.Role;
import dev.mecs.sample.cli.SampleGame;

/**
 * Drives the session and the view of a window or a terminal, frame by frame. It also pauses, restarts and quits, which
 * view systems cannot do themselves.
 */
public class GameClient {
    /** How long the end screen stays when only bots are playing. */
    private static final double ENDING_SECONDS = 4;

    private final GameSession session;
    private final boolean playing;
    private final SampleGame game;
    private final View view;
    private double secondsSinceEnd;

    /** Gives the view the game's resources and the {@link Playback}, joins or only watches, and adds the bots. */
    public GameClient(GameSession session, PlayerSetup setup, View.Builder builder) {
        this.session = session;
        playing = setup.role() == Role.PERSON && !session.isReplay();
        game = setup.game();
        game.withResources(builder).resource(Playback.class, session.playback());
        view = playing || setup.role() == Role.BOT ? session.join(builder) : session.watch(builder);
        // Like the other bots, it asks for a new round if it finds one that has ended.
        if (setup.role() == Role.BOT && hasEnded()) view.send(game.restart());
        setup.addBots().run();
    }

    public final View view() {
        return view;
    }

    /** Whether a person plays, and the game is running. */
    public final boolean takesInput() {
        return playing && session.playback().isRunning();
    }

    /** Runs the ticks that are due, and then a frame of the view. */
    public final void frame(double seconds) {
        session.advance(seconds);
        view.update(seconds);
        secondsSinceEnd = hasEnded() ? secondsSinceEnd + seconds : 0;
        if (!playing && secondsSinceEnd > ENDING_SECONDS && !session.staysOpenAfterWin()) session.stop();
    }

    /**
     * Asks for a new round. Like {@link #quit}, it works only while a notice offers it, so that a stray key cannot end
     * a round.
     */
    public final void restart() {
        if (!playing || !hasNotice()) return;
        view.send(game.restart());
        if (!session.playback().isRunning()) session.togglePause();
    }

    public final void quit() {
        if (hasNotice()) session.stop();
    }

    private boolean hasNotice() {
        return hasEnded() || !session.playback().isRunning();
    }

    private boolean hasEnded() {
        return game.endTick(view.entities()).isPresent();
    }
}
