package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.protocol.TransportChannel;
import dev.mecs.runtime.internal.net.server.seat.Limits;
import dev.mecs.runtime.net.Authenticator;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Counts a server's connections against its limits, and starts a {@link Handshake} for each. */
final class ConnectionAcceptor implements ServerTransport.Acceptor {
    /** One address may have this share of the handshakes, so that it cannot shut the others out. */
    private static final int HANDSHAKE_SHARES = 4;

    /** A set of connections, counted by address. */
    private static final class Count {
        private final Map<TransportChannel, InetAddress> channels = new HashMap<>();
        private final Map<InetAddress, Integer> byAddress = new HashMap<>();

        void add(TransportChannel channel) {
            channels.put(channel, channel.remote().getAddress());
            byAddress.merge(channel.remote().getAddress(), 1, Integer::sum);
        }

        boolean remove(TransportChannel channel) {
            InetAddress from = channels.remove(channel);
            if (from != null) byAddress.computeIfPresent(from, (address, count) -> count == 1 ? null : count - 1);
            return from != null;
        }

        int from(InetAddress address) {
            return byAddress.getOrDefault(address, 0);
        }
    }

    private final ServerContext context;
    private final RoomRegistry registry;
    private final Authenticator authenticator;
    private final Count handshaking = new Count();
    private final Count admitted = new Count();
    private int checks;

    ConnectionAcceptor(ServerContext context, RoomRegistry registry, Authenticator authenticator) {
        this.context = context;
        this.registry = registry;
        this.authenticator = authenticator;
    }

    @Override
    public synchronized boolean canAccept(InetAddress from) {
        int most = context.limits().handshakes;
        // A login check can outlast its connection and still holds a thread, so those count too.
        return Math.max(handshaking.channels.size(), checks) < most
                && handshaking.from(from) < Math.max(1, most / HANDSHAKE_SHARES);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting cannot fail.
    public void accept(TransportChannel channel) {
        synchronized (this) {
            handshaking.add(channel);
        }
        channel.receiveBuffer().ended().thenRun(() -> forget(channel));
        new Handshake(context, this, registry, authenticator, channel).start();
    }

    /** Runs the part of a handshake that may block, such as the authenticator, on a thread of its own. */
    void check(Runnable task) {
        countChecks(1);
        context.transport().offload(() -> {
            try {
                task.run();
            } finally {
                countChecks(-1);
            }
        });
    }

    private synchronized void countChecks(int more) {
        checks += more;
    }

    /** Counts a connection as past its handshake, or says why not. */
    synchronized Optional<String> admit(TransportChannel channel) {
        Limits limits = context.limits();
        if (admitted.channels.size() >= limits.connections) {
            return Optional.of("The server is full: it has " + limits.connections + " connections.");
        }
        if (admitted.from(channel.remote().getAddress()) >= limits.connectionsPerAddress) {
            return Optional.of("This address has " + limits.connectionsPerAddress + " connections already.");
        }
        if (handshaking.remove(channel)) {
            admitted.add(channel);
            context.stats().connections.increment();
        }
        return Optional.empty();
    }

    private synchronized void forget(TransportChannel channel) {
        handshaking.remove(channel);
        if (admitted.remove(channel)) {
            context.stats().connections.decrement();
        }
    }

    /** Completes when all the admitted connections of this moment are gone. */
    synchronized CompletableFuture<?> emptied() {
        return CompletableFuture.allOf(admitted.channels.keySet().stream()
                .map(channel -> channel.receiveBuffer().ended())
                .toArray(CompletableFuture<?>[]::new));
    }
}
