package dev.mecs.sample.bench.net;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Measures one player of the {@link Rink}, who runs ahead of the server and steers at random. */
final class PredictedPlay {
    static final String HEADING = "| Case | Frames from input to seen: 99th percentile | Corrections | Late inputs"
            + " | Lost or doubled | Shots: fired, shown, shown again | Resets | Ends equal | Event |\n"
            + "|---|--:|--:|--:|--:|--:|--:|---|---|";

    private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / Playback.FRAMES_PER_SECOND;
    private static final int SECONDS = 10;
    private static final int MANY_SHOTS = 10_000;

    /** What is special about a case. */
    enum Event {
        NONE,
        SHOTS,
        MOVE,
        KILL,
        TAKE,
        PAUSE,
        RESTORE,
        CUT,
        RESTART,
        SPEED,
        ROLLBACK
    }

    private final Conditions path;
    private final Event event;
    private final Server.Builder host;
    private final Relay relay;
    private final Client client;
    private final Entities shown;
    private final Rink.Seen seen = new Rink.Seen();
    private final Random random = new Random(1);
    private final List<Long> sentIn = new ArrayList<>();
    private final List<Long> delays = new ArrayList<>();
    private Server server;
    private Room room;
    private Entity skater = Entity.NONE;
    private long frame;
    private long nextFrame = System.nanoTime();
    private long lastFrame = nextFrame;

    private PredictedPlay(Conditions path, int updates, Event event, Path folder) throws IOException {
        this.path = path;
        this.event = event;
        host = Server.builder(game()).port(0).updatesPerSecond(updates);
        if (event == Event.RESTART) host.saveIn(folder);
        if (event == Event.ROLLBACK) host.lockstep(folder);
        server = host.start();
        room = server.open("main");
        relay = new Relay(server.address(), path);
        Client.Builder player = Client.builder(relay.address()).pin(server.fingerprint());
        if (event == Event.ROLLBACK) player.lockstep(game(), folder).rollback(8);
        else player.predict(game());
        client = player.join(View.builder(StandsRegistry.get()).resource(Rink.Seen.class, seen));
        shown = client.view().entities();
    }

    private static Simulation.Builder game() {
        return Simulation.builder(RinkRegistry.get());
    }

    /** Gives a row of the table. Saves and recordings go into a new folder inside that one. */
    static String measure(String title, Conditions path, int updates, Event event, Path folder) throws IOException {
        Path own = Files.createTempDirectory(Files.createDirectories(folder), "rink");
        PredictedPlay play = new PredictedPlay(path, updates, event, own);
        try {
            return play.run(title);
        } finally {
            play.client.close();
            play.relay.close();
            play.server.close();
        }
    }

    private String run(String title) throws IOException {
        waitFor(() -> !shown.with(Rink.Keys.class).isEmpty());
        skater = shown.with(Rink.Keys.class).get(0);
        rest(3);
        String note = "";
        if (event == Event.MOVE || event == Event.KILL || event == Event.TAKE) {
            note = overrule();
        } else {
            Snapshot earlier = room.simulation().snapshot();
            play(SECONDS / 2);
            interrupt(earlier);
            play(SECONDS / 2);
            while (event == Event.SHOTS && seen.shots.length() < MANY_SHOTS) play(1);
            steer(0, 0);
        }
        rest(2);
        Prediction prediction = client.prediction();
        String figures = String.format(
                Locale.ROOT,
                "| %s | %d | %d | %d of %d | %d | %d, %d, %d | %d",
                title,
                Playback.percentile(delays, 99),
                prediction.corrections(),
                prediction.lateInputs(),
                sentIn.size(),
                world().find(skater, Rink.Keys.class)
                        .map(keys -> keys.strays() + sentIn.size() - keys.number())
                        .orElse(0),
                world().find(skater, Rink.Gun.class).map(Rink.Gun::fired).orElse(0),
                seen.shots.cardinality(),
                seen.shownAgain,
                seen.resets);
        return figures + " | " + (endsEqual() ? "yes" : "no") + " | " + note
                + client.view().disconnected().orElse("") + " |";
    }

    private Entities world() {
        return room.simulation().entities();
    }

    /** Has the server change the skater, and says how long the view took to agree and what the correction named. */
    private String overrule() {
        long start = System.nanoTime();
        if (event == Event.MOVE) {
            room.simulation().edit().set(skater, new Rink.Place(1.01f));
            waitFor(() -> shown.get(skater, Rink.Place.class).x() == 1.01f);
        } else if (event == Event.KILL) {
            room.simulation().edit().destroy(skater);
            waitFor(() -> !shown.isAlive(skater));
        } else {
            room.simulation().edit().set(skater, new Owner(9));
            waitFor(() -> shown.get(skater, Owner.class).player() == 9);
        }
        return "agreed in " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms, and named "
                + client.prediction()
                        .lastCorrection()
                        .map(Prediction.Correction::field)
                        .orElse("nothing");
    }

    private void interrupt(Snapshot earlier) throws IOException {
        switch (event) {
            case PAUSE -> {
                room.runner().pause();
                play(1);
                room.runner().resume();
            }
            case CUT -> {
                relay.conditions(Conditions.of(path.delay(), 0, 1));
                play(2);
                relay.conditions(path);
            }
            case RESTART -> {
                server.close();
                server = host.start();
                room = server.open("main");
                relay.server(server.address());
            }
            case RESTORE -> room.simulation().restore(earlier);
            case SPEED -> room.runner().speed(2);
            default -> {}
        }
    }

    /**
     * Whether the view, which is still running ahead, comes to rest with the server's entities and values. A peer must
     * then reach the server's checksum too.
     */
    private boolean endsEqual() {
        boolean isAhead = client.simulation()
                .map(peer -> client.view().tickNumber() > peer.tickNumber())
                .orElseGet(() -> client.prediction().ticksAhead() > 0);
        // Only a predicted place is exact. A peer's view has it rounded.
        float tolerance = event == Event.ROLLBACK ? 1 / 32f : 0;
        boolean equal = waitFor(
                () -> shown.with().equals(world().with()) && Math.abs(placeIn(shown) - placeIn(world())) <= tolerance);
        room.runner().pause();
        return isAhead
                && equal
                && client.simulation()
                        .map(peer -> waitFor(
                                () -> peer.checksum() == room.simulation().checksum()))
                        .orElse(true);
    }

    private float placeIn(Entities entities) {
        return entities.find(skater, Rink.Place.class).map(Rink.Place::x).orElse(0f);
    }

    private void play(int seconds) {
        for (int i = 0; i < seconds * Playback.FRAMES_PER_SECOND; i++) {
            if (random.nextInt(2) == 0) steer(random.nextInt(3) - 1, event == Event.SHOTS ? 4 : random.nextInt(2));
            frame();
        }
    }

    private void steer(int way, int shots) {
        sentIn.add(frame);
        client.view().send(new Rink.Steer(skater, sentIn.size(), way, shots, random.nextInt(20) == 0));
    }

    private void rest(int seconds) {
        for (int i = 0; i < seconds * Playback.FRAMES_PER_SECOND; i++) frame();
    }

    /** Returns false if it gave up. */
    private boolean waitFor(BooleanSupplier condition) {
        for (int i = 0; i < SECONDS * Playback.FRAMES_PER_SECOND && !condition.getAsBoolean(); i++) frame();
        return condition.getAsBoolean();
    }

    private void frame() {
        nextFrame = Math.max(nextFrame + FRAME_NANOS, System.nanoTime());
        LockSupport.parkNanos(nextFrame - System.nanoTime());
        long now = System.nanoTime();
        client.view().update((now - lastFrame) / 1e9);
        lastFrame = now;
        frame++;
        int number = shown.find(skater, Rink.Keys.class).map(Rink.Keys::number).orElse(0);
        while (delays.size() < number) delays.add(frame - sentIn.get(delays.size()));
    }
}
