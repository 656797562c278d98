package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.net.Port;
import dev.mecs.runtime.internal.net.Wire;
import dev.mecs.runtime.internal.net.server.Limits;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Counts a server's connections against its limits, and starts a {@link Handshake} for each. */
final class Door implements Port.Acceptor {
    /** One address may have this share of the handshakes, so that it cannot shut the others out. */
    private static final int HANDSHAKE_SHARES = 4;

    /** How many there are, and from where. */
    private static final class Count {
        private final Map<Wire, InetAddress> wires = new HashMap<>();
        private final Map<InetAddress, Integer> byAddress = new HashMap<>();

        void add(Wire wire) {
            wires.put(wire, wire.remote().getAddress());
            byAddress.merge(wire.remote().getAddress(), 1, Integer::sum);
        }

        boolean remove(Wire wire) {
            InetAddress from = wires.remove(wire);
            if (from != null) byAddress.computeIfPresent(from, (address, count) -> count == 1 ? null : count - 1);
            return from != null;
        }

        int from(InetAddress address) {
            return byAddress.getOrDefault(address, 0);
        }
    }

    private final House house;
    private final Lobby lobby;
    private final Authenticator authenticator;
    private final Count greeting = new Count();
    private final Count admitted = new Count();
    private int checks;

    Door(House house, Lobby lobby, Authenticator authenticator) {
        this.house = house;
        this.lobby = lobby;
        this.authenticator = authenticator;
    }

    @Override
    public synchronized boolean hasRoom(InetAddress from) {
        int most = house.limits().handshakes;
        // A check can outlast its connection, and holds a thread.
        return Math.max(greeting.wires.size(), checks) < most
                && greeting.from(from) < Math.max(1, most / HANDSHAKE_SHARES);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Forgetting cannot fail.
    public void accept(Wire wire) {
        synchronized (this) {
            greeting.add(wire);
        }
        wire.mailbox().ended().thenRun(() -> forget(wire));
        new Handshake(house, this, lobby, authenticator, wire).start();
    }

    /** Runs a handshake's slow part on a thread of its own. */
    void check(Runnable task) {
        countChecks(1);
        house.port().offload(() -> {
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
    synchronized Optional<String> admit(Wire wire) {
        Limits limits = house.limits();
        if (admitted.wires.size() >= limits.connections) {
            return Optional.of("The server is full: it has " + limits.connections + " connections.");
        }
        if (admitted.from(wire.remote().getAddress()) >= limits.connectionsPerAddress) {
            return Optional.of("This address has " + limits.connectionsPerAddress + " connections already.");
        }
        if (greeting.remove(wire)) {
            admitted.add(wire);
            house.stats().connections.increment();
        }
        return Optional.empty();
    }

    private synchronized void forget(Wire wire) {
        greeting.remove(wire);
        if (admitted.remove(wire)) {
            house.stats().connections.decrement();
        }
    }

    /** Completes when all the admitted connections of this moment are gone. */
    synchronized CompletableFuture<?> emptied() {
        return CompletableFuture.allOf(admitted.wires.keySet().stream()
                .map(wire -> wire.mailbox().ended())
                .toArray(CompletableFuture<?>[]::new));
    }
}
