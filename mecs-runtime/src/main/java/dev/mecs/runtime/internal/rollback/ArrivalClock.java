package dev.mecs.runtime.internal.rollback;

/**
 * Estimates which tick the server will have finished when an input arrives there. That is the confirmed tick, plus the
 * time since it came and one round trip. The estimate is smoothed, so that ticks are shown evenly though they arrive
 * unevenly.
 */
final class ArrivalClock {
    private static final double SMOOTHING = 1.0 / 16;
    private static final double NANOS = 1e9;
    private static final double MIN_SILENCE_NANOS = 5e8;
    private static final int SILENT_TICKS = 4;

    private final int ticksPerSecond;
    private double period;
    private float speed;
    private long lastArrival;
    private long steadySince;
    // The estimate at the last arrival, in ticks.
    private double estimate;
    private boolean hasTick;
    private boolean steady;
    private boolean measured;

    ArrivalClock(int ticksPerSecond) {
        this.ticksPerSecond = ticksPerSecond;
    }

    /** Times are in nanoseconds. The round trip is 0 until it has been measured. */
    void arrived(long tick, long time, float newSpeed, long roundTrip) {
        // One tick after a silence may be a single step of a paused room, so it takes two to run ahead again.
        boolean follows = hasTick && newSpeed == speed && !isSilent(time);
        double expected = follows ? at(time) : 0;
        speed = newSpeed;
        period = NANOS / ticksPerSecond / speed;
        double sample = (double) tick + (double) roundTrip / period;
        // A tick that was lost and sent again is very late, and says little about the server's clock.
        double error = Math.max(-1, sample - expected);
        estimate = follows && steady && measured && error < 2 ? expected + error * SMOOTHING : sample;
        if (!follows) steadySince = time;
        steady = follows;
        measured = roundTrip > 0;
        hasTick = true;
        lastArrival = time;
    }

    /** Forgets the server's clock, whose numbers have jumped. */
    void reset() {
        hasTick = false;
        steady = false;
    }

    /** Whether the server is ticking evenly, so that there is an estimate. */
    boolean isRunning(long now) {
        return steady && !isSilent(now);
    }

    /** Whether ticks have come for a second with no silence. Those that made up for one cannot have had its input. */
    boolean hasRunForASecond() {
        return (double) (lastArrival - steadySince) > NANOS;
    }

    private boolean isSilent(long now) {
        return (double) (now - lastArrival) > Math.max(MIN_SILENCE_NANOS, SILENT_TICKS * period);
    }

    /** The last tick that input which is sent at that time comes too late for. */
    long tickAt(long time) {
        return (long) Math.floor(at(time));
    }

    /** Whether most of a tick has passed between two times. */
    boolean isTickApart(long earlier, long later) {
        return (double) (later - earlier) >= period * (1 - SMOOTHING);
    }

    private double at(long time) {
        return estimate + (double) (time - lastArrival) / period;
    }
}
