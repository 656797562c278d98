package dev.mecs.sample.bench.net;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.sim.Arena;
import dev.mecs.sample.arena.sim.Components.Boss;
import dev.mecs.sample.arena.sim.Components.Hero;
import dev.mecs.sample.arena.sim.Components.Horde;
import dev.mecs.sample.arena.sim.Components.Match;
import dev.mecs.sample.arena.sim.Components.Phase;
import dev.mecs.sample.arena.sim.Components.Pillar;
import dev.mecs.sample.arena.sim.Components.Position;
import dev.mecs.sample.cli.SampleGame;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;

/**
 * Measures eight bots in the arena's last wave, in which the most is in sight. Each has a path of its own. A row gives
 * the worst player's figure in each column.
 */
final class BusyArena {
    static final String HEADING = "| Case | Ticks a second | States a second | Age of a state: 95th percentile"
            + " | Queue: 95th percentile | Farthest enemy or bullet: median | Most entities"
            + " | KB/s | In the busiest second |\n"
            + "|---|--:|--:|--:|--:|--:|--:|--:|--:|";

    private static final int SECONDS = 12;
    private static final int BUSY_ENEMIES = 1000;
    private static final long FRAME_NANOS = TimeUnit.SECONDS.toNanos(1) / Playback.FRAMES_PER_SECOND;
    private static final int FRAMES_PER_LOOK = 15;

    private static final List<Class<?>> ALWAYS_IN_SIGHT = List.of(Hero.class, Pillar.class, Boss.class, ChildOf.class);

    private final ArenaGame game = new ArenaGame();
    private final boolean predicting;
    private final List<Relay> relays = new ArrayList<>();
    private final List<Player> players = new ArrayList<>();
    private final Map<Long, Long> tickedAt = new ConcurrentHashMap<>();

    private BusyArena(boolean predicting) {
        this.predicting = predicting;
    }

    /** With a cap of 0, only the path limits what a player is sent. */
    static String measure(String title, Conditions path, int cap, boolean predicting) throws IOException {
        BusyArena arena = new BusyArena(predicting);
        Server.Builder host = arena.game.server(1).port(0).updatesPerSecond(SampleGame.UPDATES_PER_SECOND);
        if (cap > 0) host.bytesPerSecond(cap);
        try (Server server = host.start()) {
            try {
                return arena.play(title, server, path);
            } finally {
                arena.players.forEach(player -> player.client.close());
                arena.relays.forEach(Relay::close);
            }
        }
    }

    private String play(String title, Server server, Conditions path) throws IOException {
        Room room = server.open("main");
        Simulation sim = room.simulation();
        room.runner().afterTick(() -> tickedAt.put(sim.tickNumber(), System.nanoTime()));
        for (int i = 0; i < Arena.MAX_PLAYERS; i++) {
            relays.add(new Relay(server.address(), path));
            Client.Builder client = Client.builder(relays.get(i).address()).pin(server.fingerprint());
            if (predicting) client.predict(game.simulation());
            players.add(new Player(client.jitterBuffer(Duration.ZERO).join(game.bots()), relays.get(i)));
        }
        sim.betweenTicks(() -> sim.edit().setSingleton(new Match(Phase.PLAYING, Arena.WAVES.size() - 1, 0, 0)));
        View first = players.get(0).client.view();
        while (first.entities().singleton(Horde.class).enemies() < BUSY_ENEMIES) {
            if (first.disconnected().isPresent()
                    || game.endTick(first.entities()).isPresent()) {
                return "| " + title + " | the horde never came. "
                        + first.disconnected().orElse("") + " |";
            }
            playSecond();
        }
        players.forEach(Player::forget);
        long firstTick = first.tickNumber();
        long start = System.nanoTime();
        for (int second = 0; second < SECONDS; second++) playSecond();
        double seconds = (System.nanoTime() - start) / 1e9;
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.0f ms | %.0f ms | %.0f tiles | %.0f | %.0f | %.0f |",
                title,
                (first.tickNumber() - firstTick) / seconds,
                least(player -> player.ages.size() / seconds),
                most(player -> Playback.percentile(player.ages, 95)),
                most(player -> Playback.percentile(player.queues, 95)),
                least(player -> Playback.percentile(player.reaches, 50)),
                most(player -> player.mostEntities),
                most(player -> player.rates.stream()
                                .mapToLong(rate -> rate)
                                .average()
                                .orElseThrow())
                        / 1000,
                most(player -> Playback.percentile(player.rates, 100)) / 1000);
    }

    private double most(ToDoubleFunction<Player> figure) {
        return players.stream().mapToDouble(figure).max().orElseThrow();
    }

    private double least(ToDoubleFunction<Player> figure) {
        return players.stream().mapToDouble(figure).min().orElseThrow();
    }

    private void playSecond() {
        long start = System.nanoTime();
        long[] before = players.stream()
                .mapToLong(player -> player.client.bytesReceived())
                .toArray();
        for (int frame = 0; System.nanoTime() - start < TimeUnit.SECONDS.toNanos(1); frame++) {
            LockSupport.parkNanos(start + (frame + 1) * FRAME_NANOS - System.nanoTime());
            for (Player player : players) player.frame(frame % FRAMES_PER_LOOK == 0);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        for (int i = 0; i < before.length; i++) {
            players.get(i).rates.add(Math.round((players.get(i).client.bytesReceived() - before[i]) / seconds));
        }
    }

    private final class Player {
        private final Client client;
        private final Relay relay;
        private final List<Long> ages = new ArrayList<>();
        private final List<Long> queues = new ArrayList<>();
        private final List<Long> reaches = new ArrayList<>();
        private final List<Long> rates = new ArrayList<>();
        private int mostEntities;

        Player(Client client, Relay relay) {
            this.client = client;
            this.relay = relay;
        }

        void forget() {
            List.of(ages, queues, reaches, rates).forEach(List::clear);
            mostEntities = 0;
        }

        void frame(boolean look) {
            View view = client.view();
            long shown = view.tickNumber();
            view.update(1.0 / Playback.FRAMES_PER_SECOND);
            long now = System.nanoTime();
            if (view.tickNumber() != shown) {
                ages.add(TimeUnit.NANOSECONDS.toMillis(now - tickedAt.getOrDefault(view.tickNumber(), now)));
            }
            queues.add(TimeUnit.NANOSECONDS.toMillis(relay.queueDelay()));
            if (look) lookAround(view.entities(), view.player());
        }

        private void lookAround(Entities entities, int player) {
            mostEntities = Math.max(mostEntities, entities.with(Position.class).size());
            for (Entity hero : entities.with(Hero.class)) {
                if (entities.get(hero, Owner.class).player() != player) continue;
                Position from = entities.get(hero, Position.class);
                reaches.add(Math.round(entities.with(Position.class).stream()
                        .filter(other -> ALWAYS_IN_SIGHT.stream().noneMatch(type -> entities.has(other, type)))
                        .map(other -> entities.get(other, Position.class))
                        .mapToDouble(at -> Math.hypot(at.x() - from.x(), at.y() - from.y()))
                        .max()
                        .orElse(0)));
            }
        }
    }
}
