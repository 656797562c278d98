package dev.mecs.sample.cli;

import dev.mecs.runtime.View;

/** The game as a window or a terminal needs it, whether it runs in this process or on a server. */
public interface Stage {
    /** The view of the person who plays. The stage closes it. */
    View join(View.Builder builder);

    /** A view with no player. The stage closes it. */
    View watch(View.Builder builder);

    Playback playback();

    /**
     * Lets that much time pass. A client calls this in each frame, until the stage {@linkplain #isOver is over}.
     *
     * @throws SessionException if the game cannot go on
     */
    void advance(double seconds);

    /** Only a local game can be paused. */
    default void togglePause() {}

    /** Runs one tick of a local game, and leaves it paused. */
    default void step() {}

    /** A replay brings its own input, and must be given none. */
    default boolean isReplay() {
        return false;
    }

    /** Whether someone may want to look on after bots have won the game. */
    boolean outlastsGame();

    /** Ends the run at the user's wish. Any thread may call this. */
    void stop();

    boolean isOver();
}
