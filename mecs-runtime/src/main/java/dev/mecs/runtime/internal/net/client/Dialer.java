package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.internal.net.protocol.TrafficCounters;
import org.jspecify.annotations.Nullable;

/**
 * Opens a session's connections, and finds a replacement for one that has gone silent, as one does when the client's
 * address changes more often than QUIC can follow.
 *
 * <p>A silent connection is kept until a <i>probe</i> from a new socket is answered, so an outage that passes costs
 * nothing more. A room that is only busy is not silent, since the server pings for it.
 */
final class Dialer {
    private static final long SILENCE_NANOS = 400_000_000;

    private final ClientTransport transport;
    private TrafficCounters traffic = new TrafficCounters();
    private TrafficCounters probeTraffic = new TrafficCounters();
    private @Nullable Connection probe;
    private long earlierSent;
    private long earlierReceived;
    private long lastHeard;
    // When something was last heard, or the last probe began.
    private long waitingSince;
    // This is a guess until a connection has measured it.
    private long roundTrip = 1_000_000_000;

    Dialer(ClientTransport transport) {
        this.transport = transport;
    }

    Connection open() {
        dropProbe();
        waitingSince = transport.now();
        return open(traffic);
    }

    private Connection open(TrafficCounters counters) {
        return new Connection(transport.connect(counters), transport, counters);
    }

    /** Watches a connection, and gives the one to replace it, or null. */
    @Nullable
    Connection replacementFor(Connection current, boolean welcomed) {
        long now = transport.now();
        if (current.statistics().roundTrip() > 0) {
            roundTrip = current.statistics().roundTrip();
        }
        // A server that has run out of paths can still be heard, but no longer hears. So only its answers count.
        long heard = welcomed ? current.answers() : traffic.bytesReceived.sum();
        if (heard != lastHeard) {
            lastHeard = heard;
            waitingSince = now;
            dropProbe();
        } else if (probe != null && probeTraffic.bytesReceived.sum() > 0) {
            Connection answered = probe;
            probe = null;
            retire(traffic);
            traffic = probeTraffic;
            probeTraffic = new TrafficCounters();
            lastHeard = 0;
            waitingSince = now;
            return answered;
        } else if (now - waitingSince >= SILENCE_NANOS + roundTrip * 3 / 2) {
            dropProbe();
            probe = open(probeTraffic);
            waitingSince = now;
        }
        return null;
    }

    void dropProbe() {
        if (probe != null) {
            probe.channel().close();
            probe = null;
            retire(probeTraffic);
            probeTraffic = new TrafficCounters();
        }
    }

    private void retire(TrafficCounters counters) {
        earlierSent += counters.bytesSent.sum();
        earlierReceived += counters.bytesReceived.sum();
    }

    long bytesSent() {
        return earlierSent + traffic.bytesSent.sum();
    }

    long bytesReceived() {
        return earlierReceived + traffic.bytesReceived.sum();
    }
}
