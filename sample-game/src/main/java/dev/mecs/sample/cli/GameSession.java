package dev.mecs.sample.cli;

import dev.mecs.runtime.View;

/** A running game as a window or a terminal uses it, whether the game is in this process or on a server. */
public interface GameSession {
    /** Joins as the human player. The session closes the view. */
    View join(View.Builder builder);

    /** Joins as a spectator. The session closes the view. */
    View watch(View.Builder builder);

    Playback playback();

    /**
     * Lets that much time pass. A client calls this in each frame, until the session {@linkplain #isOver is over}.
     *
     * @throws SessionException if the game cannot go on
     */
    void advance(double seconds);

    /** Pauses or resumes a local game. It does nothing online. */
    default void togglePause() {}

    /** Runs one tick of a local game, and leaves it paused. */
    default void step() {}

    /** Whether this is a replay, which has its own input and must be sent none. */
    default boolean isReplay() {
        return false;
    }

    /** Whether the session should stay open after bots have won, because someone may still be watching. */
    boolean staysOpenAfterWin();

    /** Ends the run at the user's wish. Any thread may call this. */
    void stop();

    boolean isOver();
}
