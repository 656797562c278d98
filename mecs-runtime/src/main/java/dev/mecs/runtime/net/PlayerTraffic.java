package dev.mecs.runtime.net;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a {@link Room} has sent to one player. These are totals, so a rate is the difference of two readings. Those of
 * the link count from the start of the player's present connection.
 *
 * @param roundTrip smoothed, or zero until it has been measured
 * @param bytesSent with an estimate of the headers, as {@link Server.Builder#bytesPerSecond} counts them
 * @param datagrams those that the client has reported on, whether they arrived or not
 * @param lostDatagrams those of them that it reports as missing
 * @param types each component and message that the player has been sent since {@link Room#profileTraffic} began. It is
 *     empty without that, and in lockstep
 */
public record PlayerTraffic(
        Duration roundTrip, long bytesSent, long datagrams, long lostDatagrams, List<TypeBytes> types) {
    /**
     * The bytes of one component or message, without the network's headers and parity. A change counts each time that
     * it is sent, until the client confirms it. Fields are packed in bits, so their bytes have fractions.
     *
     * @param type its canonical name
     * @param bytes for a component its fields, its timers, and saying which entities changed
     * @param fields a component's fields by their paths, such as {@code aim.x}, in order. A message has none
     */
    public record TypeBytes(String type, double bytes, Map<String, Double> fields) {}
}
