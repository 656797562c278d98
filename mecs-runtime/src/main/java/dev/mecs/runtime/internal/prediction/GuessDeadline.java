package dev.mecs.runtime.internal.prediction;

/**
 * Says when the server should have confirmed a guess. It counts the server's ticks, so a pause does not bring it
 * nearer. It starts again while input that the guess may follow from is late, and after a restore.
 */
final class GuessDeadline {
    private long input;
    private long ticks;
    private long left;

    /** Sets it that many ticks away, for a guess that was made with the input up to that number. */
    void set(long lastInput, long ticksAway) {
        input = lastInput;
        ticks = ticksAway;
        left = ticks;
    }

    /** Takes that of a guess from before a reload. The earlier session's input arrives before the new one's first. */
    void takeOver(GuessDeadline earlier) {
        set(1, earlier.ticks);
    }

    void follow(ConfirmedState state, boolean inputIsLate) {
        left = state.isReset || (inputIsLate && state.appliedBefore < input) ? ticks : left - state.ticksPassed;
    }

    /** How many ticks ago it passed. That is 0 or less until it has. */
    long ticksOverdue() {
        return -left;
    }
}
