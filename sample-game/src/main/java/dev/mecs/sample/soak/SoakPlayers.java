package dev.mecs.sample.soak;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Opens the rooms of a soak test and runs their players. Players with sockets share one thread, and the others run in
 * their rooms' threads.
 */
final class SoakPlayers implements AutoCloseable {
    private static final int MAX_CAPTURE_INTERVAL = 1200;

    /** A little shorter than a tick, so that frames drift against ticks and cannot keep just missing them. */
    private static final long FRAME_NANOS = 16_000_000;

    private final Server server;
    private final Load load;
    private final Consumer<String> failures;
    private final View.Builder views;
    private final long interval;
    private final List<ReferenceState> references = new ArrayList<>();
    private final List<ViewChecker> checkers = new CopyOnWriteArrayList<>();
    private final List<Client> clients = new ArrayList<>();
    private final List<View> localViews = new ArrayList<>();
    private final ScheduledExecutorService frames =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "players"));

    SoakPlayers(Server server, Load load, Consumer<String> failures) {
        this.server = server;
        this.load = load;
        this.failures = failures;
        views = load.random() ? load.game().plainView() : load.game().bots();
        // A capture has to last until its tick has reached the views.
        long lag = load.path().delay().plus(load.path().jitter()).toMillis() * load.ticksPerSecond() / 1000;
        // The interval is prime, so that the captured ticks are not always among those that a lower update rate skips.
        interval = BigInteger.valueOf(
                        lag + Math.min(MAX_CAPTURE_INTERVAL, load.rules().captureTicks() * load.rooms()))
                .nextProbablePrime()
                .longValue();
    }

    /** Opens the rooms and adds the players. No room ticks until all have joined. */
    void joinAll() throws IOException {
        List<Room> rooms = new ArrayList<>();
        for (int number = 0; number < load.rooms(); number++) {
            Room room = server.open("soak-" + number);
            room.runner().pause();
            rooms.add(room);
            if (load.link() == Load.Link.NONE) {
                joinWithoutViews(room, number);
            } else {
                joinWithViews(room, number);
            }
        }
        if (load.link() == Load.Link.QUIC) playOnOwnThread();
        rooms.forEach(room -> room.runner().resume());
    }

    private void joinWithViews(Room room, int number) throws IOException {
        ReferenceState reference = room.simulation()
                .betweenTicks(() -> new ReferenceState(room, interval, interval * number / load.rooms()));
        references.add(reference);
        for (int i = 0; i < load.playersIn(number); i++) {
            View view = load.link() == Load.Link.QUIC ? connect(room) : views.join(room.simulation());
            ViewChecker checker = new ViewChecker(
                    load, view, reference, load.random() ? randomPlayer(number, view.player()) : null, failures);
            checkers.add(checker);
            if (load.link() == Load.Link.LOCAL) {
                localViews.add(view);
                room.runner().beforeTick(checker::frame);
            }
        }
    }

    private View connect(Room room) throws IOException {
        Client client = load.path()
                .applyTo(Client.builder(server.address()))
                .pin(server.fingerprint())
                .room(room.name())
                .jitterBuffer(Duration.ZERO)
                .join(views);
        clients.add(client);
        return client.view();
    }

    private void joinWithoutViews(Room room, int number) {
        Simulation sim = room.simulation();
        for (int i = 0; i < load.playersIn(number); i++) {
            int player = i + 1;
            RandomPlayer randomPlayer = randomPlayer(number, player);
            sim.submit(new PlayerJoined(player));
            room.runner().beforeTick(() -> {
                Optional<Object> input = randomPlayer.play(sim.entities(), sim.tickNumber());
                if (input.isPresent()) sim.submit(player, input.get());
            });
        }
    }

    private RandomPlayer randomPlayer(int room, int player) {
        return new RandomPlayer(
                load.rules(),
                load.seed() * load.clients() + (long) room * load.game().maxPlayers() + player,
                player);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task keeps its own failures.
    private void playOnOwnThread() {
        frames.scheduleAtFixedRate(this::frame, 0, FRAME_NANOS, TimeUnit.NANOSECONDS);
    }

    private void frame() {
        try {
            checkers.forEach(ViewChecker::frame);
        } catch (RuntimeException | Error e) {
            failures.accept("A player failed: " + e);
        }
    }

    /** Stops the rooms, so that every view can catch up and be compared with the final state. */
    void freeze() {
        references.forEach(ReferenceState::freeze);
        if (load.link() == Load.Link.LOCAL) playOnOwnThread();
    }

    List<ViewChecker> checkers() {
        return checkers;
    }

    List<Client> clients() {
        return clients;
    }

    @Override
    public void close() {
        frames.shutdown();
        try {
            frames.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        clients.forEach(Client::close);
        // Once a room has paused between two ticks, it no longer uses its views.
        for (Room room : server.rooms()) {
            room.simulation().betweenTicks(room.runner()::pause);
        }
        localViews.forEach(View::close);
    }
}
