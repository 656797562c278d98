package dev.mecs.sample.platformer.play;

import dev.mecs.runtime.View;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.cli.Session;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;
import dev.mecs.sample.platformer.sim.TileMap;

/** The host's side of a client: it runs the session and the client's view, and has what a view may not do itself. */
public final class Match {
    /** How long the ending stays when nobody is playing. */
    private static final double ENDING_SECONDS = 4;

    private final Session session;
    private final boolean playing;
    private final Pad pad = new Pad();
    private final View view;
    private double secondsWon;

    /**
     * Gives the view the resources of this package's modules, joins as player 1 or only watches, and seats the bots.
     */
    public Match(Session session, Lineup lineup, View.Builder builder) {
        this.session = session;
        playing = lineup.byHand() && !session.isReplay();
        builder.resource(TileMap.class, lineup.map())
                .resource(Pad.class, pad)
                .resource(Playback.class, session.playback());
        view = playing ? session.join(builder, 1) : session.watch(builder);
        lineup.seatBots(session);
    }

    /** Runs the ticks that are due, and then a frame of the view, with these buttons held. */
    public void frame(double seconds, Direction run, boolean jump, boolean fire) {
        if (session.playback().isRunning()) pad.hold(run, jump, fire);
        session.advance(seconds);
        view.update(seconds);
        secondsWon = isWon() ? secondsWon + seconds : 0;
        if (!playing && secondsWon > ENDING_SECONDS && !session.isReplay() && !session.isInspected()) session.stop();
    }

    /** Whether the view's hero is in the cave. */
    public boolean hasHero() {
        return view.entities().singleton(Standing.class).health() > 0;
    }

    /** Like {@link #quit}, it works only while a notice offers it, so that a stray key loses nobody a round. */
    public void restart() {
        if (!playing || !hasNotice()) return;
        view.send(new Restart());
        session.runner().resume();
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
