package dev.mecs.sample.soak;

import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.sample.cli.SessionException;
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
 * Runs a soak test and prints its figures: a warm-up, and then two measured halves. Memory is measured before, between
 * and after them. The rooms get a moment to recover from each of those forced collections, so that the pauses are not
 * counted as late ticks.
 */
public final class Soak {
    private static final Duration RECOVERY = Duration.ofMillis(500);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 100;
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Load load;
    private final PrintWriter out;
    private final Histogram tickNanos = new SynchronizedHistogram(SIGNIFICANT_DIGITS);
    private final List<MemoryUse> memoryUse = new ArrayList<>();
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
                SoakPlayers players = new SoakPlayers(server, load, soak::fail)) {
            players.joinAll();
            soak.play(players, warmUp);
            Totals totals = soak.measure(server, players, length.dividedBy(2))
                    .plus(soak.measure(server, players, length.dividedBy(2)));
            List<Client> clients = players.clients();
            soak.printTicks(totals);
            if (!clients.isEmpty()) soak.printNetwork(totals, clients);
            soak.memoryUse.add(MemoryUse.measure());
            soak.printMemory();
            soak.finish(players);
        }
    }

    private Totals measure(Server server, SoakPlayers players, Duration time) throws InterruptedException {
        memoryUse.add(MemoryUse.measure());
        play(players, RECOVERY);
        Totals before = Totals.now(server.stats());
        measuring = true;
        play(players, time);
        measuring = false;
        return Totals.now(server.stats()).minus(before);
    }

    private void play(SoakPlayers players, Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        do {
            Thread.sleep(POLL_MILLIS);
            players.checkers().forEach(checker -> checker.loss().ifPresent(this::fail));
            String why = failure.get();
            if (why != null) throw new SessionException(why);
        } while (end - System.nanoTime() > 0);
    }

    /**
     * Waits until every view has been compared, during the run and at its end. A view that skips ticks may have missed
     * every captured tick so far.
     */
    private void finish(SoakPlayers players) throws InterruptedException {
        if (players.checkers().isEmpty()) {
            out.println("views: none, so none was checked");
            return;
        }
        awaitAll(players, checker -> checker.comparisons() > 0, "never showed a tick that could be compared");
        players.freeze();
        awaitAll(players, ViewChecker::sawEnd, "never reached the last tick");
        out.println("views: all " + players.checkers().size() + " agree with the server, in "
                + players.checkers().stream()
                        .mapToLong(ViewChecker::comparisons)
                        .sum()
                + " comparisons during the run and at its end");
        print(
                "the fullest of those had %d entities",
                players.checkers().stream()
                        .mapToInt(ViewChecker::mostEntities)
                        .max()
                        .orElseThrow());
        double sight = players.checkers().stream()
                .mapToDouble(ViewChecker::leastSight)
                .min()
                .orElseThrow();
        if (sight < 1) print("a budget cut sight short, to %.0f%% of the radius at worst", 100 * sight);
    }

    private void awaitAll(SoakPlayers players, Predicate<ViewChecker> done, String otherwise)
            throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        for (ViewChecker checker : players.checkers()) {
            while (!done.test(checker)) {
                if (System.nanoTime() - deadline > 0) fail("The view of " + checker.name() + " " + otherwise + ".");
                play(players, Duration.ZERO);
            }
        }
        // A checker reports a difference before it counts as done, so one more poll finds any last failure.
        play(players, Duration.ZERO);
    }

    private void fail(String why) {
        failure.compareAndSet(null, why);
    }

    private void printTicks(Totals totals) {
        double due = totals.seconds() * load.ticksPerSecond() * load.rooms();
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
                memoryUse.stream().map(MemoryUse::heap).collect(Collectors.joining(", ")));
        print(
                "resident memory at start, middle and end: %s MiB",
                memoryUse.stream().map(MemoryUse::residentSize).collect(Collectors.joining(", ")));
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
