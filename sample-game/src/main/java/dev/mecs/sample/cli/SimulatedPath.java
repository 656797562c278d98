package dev.mecs.sample.cli;

import dev.mecs.runtime.net.Client;
import java.time.Duration;

/**
 * What a client adds to its real network.
 *
 * @param delay is added to the round trip
 * @param loss the share of packets that is dropped, each way
 */
public record SimulatedPath(Duration delay, Duration jitter, double loss) {
    public static final SimulatedPath NONE = new SimulatedPath(Duration.ZERO, Duration.ZERO, 0);

    public Client.Builder applyTo(Client.Builder builder) {
        return builder.simulateNetwork(delay, jitter, loss);
    }
}
