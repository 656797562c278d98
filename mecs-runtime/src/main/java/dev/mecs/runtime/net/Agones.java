package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.agones.GameServerState;
import dev.mecs.runtime.internal.net.agones.RoomCounter;
import dev.mecs.runtime.internal.net.agones.Sidecar;
import dev.mecs.runtime.internal.net.protocol.OptionChecks;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a server an Agones {@code GameServer}, through the sidecar in its pod. Once the server listens, it sets the
 * annotation {@code agones.dev/sdk-fingerprint}, reads it back, and says that it is ready. It then reports its health,
 * keeps the counter {@code rooms} at the open rooms plus the allocations that are still held, and asks for the pod's
 * shutdown when the rooms have been saved.
 *
 * <p>Once the {@code GameServer} has the label {@code mecs.dev/draining: "true"}, which a Fleet's
 * {@code allocationOverflow} can set, the server takes no more allocations, and closes after its last room.
 *
 * <p>Whatever the sidecar does not take is tried again, on a thread that no room waits for. One instance serves one
 * server. A named module requires {@code java.net.http}.
 */
public final class Agones implements ServerListener {
    private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
    private static final int MAX_PORT = 0xFFFF;
    private static final long HEARTBEAT_MILLIS = 250;
    private static final long STOP_MILLIS = 1000;
    private static final int SHUTDOWN_ATTEMPTS = 3;

    private final Sidecar sidecar;
    private final Consumer<String> warnings;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicLong roomsOpened = new AtomicLong();
    private volatile long holdNanos = TimeUnit.MINUTES.toNanos(1);
    private volatile long idleNanos = Long.MAX_VALUE;
    private volatile boolean used;
    private volatile long lastUsed;
    private volatile @Nullable Thread reporter;

    // Only the reporter thread uses these.
    private final RoomCounter counter;
    private boolean ready;
    private String lastAllocated = "";
    private long allocatedAt;

    private Agones(int port, Consumer<String> warnings) {
        this.warnings = Preconditions.checkNotNull(warnings, "The consumer of warnings");
        sidecar = new Sidecar(port, warnings);
        counter = new RoomCounter(sidecar);
    }

    /**
     * Talks to the sidecar at the port in {@code AGONES_SDK_HTTP_PORT}, which Agones sets.
     *
     * @param warnings gets a line when a call begins to fail
     * @throws IllegalStateException if that variable holds no port
     */
    public static Agones fromEnvironment(Consumer<String> warnings) {
        Preconditions.checkNotNull(warnings, "The consumer of warnings");
        try {
            return onPort(Integer.parseInt(System.getenv(PORT_VARIABLE)), warnings);
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(
                    PORT_VARIABLE + " holds no port, so this process is not in a pod of Agones.", e);
        }
    }

    /** Like {@link #fromEnvironment}, for a sidecar on that port of loopback. */
    public static Agones onPort(int port, Consumer<String> warnings) {
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("The sidecar's port is " + port + ". Give 1 to 65535.");
        }
        return new Agones(port, warnings);
    }

    /**
     * Closes the server once it has had a room or an allocation, and then neither for that long. Agones never takes an
     * allocated server away, so this is what lets a fleet shrink. By default the game closes the server itself.
     */
    public Agones closeWhenIdle(Duration time) {
        idleNanos = OptionChecks.nanos(time, "closeWhenIdle");
        return this;
    }

    /**
     * Sets how long an allocation keeps its place in the counter, and keeps the server open, while its players have yet
     * to come. The default is a minute.
     */
    public Agones holdAllocations(Duration time) {
        holdNanos = OptionChecks.nanos(time, "holdAllocations");
        return this;
    }

    @Override
    public void started(Server server) {
        if (reporter != null) {
            throw new IllegalStateException("This Agones listener has a server already. Make one for each.");
        }
        Thread thread = new Thread(() -> report(server), "mecs-agones");
        thread.setDaemon(true);
        reporter = thread;
        thread.start();
    }

    @Override
    public void roomOpened(Room room) {
        roomsOpened.incrementAndGet();
    }

    @Override
    public void roomClosed(Room room) {
        markUsed();
    }

    private void markUsed() {
        lastUsed = System.nanoTime();
        used = true;
    }

    private void report(Server server) {
        try {
            do {
                heartbeat(server);
            } while (!stopping.await(HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS));
        } catch (IOException e) {
            warnings.accept(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void heartbeat(Server server) throws IOException, InterruptedException {
        GameServerState state =
                sidecar.call("POST", "/health", "{}") ? sidecar.gameServer().orElse(null) : null;
        if (state == null) {
            return;
        }
        // Only the change counts, since the time in it is from another machine's clock.
        if (!state.lastAllocated().equals(lastAllocated)) {
            lastAllocated = state.lastAllocated();
            allocatedAt = System.nanoTime();
            markUsed();
            counter.allocated();
        }
        boolean finished = isFinished(server, state);
        counter.update(server.stats().rooms(), roomsOpened.get(), holdNanos, !finished && !state.draining());
        // An allocation may come at any moment until the cluster shows no capacity, and would show along with that.
        if (finished && state.capacity() == 0 && isFinished(server, state)) {
            server.close();
        } else {
            announce(server, state);
        }
    }

    private boolean isFinished(Server server, GameServerState state) {
        long now = System.nanoTime();
        boolean awaitsPlayers = !lastAllocated.isEmpty() && now - allocatedAt < holdNanos;
        return server.stats().rooms() == 0
                && !awaitsPlayers
                && (state.draining() || (used && now - lastUsed >= idleNanos));
    }

    /**
     * The sidecar queues each change apart, and an allocation that follows "ready" at once must have the fingerprint.
     */
    private void announce(Server server, GameServerState state) throws InterruptedException {
        if (state.fingerprint().equals(server.fingerprint())) {
            ready = ready || state.hasBeenReady() || sidecar.call("POST", "/ready", "{}");
        } else {
            sidecar.call(
                    "PUT",
                    "/metadata/annotation",
                    "{\"key\":\"fingerprint\",\"value\":\"" + server.fingerprint() + "\"}");
        }
    }

    @Override
    public void stopped(Server server) {
        stopping.countDown();
        boolean interrupted = Thread.interrupted();
        try {
            // Nothing may follow the shutdown, least of all a late "ready". When idle, the reporter is the caller.
            Thread thread = reporter;
            if (thread != null && !thread.equals(Thread.currentThread())) {
                thread.interrupt();
                thread.join(STOP_MILLIS);
            }
            for (int left = SHUTDOWN_ATTEMPTS; left > 0 && !sidecar.call("POST", "/shutdown", "{}"); left--) {
                Thread.sleep(HEARTBEAT_MILLIS);
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
