package dev.mecs.runtime.net;

import java.time.Duration;

/**
 * What a {@link Room} has sent to one player. The totals count from the start of the player's present connection, so a
 * rate is the difference of two readings.
 *
 * @param roundTrip smoothed, or zero until it has been measured
 * @param bytesSent with an estimate of the headers, as {@link Server.Builder#bytesPerSecond} counts them
 * @param datagrams those that the client has reported on, whether they arrived or not
 * @param lostDatagrams those of them that it reports as missing
 */
public record PlayerTraffic(Duration roundTrip, long bytesSent, long datagrams, long lostDatagrams) {}
