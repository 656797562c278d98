package dev.mecs.runtime.internal.net.quic;

import dev.mecs.runtime.internal.net.protocol.ProtocolText;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The addresses at which a client's server may be, in the order to try them. A name is looked up for each return. */
final class ServerAddresses {
    private static final AtomicInteger LOOKUPS = new AtomicInteger();

    private final InetSocketAddress server;
    private volatile List<InetSocketAddress> known;
    private CompletableFuture<List<InetSocketAddress>> lookup = CompletableFuture.completedFuture(List.of());
    private boolean connectedBefore;

    /** Looks the name up, on this thread, if the address is unresolved. */
    ServerAddresses(InetSocketAddress server) throws UnknownHostException {
        this.server = server;
        String host = server.getHostString();
        known = server.isUnresolved()
                ? lookUp(host)
                        .orElseThrow(() ->
                                new UnknownHostException("The host " + ProtocolText.sanitize(host) + " is unknown."))
                : inOrder(server.getAddress());
    }

    /** The name that the server's certificate must have. */
    String hostName() {
        String host = server.getHostString();
        return host.matches("[0.]+|[0:]+") ? "localhost" : host;
    }

    /** What the last lookup that succeeded gave. */
    List<InetSocketAddress> known() {
        return known;
    }

    /**
     * Gives the addresses for a new connection, and never fails. A lookup can block for long, so it has a thread of its
     * own, and connections that start meanwhile share it.
     */
    synchronized CompletableFuture<List<InetSocketAddress>> refresh() {
        if (connectedBefore && server.isUnresolved() && lookup.isDone()) {
            lookup = CompletableFuture.supplyAsync(
                    this::lookUpAgain,
                    task -> RoomThreadPool.threads("mecs-lookup", true)
                            .newThread(task)
                            .start());
        }
        connectedBefore = true;
        return lookup;
    }

    /** Lookups fail while the network is down, and the last addresses are then the best guess. */
    private List<InetSocketAddress> lookUpAgain() {
        String host = server.getHostString();
        lookUp(respelled(host)).or(() -> lookUp(host)).ifPresent(found -> known = found);
        return known;
    }

    private Optional<List<InetSocketAddress>> lookUp(String host) {
        try {
            return Optional.of(inOrder(InetAddress.getAllByName(host)));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /**
     * The JDK keeps an answer for 30 seconds whatever its time to live, which is as long as a client tries to return,
     * and has no call that skips that cache. Its keys are case-sensitive and DNS is not, so each lookup capitalises
     * other letters. The system's own cache, which follows the time to live, still answers.
     */
    private static String respelled(String host) {
        if (host.contains(":")) {
            return host;
        }
        char[] letters = host.toLowerCase(Locale.ROOT).toCharArray();
        int capitals = LOOKUPS.incrementAndGet();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'a' && letters[i] <= 'z') {
                if ((capitals & 1) != 0) letters[i] = Character.toUpperCase(letters[i]);
                capitals >>>= 1;
            }
        }
        return new String(letters);
    }

    /** IPv4 and IPv6 take turns, as in RFC 8305, since a path that is broken is usually so for a whole family. */
    private List<InetSocketAddress> inOrder(InetAddress... found) {
        List<InetSocketAddress> preferred = new ArrayList<>();
        List<InetSocketAddress> others = new ArrayList<>();
        // The wildcard address is what a server on this machine reports. Nothing can be sent to it.
        Arrays.stream(found)
                .map(address -> address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address)
                .distinct()
                .forEach(address -> (address instanceof Inet6Address == found[0] instanceof Inet6Address
                                ? preferred
                                : others)
                        .add(new InetSocketAddress(address, server.getPort())));
        for (int i = 0; i < others.size(); i++) {
            preferred.add(Math.min(2 * i + 1, preferred.size()), others.get(i));
        }
        return List.copyOf(preferred);
    }
}
