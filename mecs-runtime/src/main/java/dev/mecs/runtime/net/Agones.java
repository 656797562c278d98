package dev.mecs.runtime.net;

import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.net.agones.Sidecar;
import dev.mecs.runtime.internal.net.protocol.OptionChecks;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a server an Agones {@code GameServer}, through the sidecar in its pod. Once the server listens, it sets the
 * annotation {@code agones.dev/sdk-fingerprint} and says that it is ready. It then reports its health, keeps the
 * counter {@code rooms} at the number of open rooms, and asks for the pod's shutdown when the rooms have been saved.
 *
 * <p>Whatever the sidecar does not take is tried again, on a thread that no room waits for. One instance serves one
 * server. A named module requires {@code java.net.http}.
 */
public final class Agones implements ServerListener {
    private static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";
    private static final int MAX_PORT = 0xFFFF;
    private static final long HEARTBEAT_MILLIS = 1000;
    private static final long RETRY_MILLIS = 250;
    private static final int SHUTDOWN_ATTEMPTS = 3;

    private final Sidecar sidecar;
    private final Consumer<String> warnings;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private volatile long idleNanos = Long.MAX_VALUE;
    private volatile boolean used;
    private volatile long lastUsed;
    private volatile @Nullable Thread reporter;

    // Only the reporter thread uses these.
    private boolean annotated;
    private boolean ready;
    private int reportedRooms = -1;

    private Agones(int port, Consumer<String> warnings) {
        this.warnings = Preconditions.checkNotNull(warnings, "The consumer of warnings");
        sidecar = new Sidecar(port, warnings);
    }

    /**
     * Talks to the sidecar at the port in {@code AGONES_SDK_HTTP_PORT}, which Agones sets.
     *
     * @param warnings gets a line when a call begins to fail
     * @throws IllegalStateException if that variable holds no port
     */
    public static Agones fromEnvironment(Consumer<String> warnings) {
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
     * Closes the server once it has had rooms, and then none for that long. Agones never takes an allocated server
     * away, so this is what lets a fleet shrink or move to a new image. By default the game closes the server itself.
     */
    public Agones closeWhenIdle(Duration time) {
        idleNanos = OptionChecks.nanos(time, "closeWhenIdle");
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
    public void roomClosed(Room room) {
        lastUsed = System.nanoTime();
        used = true;
    }

    private void report(Server server) {
        try {
            do {
                heartbeat(server);
                if (server.stats().rooms() == 0 && used && System.nanoTime() - lastUsed >= idleNanos) {
                    server.close();
                }
            } while (!stopping.await(ready ? HEARTBEAT_MILLIS : RETRY_MILLIS, TimeUnit.MILLISECONDS));
        } catch (IOException e) {
            warnings.accept(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void heartbeat(Server server) throws InterruptedException {
        if (!sidecar.call("POST", "/health", "{}")) {
            return;
        }
        // The whole count, since a difference that is sent again after a lost answer would count twice.
        int rooms = server.stats().rooms();
        if (rooms != reportedRooms
                && sidecar.call("PATCH", "/v1beta1/counters/rooms", "{\"count\":\"" + rooms + "\"}")) {
            reportedRooms = rooms;
        }
        // An allocation may follow at once, and its answer must have the fingerprint.
        annotated = annotated
                || sidecar.call(
                        "PUT",
                        "/metadata/annotation",
                        "{\"key\":\"fingerprint\",\"value\":\"" + server.fingerprint() + "\"}");
        ready = ready || (annotated && sidecar.call("POST", "/ready", "{}"));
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
                thread.join(HEARTBEAT_MILLIS);
            }
            for (int left = SHUTDOWN_ATTEMPTS; left > 0 && !sidecar.call("POST", "/shutdown", "{}"); left--) {
                Thread.sleep(RETRY_MILLIS);
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
