package dev.mecs.runtime.internal.net.impair;

/**
 * What a path does to packets in each direction. Times are in nanoseconds.
 *
 * @param jitter the most that is added to the delay, at random
 * @param loss the share of packets that are dropped
 * @param burst how long each run of losses lasts, or 0 if packets are dropped one by one
 * @param bytesPerSecond the rate of the bottleneck, or 0 for none
 * @param queueBytes how much may wait at the bottleneck. What does not fit is dropped
 */
public record Conditions(long delay, long jitter, double loss, long burst, int bytesPerSecond, int queueBytes) {
    public static final Conditions PERFECT = of(0, 0, 0);

    public static Conditions of(long delay, long jitter, double loss) {
        return new Conditions(delay, jitter, loss, 0, 0, 0);
    }

    public Conditions inBursts(long nanos) {
        return new Conditions(delay, jitter, loss, nanos, bytesPerSecond, queueBytes);
    }

    public Conditions withBottleneck(int rate, int queue) {
        return new Conditions(delay, jitter, loss, burst, rate, queue);
    }
}
