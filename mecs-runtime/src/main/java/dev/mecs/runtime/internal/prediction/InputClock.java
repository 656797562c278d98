package dev.mecs.runtime.internal.prediction;

import java.util.function.LongSupplier;

/**
 * Says which tick a client should be predicting, so that its input reaches the server just in time.
 *
 * <p>A <i>free</i> clock counts ticks in real time. For some inputs the server says which tick they arrived before, and
 * that less the free clock at their sending is a sample of the <i>lead</i> that input needs. The predicted tick is the
 * free clock plus nearly the highest recent sample. Samples do not depend on the lead in use, so there is no feedback
 * that could swing. The lead changes by bending time a little, and jumps only if it is far off.
 *
 * <p>The caller guards it.
 */
final class InputClock {
    private static final double NANOS = 1e9;
    private static final double MAX_BEND = 0.1;
    private static final int SAMPLES = 64;

    /** With this many samples the highest is ignored. So many low ones in a row end all that came before them. */
    private static final int FEW_SAMPLES = 8;

    /** How many sendings are remembered. An answer to an older one is no sample. */
    private static final int REMEMBERED = 1024;

    private static final double MAX_TICKS_BEHIND = 4;
    private static final double MAX_FRAME_TICKS = 4;
    private static final double SMOOTHING = 1.0 / 16;

    private final int ticksPerSecond;
    private final LongSupplier nanos;
    private final double[] sentAt = new double[REMEMBERED];
    private final double[] samples = new double[SAMPLES];
    private float speed = 1;
    private long lastNanos;
    private double free;
    // The free clock as the frames count it, which is smoother than the time at which they happen to be drawn.
    private double framed;
    private double frameTicks = 1;
    private double lead;
    private double needed;
    private boolean isSet;
    // Whether the lead comes from a sample at the present speed.
    private boolean isMeasured;
    private long lastSent;
    private long lastSampled;
    private int count;
    private int next;

    InputClock(int ticksPerSecond, LongSupplier nanos) {
        this.ticksPerSecond = ticksPerSecond;
        this.nanos = nanos;
        lastNanos = nanos.getAsLong();
    }

    private double free() {
        long time = nanos.getAsLong();
        free += (double) (time - lastNanos) / NANOS * ticksPerSecond * speed;
        lastNanos = time;
        return free;
    }

    void sent(long number) {
        lastSent = number;
        sentAt[(int) (number % REMEMBERED)] = free();
    }

    /** Has no tick until there is a new sample, since the server's ticks have jumped or stopped. */
    void restart(float newSpeed) {
        changeSpeed(newSpeed);
        isSet = false;
    }

    /**
     * Forgets all samples, and all that is on its way. It goes on with the lead that it has until there is a new one.
     */
    void changeSpeed(float newSpeed) {
        free();
        speed = newSpeed;
        count = 0;
        lastSampled = lastSent;
        isMeasured = false;
    }

    float speed() {
        return speed;
    }

    /** Takes the server's word that a record arrived just before that tick. */
    void arrived(long number, long tick) {
        if (number <= lastSampled || number > lastSent || number <= lastSent - REMEMBERED) return;
        lastSampled = number;
        next = (next + 1) % SAMPLES;
        samples[next] = (double) tick - sentAt[(int) (number % REMEMBERED)];
        count = Math.min(SAMPLES, count + 1);
        if (count > FEW_SAMPLES && highest(FEW_SAMPLES, false) < needed - farOff() / 2) count = FEW_SAMPLES;
        needed = highest(count, count >= FEW_SAMPLES);
    }

    /** The highest of the newest samples, or the second highest. */
    private double highest(int newest, boolean second) {
        double first = Double.NEGATIVE_INFINITY;
        double runnerUp = first;
        for (int age = 0; age < newest; age++) {
            double sample = samples[Math.floorMod(next - age, SAMPLES)];
            runnerUp = Math.max(runnerUp, Math.min(first, sample));
            first = Math.max(first, sample);
        }
        return second ? runnerUp : first;
    }

    /** Half a second in ticks. */
    private double farOff() {
        return Math.max(2 * MAX_TICKS_BEHIND, ticksPerSecond * speed / 2.0);
    }

    /** Moves on by a frame. */
    void advance(double frameSeconds) {
        double before = framed;
        double real = free();
        framed = Math.max(real - 0.5, Math.min(real + 0.5, framed + frameSeconds * ticksPerSecond * speed));
        double step = Math.max(0, framed - before);
        frameTicks += (Math.min(step, MAX_FRAME_TICKS) - frameTicks) * SMOOTHING;
        if (count == 0) return;
        // Input that is sent between two frames has the target of the earlier one.
        double error = needed + 1 + frameTicks - lead;
        boolean jumps = !isMeasured || error > MAX_TICKS_BEHIND || error < -farOff();
        lead += jumps ? error : Math.max(-MAX_BEND * step, Math.min(MAX_BEND * step, error));
        isSet = true;
        isMeasured = true;
    }

    /**
     * The tick to have predicted by now, with the share of the next that has passed, or NaN until there is a sample.
     */
    double now() {
        return isSet ? framed + lead : Double.NaN;
    }
}
