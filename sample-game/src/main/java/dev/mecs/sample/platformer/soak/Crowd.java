package dev.mecs.sample.platformer.soak;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.sample.platformer.bot.Party;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.Platformer;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.Steer;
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

/** The rooms and players of a soak. Those with sockets share one thread, and the others run in their rooms' threads. */
final class Crowd implements AutoCloseable {
    /** A picture costs as much as dozens of ticks, so more rooms take each less often. */
    private static final int TICKS_BETWEEN_PICTURES_PER_ROOM = 6;

    private static final int MAX_TICKS_BETWEEN_PICTURES = 1200;

    /** A little faster than the ticks, so that frames do not stay where they just miss them. */
    private static final long FRAME_NANOS = 16_000_000;

    private final Server server;
    private final Load load;
    private final Consumer<String> failures;
    private final View.Builder views;
    private final long interval;
    private final List<Truth> truths = new ArrayList<>();
    private final List<Witness> witnesses = new CopyOnWriteArrayList<>();
    private final List<Client> clients = new ArrayList<>();
    private final List<View> localViews = new ArrayList<>();
    private final List<Room> rooms = new ArrayList<>();
    private final ScheduledExecutorService frames =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "players"));

    Crowd(Server server, Load load, Consumer<String> failures) {
        this.server = server;
        this.load = load;
        this.failures = failures;
        views = load.random()
                ? Levels.giveTo(View.builder(ViewMirror.plainView(PlatformerRegistry.get())), load.map())
                : Party.bots(load.map());
        // A prime, so that the ticks which a lower update rate leaves out are not always the pictured ones.
        interval = BigInteger.valueOf(
                        Math.min(MAX_TICKS_BETWEEN_PICTURES, TICKS_BETWEEN_PICTURES_PER_ROOM * load.rooms()))
                .nextProbablePrime()
                .longValue();
    }

    /** Opens the rooms and seats the players. No room ticks until all are there. */
    void gather() throws IOException {
        for (int number = 0; number < load.rooms(); number++) {
            Room room = server.open("soak-" + number);
            room.runner().pause();
            rooms.add(room);
            if (load.link() == Load.Link.NONE) {
                seatWithoutViews(room, number);
            } else {
                seatWithViews(room, number);
            }
        }
        if (load.link() == Load.Link.QUIC) playOnOwnThread();
        rooms.forEach(room -> room.runner().resume());
    }

    private void seatWithViews(Room room, int number) throws IOException {
        Truth truth = room.simulation().betweenTicks(() -> new Truth(room, interval, interval * number / load.rooms()));
        truths.add(truth);
        for (int i = 0; i < load.playersIn(number); i++) {
            View view = load.link() == Load.Link.QUIC ? connect(room) : views.join(room.simulation());
            Witness witness = new Witness(view, truth, load.random() ? masher(number, view.player()) : null, failures);
            witnesses.add(witness);
            if (load.link() == Load.Link.LOCAL) {
                localViews.add(view);
                room.runner().beforeTick(witness::frame);
            }
        }
    }

    private View connect(Room room) throws IOException {
        Client client = Client.builder(server.address())
                .pin(server.fingerprint())
                .room(room.name())
                .jitterBuffer(Duration.ZERO)
                .join(views);
        clients.add(client);
        return client.view();
    }

    private void seatWithoutViews(Room room, int number) {
        Simulation sim = room.simulation();
        for (int i = 0; i < load.playersIn(number); i++) {
            int player = i + 1;
            Masher masher = masher(number, player);
            sim.submit(new PlayerJoined(player));
            room.runner().beforeTick(() -> {
                Optional<Steer> steer = masher.play(sim.entities(), sim.tickNumber());
                if (steer.isPresent()) sim.submit(player, steer.get());
            });
        }
    }

    private Masher masher(int room, int player) {
        return new Masher(load.seed() * load.clients() + (long) room * Platformer.MAX_PLAYERS + player, player);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task keeps its own failures.
    private void playOnOwnThread() {
        frames.scheduleAtFixedRate(this::frame, 0, FRAME_NANOS, TimeUnit.NANOSECONDS);
    }

    private void frame() {
        try {
            witnesses.forEach(Witness::frame);
        } catch (RuntimeException e) {
            failures.accept("A player failed: " + e);
        }
    }

    /** Stops the rooms, so that every view can catch up with a last picture. */
    void freeze() {
        truths.forEach(Truth::freeze);
        if (load.link() == Load.Link.LOCAL) playOnOwnThread();
    }

    List<Witness> witnesses() {
        return witnesses;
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
