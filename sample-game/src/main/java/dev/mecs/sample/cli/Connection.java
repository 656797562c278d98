package dev.mecs.sample.cli;

import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** This process's seats in a room of a server. The first view that it makes is the one whose ticks are counted. */
public final class Connection implements Stage, AutoCloseable {
    private final Client.Builder builder;
    private final String name;
    private final Consumer<String> news;
    private final long maxTicks;
    private final Playback playback = new Playback(false);
    private final List<Client> clients = new ArrayList<>();
    private final ExitDelay exitDelay = new ExitDelay(this::stop);
    private volatile boolean stopped;
    private boolean connected = true;
    private int players;
    private long firstTick;
    private long ticks;

    Connection(Client.Builder builder, String name, long maxTicks, Consumer<String> news) {
        this.builder = builder;
        this.name = name;
        this.maxTicks = maxTicks;
        this.news = news;
    }

    @Override
    public View join(View.Builder view) {
        return connect(view, true);
    }

    @Override
    public View watch(View.Builder view) {
        return connect(view, false);
    }

    /** Like {@link #join}, for a program. Nothing after this is held back to make motion even. */
    public View joinWithoutDelay(View.Builder view) {
        builder.jitterBuffer(Duration.ZERO);
        return join(view);
    }

    private View connect(View.Builder view, boolean playing) {
        builder.credentials(playing ? nextName() : "");
        try {
            Client client = playing ? builder.join(view) : builder.watch(view);
            if (clients.isEmpty()) firstTick = client.view().tickNumber();
            clients.add(client);
            return client.view();
        } catch (RefusedException e) {
            throw new SessionException("The server refused: " + e.getMessage());
        } catch (IOException e) {
            throw new SessionException(e);
        }
    }

    /** A name has one seat, so each further player of this process needs another. */
    private String nextName() {
        players++;
        return name.isEmpty() || players == 1 ? name : name + "-" + players;
    }

    @Override
    public Playback playback() {
        return playback;
    }

    /** The server has the clock, so this only looks after the connections. */
    @Override
    public void advance(double seconds) {
        for (Client client : clients) {
            client.view().disconnected().ifPresent(why -> {
                throw new SessionException("The connection has ended. " + why);
            });
        }
        follow();
    }

    /** Like {@link #advance}, for a player that notices the end by itself and has a last state to show. */
    public void follow() {
        Client first = clients.get(0);
        boolean now = first.isConnected();
        if (now != connected && first.view().disconnected().isEmpty()) {
            connected = now;
            news.accept(
                    now ? "Back as player " + first.view().player() + "." : "The connection is lost. Trying again.");
        }
        ticks = first.view().tickNumber() - firstTick;
    }

    @Override
    public boolean outlastsGame() {
        return false;
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public boolean isOver() {
        return stopped || ticks >= maxTicks;
    }

    /** One line about the first view's connection. */
    public String figures() {
        Client first = clients.get(0);
        return String.format(
                Locale.ROOT,
                "round trip: %.1f ms, loss: %.1f%%, received: %d KB, sent: %d KB",
                first.roundTrip().toNanos() / 1e6,
                100 * first.loss(),
                first.bytesReceived() / 1000,
                first.bytesSent() / 1000);
    }

    /** Gives the seats up, so that the room does not wait for these players. */
    @Override
    public void close() {
        try (exitDelay) {
            clients.forEach(Client::close);
        }
    }
}
