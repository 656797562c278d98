package dev.mecs.sample.bench.net;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.sample.bench.net.PredictedPlay.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Prints a table of how well a game plays on each of some bad paths. The arguments are the cases, or none for all. */
public final class BadNetwork {
    private static final int UPDATES_PER_SECOND = 30;
    private static final int SECONDS = 15;
    private static final int ADDRESS_CHANGES = 20;
    private static final int SECONDS_PER_ADDRESS = 2;
    private static final Path RECORDINGS = Path.of("target", "bad-network");

    /** Measures one case, and gives its row of the table. */
    private interface Measurement {
        String run(String title) throws IOException;
    }

    private enum Mode {
        DELTAS,
        ROAMING,
        LOCKSTEP
    }

    private record Case(String name, String title, String heading, Measurement measurement) {
        Case(String name, String title, Measurement measurement) {
            this(name, title, Playback.HEADING, measurement);
        }

        /** The name up to its first hyphen, which chooses all cases that start so. */
        String group() {
            return name.replaceFirst("-.*", "");
        }
    }

    private static final List<Case> UNPREDICTED = List.of(
            new Case("clean", "2,200 entities, 100 ms", title -> herd(title, 2200, path(100, 0), Mode.DELTAS)),
            new Case(
                    "loss2",
                    "2,200 entities, 100 ms, 2% loss",
                    title -> herd(title, 2200, path(100, 0.02), Mode.DELTAS)),
            new Case(
                    "loss3", "1,500 entities, 80 ms, 3% loss", title -> herd(title, 1500, path(80, 0.03), Mode.DELTAS)),
            new Case(
                    "loss10",
                    "2,200 entities, 100 ms, 10% loss",
                    title -> herd(title, 2200, path(100, 0.1), Mode.DELTAS)),
            new Case(
                    "bursts",
                    "2,200 entities, 100 ms, 10% loss in bursts of 100 ms",
                    title -> herd(
                            title, 2200, path(100, 0.1).inBursts(TimeUnit.MILLISECONDS.toNanos(100)), Mode.DELTAS)),
            new Case(
                    "narrow",
                    "2,200 entities, 100 ms, 200 KB/s with a buffer of 2 s",
                    title -> herd(title, 2200, path(100, 0).withBottleneck(200_000, 400_000), Mode.DELTAS)),
            new Case(
                    "narrow30",
                    "100 entities, 100 ms, 30 KB/s with a buffer of 2 s",
                    title -> herd(title, 100, path(100, 0).withBottleneck(30_000, 60_000), Mode.DELTAS)),
            new Case(
                    "roaming",
                    "2,200 entities, 100 ms, 20 changes of address",
                    title -> herd(title, 2200, path(100, 0), Mode.ROAMING)),
            new Case("lockstep", "lockstep, 100 ms", title -> herd(title, 2200, path(100, 0), Mode.LOCKSTEP)),
            new Case(
                    "lockstep5",
                    "lockstep, 100 ms, 5% loss",
                    title -> herd(title, 2200, path(100, 0.05), Mode.LOCKSTEP)),
            arena("arena", "the arena, 100 ms", path(100, 0), 0, false),
            arena("arenapredicted", "the arena, 100 ms, with prediction", path(100, 0), 0, true),
            arena("arena50", "the arena, 100 ms, with prediction, capped at 50 KB/s", path(100, 0), 50_000, true),
            arena(
                    "arena30",
                    "the arena, 100 ms, 30 KB/s with a buffer of 2 s",
                    path(100, 0).withBottleneck(30_000, 60_000),
                    0,
                    false));

    private BadNetwork() {}

    public static void main(String[] args) throws IOException {
        List<String> chosen = List.of(args);
        List<Case> cases =
                Stream.concat(UNPREDICTED.stream(), predicted().stream()).toList();
        List<String> names = cases.stream()
                .flatMap(each -> Stream.of(each.group(), each.name))
                .distinct()
                .toList();
        if (!names.containsAll(chosen)) {
            System.err.println("Give any of " + String.join(", ", names) + ", or nothing for all.");
            System.exit(2);
        }
        String heading = "";
        for (Case each : cases) {
            if (chosen.isEmpty() || chosen.contains(each.name) || chosen.contains(each.group())) {
                if (!each.heading.equals(heading)) System.out.println("\n" + each.heading);
                heading = each.heading;
                System.out.println(each.measurement.run(each.title));
            }
        }
    }

    private static List<Case> predicted() {
        List<Case> cases = new ArrayList<>();
        for (boolean lossy : List.of(false, true)) {
            for (int roundTrip : List.of(0, 100, 300)) {
                for (int updates : List.of(20, 60)) {
                    String name = (lossy ? "lossy-" : "steady-") + roundTrip + "-" + updates;
                    cases.add(rink(name, roundTrip, updates, lossy, Event.NONE));
                }
            }
        }
        for (Event event : EnumSet.complementOf(EnumSet.of(Event.NONE))) {
            cases.add(rink(
                    "event-" + event.name().toLowerCase(Locale.ROOT),
                    100,
                    event == Event.ROLLBACK ? 60 : 20,
                    event == Event.SHOTS,
                    event));
        }
        return cases;
    }

    private static Case rink(String name, int roundTripMillis, int updates, boolean lossy, Event event) {
        Conditions path = Conditions.of(
                TimeUnit.MILLISECONDS.toNanos(roundTripMillis) / 2,
                TimeUnit.MILLISECONDS.toNanos(lossy ? 30 : 0),
                lossy ? 0.05 : 0);
        String title = (event == Event.NONE ? "" : event.name().toLowerCase(Locale.ROOT) + ", ") + roundTripMillis
                + " ms, " + updates + " updates" + (lossy ? ", 5% loss, 30 ms of jitter" : "");
        return new Case(
                name,
                title,
                PredictedPlay.HEADING,
                given -> PredictedPlay.measure(given, path, updates, event, RECORDINGS));
    }

    private static Case arena(String name, String title, Conditions path, int cap, boolean predicting) {
        return new Case(name, title, BusyArena.HEADING, given -> BusyArena.measure(given, path, cap, predicting));
    }

    private static Conditions path(int roundTripMillis, double lossEachWay) {
        return Conditions.of(TimeUnit.MILLISECONDS.toNanos(roundTripMillis) / 2, 0, lossEachWay);
    }

    private static String herd(String title, int entities, Conditions path, Mode mode) throws IOException {
        boolean roaming = mode == Mode.ROAMING;
        Server.Builder host =
                Server.builder(Simulation.builder(HerdRegistry.get())).port(0).updatesPerSecond(UPDATES_PER_SECOND);
        if (mode == Mode.LOCKSTEP) host.lockstep(RECORDINGS);
        try (Server server = host.start();
                Relay relay = new Relay(server.address(), path)) {
            Simulation simulation = server.open("main").simulation();
            simulation.betweenTicks(() -> {
                for (int i = 0; i < entities; i++) {
                    simulation.edit().spawn(new Herd.Position(i % 50, i / 50f));
                }
            });
            Client.Builder player = Client.builder(relay.address()).pin(server.fingerprint());
            if (mode == Mode.LOCKSTEP) player.lockstep(Simulation.builder(HerdRegistry.get()), RECORDINGS);
            try (Client client = player.join(View.builder(OnlookerRegistry.get()))) {
                View view = client.view();
                Playback playback = new Playback(
                        client,
                        relay,
                        number -> view.send(new Herd.Ping(number)),
                        () -> view.entities().singleton(Herd.Echo.class).number());
                return playback.measure(title, roaming ? ADDRESS_CHANGES * SECONDS_PER_ADDRESS : SECONDS, frame -> {
                    if (roaming && frame % (SECONDS_PER_ADDRESS * Playback.FRAMES_PER_SECOND) == 0) {
                        relay.changeAddresses();
                    }
                });
            }
        }
    }
}
