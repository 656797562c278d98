package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes one connection to a server that may have several addresses, as RFC 8305 does. The next address is tried when
 * one fails or has had a quarter of a second, and the first handshake to finish is kept. It runs on the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Failures arrive in the transport channel's receive buffer.
final class Connector {
    private static final long STAGGER_MILLIS = 250;

    private final EventLoop loop;
    private final QuicTransportChannel channel;
    private final Function<InetSocketAddress, ConnectionAttempt> newAttempt;
    private final Set<InetSocketAddress> seen = new HashSet<>();
    private final Queue<InetSocketAddress> untried = new ArrayDeque<>();
    private final List<ConnectionAttempt> running = new ArrayList<>();
    private final Queue<ConnectionAttempt> mayBeUnheard = new ArrayDeque<>();
    private final Map<InetSocketAddress, CloseReason> failures = new LinkedHashMap<>();
    private @Nullable Future<?> timer;
    private boolean hasAllAddresses;
    private boolean decided;

    Connector(EventLoop loop, QuicTransportChannel channel, Function<InetSocketAddress, ConnectionAttempt> newAttempt) {
        this.loop = loop;
        this.channel = channel;
        this.newAttempt = newAttempt;
    }

    /** Starts with the addresses that are known, so that a slow lookup does not delay a return to the same one. */
    void start(ServerAddresses addresses) {
        List<InetSocketAddress> known = addresses.known();
        loop.execute(() -> add(known, false));
        addresses.refresh().thenAcceptAsync(found -> add(found, true), loop);
        channel.receiveBuffer().ended().thenRunAsync(() -> keepOnly(null), loop);
    }

    private void add(List<InetSocketAddress> addresses, boolean last) {
        addresses.stream().filter(seen::add).forEach(untried::add);
        hasAllAddresses = last;
        if (timer == null) tryNext();
    }

    private void tryNext() {
        if (timer != null) timer.cancel(false);
        timer = null;
        if (decided) {
            return;
        }
        mayBeUnheard.removeIf(attempt -> !running.contains(attempt) || attempt.hasAnswer());
        if (!untried.isEmpty()) {
            ConnectionAttempt attempt = begin(untried.remove());
            mayBeUnheard.add(attempt);
            attempt.connect();
        } else if (!mayBeUnheard.isEmpty()) {
            ConnectionAttempt silent = mayBeUnheard.remove();
            begin(silent.server()).connectHearingAnySender(silent);
        } else if (running.isEmpty() && hasAllAddresses) {
            channel.receiveBuffer().end(failure());
        }
    }

    private ConnectionAttempt begin(InetSocketAddress server) {
        ConnectionAttempt attempt = newAttempt.apply(server);
        running.add(attempt);
        timer = loop.schedule(this::tryNext, STAGGER_MILLIS, TimeUnit.MILLISECONDS);
        attempt.connected().thenAccept(connection -> {
            if (running.contains(attempt)) {
                keepOnly(attempt);
                channel.attachAsClient(connection);
            }
        });
        attempt.failed().thenAcceptAsync(why -> failed(attempt, why), loop);
        return attempt;
    }

    private void failed(ConnectionAttempt attempt, CloseReason why) {
        if (!running.contains(attempt)) {
            return;
        }
        if (decided) {
            channel.receiveBuffer().end(why);
            return;
        }
        failures.put(attempt.server(), why);
        // Both attempts at an address reach the same server, so the other one need not be waited for.
        for (ConnectionAttempt other : List.copyOf(running)) {
            if (other.server().equals(attempt.server())) abandon(other);
        }
        tryNext();
    }

    private void keepOnly(@Nullable ConnectionAttempt winner) {
        decided = true;
        for (ConnectionAttempt attempt : List.copyOf(running)) {
            if (!attempt.equals(winner)) abandon(attempt);
        }
    }

    private void abandon(ConnectionAttempt attempt) {
        running.remove(attempt);
        attempt.close();
    }

    /** A wrong certificate at one address is not final while the server may yet come back at another. */
    private CloseReason failure() {
        if (Set.copyOf(failures.values()).size() == 1) {
            return failures.values().iterator().next();
        }
        String each = failures.entrySet().stream()
                .map(failure -> "At " + failure.getKey().getAddress().getHostAddress() + ": "
                        + failure.getValue().reason())
                .collect(Collectors.joining(" "));
        return failures.values().stream().anyMatch(CloseReason::mayReturn)
                ? CloseReason.lost(each)
                : CloseReason.fault(each);
    }
}
