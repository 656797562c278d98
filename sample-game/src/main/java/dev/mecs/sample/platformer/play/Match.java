package dev.mecs.sample.platformer.play;

import dev.mecs.runtime.View;
import dev.mecs.sample.cli.Playback;
import dev.mecs.sample.cli.Stage;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Direction;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;

/** The host's side of a client: it runs the stage and the client's view, and has what a view may not do itself. */
public final class Match {
    /** How long the ending stays when nobody is playing. */
    private static final double ENDING_SECONDS = 4;

    private final Stage stage;
    private final boolean playing;
    private final Pad pad = new Pad();
    private final View view;
    private double secondsWon;

    /** Gives the view the resources of this package's modules, joins or only watches, and seats the bots. */
    public Match(Stage stage, Lineup lineup, View.Builder builder) {
        this.stage = stage;
        playing = lineup.byHand() && !stage.isReplay();
        Levels.giveTo(builder, lineup.map()).resource(Pad.class, pad).resource(Playback.class, stage.playback());
        view = playing ? stage.join(builder) : stage.watch(builder);
        lineup.seatBots().run();
    }

    /** Runs the ticks that are due, and then a frame of the view, with these buttons held. */
    public void frame(double seconds, Direction run, boolean jump, boolean fire) {
        if (stage.playback().isRunning()) pad.hold(run, jump, fire);
        stage.advance(seconds);
        view.update(seconds);
        secondsWon = isWon() ? secondsWon + seconds : 0;
        if (!playing && secondsWon > ENDING_SECONDS && !stage.outlastsGame()) stage.stop();
    }

    /** Whether the view's hero is in the cave. */
    public boolean hasHero() {
        return view.entities().singleton(Standing.class).health() > 0;
    }

    /** Like {@link #quit}, it works only while a notice offers it, so that a stray key loses nobody a round. */
    public void restart() {
        if (!playing || !hasNotice()) return;
        view.send(new Restart());
        if (!stage.playback().isRunning()) stage.togglePause();
    }

    public void quit() {
        if (hasNotice()) stage.stop();
    }

    private boolean hasNotice() {
        return isWon() || !stage.playback().isRunning();
    }

    private boolean isWon() {
        return view.entities().singleton(Progress.class).finished();
    }
}
