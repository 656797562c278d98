package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.sample.cli.SessionException;
import dev.mecs.sample.platformer.sim.Platformer;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * One run: a warm-up, and two measured halves. Memory is measured before, between and after them, and the rooms get a
 * moment to recover from each of those forced collections, so that their pauses count as nobody's late ticks.
 */
public final class Soak {
    private static final Duration RECOVERY = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 100;
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Load load;
    private final PrintWriter out;
    private final Histogram tickNanos = new SynchronizedHistogram(SIGNIFICANT_DIGITS);
    private final List<Footprint> footprints = new ArrayList<>();
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private volatile boolean measuring;

    private Soak(Load load, PrintWriter out) {
        this.load = load;
        this.out = out;
    }

    /**
     * Starts the server on a free port of loopback, plays on it, and prints the figures.
     *
     * @throws SessionException as soon as a view differs, or a client or a room is lost
     */
    public static void run(Server.Builder builder, Load load, Duration warmUp, Duration length, PrintWriter out)
            throws IOException, InterruptedException {
        Soak soak = new Soak(load, out);
        builder.address(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .maxRooms(load.rooms())
                .maxConnections(load.clients())
                .maxConnectionsPerAddress(load.clients())
                .listener(soak.new Listener());
        out.println("soak: " + load.describe() + ", " + length.toSeconds() + " s after a warm-up of "
                + warmUp.toSeconds() + " s");
        try (Server server = builder.start();
                Crowd crowd = new Crowd(server, load, soak::fail)) {
            crowd.gather();
            soak.play(crowd, warmUp);
            Totals totals = soak.measure(server, crowd, length.dividedBy(2))
                    .plus(soak.measure(server, crowd, length.dividedBy(2)));
            List<Client> clients = crowd.clients();
            soak.printTicks(totals);
            if (!clients.isEmpty()) soak.printNetwork(totals, clients);
            soak.footprints.add(Footprint.measure());
            soak.printMemory();
            soak.finish(crowd);
        }
    }

    private Totals measure(Server server, Crowd crowd, Duration time) throws InterruptedException {
        footprints.add(Footprint.measure());
        play(crowd, RECOVERY);
        Totals before = Totals.now(server.stats());
        measuring = true;
        play(crowd, time);
        measuring = false;
        return Totals.now(server.stats()).minus(before);
    }

    private void play(Crowd crowd, Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        do {
            Thread.sleep(POLL_MILLIS);
            crowd.witnesses().forEach(witness -> witness.loss().ifPresent(this::fail));
            String why = failure.get();
            if (why != null) throw new SessionException(why);
        } while (end - System.nanoTime() > 0);
    }

    /** A view that skips ticks may have missed every picture so far, so the game goes on until none has. */
    private void finish(Crowd crowd) throws InterruptedException {
        if (crowd.witnesses().isEmpty()) {
            out.println("views: none, so none was checked");
            return;
        }
        awaitAll(crowd, witness -> witness.comparisons() > 0, "never showed a tick that could be compared");
        crowd.freeze();
        awaitAll(crowd, Witness::sawEnd, "never reached the last tick");
        out.println("views: all " + crowd.witnesses().size() + " agree with the server, in "
                + crowd.witnesses().stream().mapToLong(Witness::comparisons).sum()
                + " comparisons during the run and at its end");
    }

    private void awaitAll(Crowd crowd, Predicate<Witness> done, String otherwise) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Witness witness : crowd.witnesses()) {
            while (!done.test(witness)) {
                if (System.nanoTime() - deadline > 0) fail("The view of " + witness.name() + " " + otherwise + ".");
                play(crowd, Duration.ZERO);
            }
        }
        // A witness reports a difference before it counts as done.
        play(crowd, Duration.ZERO);
    }

    private void fail(String why) {
        failure.compareAndSet(null, why);
    }

    private void printTicks(Totals totals) {
        double due = totals.seconds() * Platformer.TICKS_PER_SECOND * load.rooms();
        print(
                "ticks: %d of %.0f due, late: %d (%.2f%%), overruns: %d",
                totals.ticks(),
                due,
                totals.lateTicks(),
                Math.min(100, 100 * totals.lateTicks() / due),
                totals.overruns());
        print(
                "tick time%s: mean %.0f us, median %.0f us, 99%% %.0f us, longest %.0f us",
                load.link() == Load.Link.QUIC ? "" : " with the players",
                tickNanos.getMean() / 1e3,
                tickNanos.getValueAtPercentile(50) / 1e3,
                tickNanos.getValueAtPercentile(99) / 1e3,
                tickNanos.getMaxValue() / 1e3);
        print(
                "processor: %.2f of %d cores, players included",
                (double) totals.cpuNanos() / totals.nanos(),
                Runtime.getRuntime().availableProcessors());
    }

    private void printNetwork(Totals totals, List<Client> clients) {
        double scale = 1000 * totals.seconds() * clients.size();
        print(
                "a player receives %.1f KB/s and sends %.1f KB/s",
                totals.bytesSent() / scale, totals.bytesReceived() / scale);
        DoubleSummaryStatistics trips = clients.stream()
                .mapToDouble(client -> client.roundTrip().toNanos() / 1e6)
                .summaryStatistics();
        print("round trip: mean %.1f ms, worst client %.1f ms", trips.getAverage(), trips.getMax());
        print(
                "loss: %d datagrams, lately %.2f%% for the worst client",
                totals.lostDatagrams(),
                100 * clients.stream().mapToDouble(Client::loss).max().orElseThrow());
    }

    private void printMemory() {
        print(
                "heap after GC at start, middle and end: %s MiB",
                footprints.stream().map(Footprint::heap).collect(Collectors.joining(", ")));
        print(
                "resident memory at start, middle and end: %s MiB",
                footprints.stream().map(Footprint::residentSize).collect(Collectors.joining(", ")));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The sample does not depend on Error Prone's annotations.
    private void print(String format, Object... figures) {
        out.println(String.format(Locale.ROOT, format, figures));
    }

    private final class Listener implements ServerListener {
        @Override
        public void ticked(Room room, long nanos) {
            if (measuring) tickNanos.recordValue(nanos);
        }

        @Override
        public void warning(String text, @Nullable Throwable cause) {
            fail(cause == null ? text : text + " " + cause);
        }
    }
}
