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

/**
 * A {@link GameSession} whose game runs on a server. Each view has its own client, and ticks are counted by the first
 * view.
 */
public final class RemoteSession implements GameSession, AutoCloseable {
    private final Client.Builder builder;
    private final String name;
    private final Consumer<String> statusMessages;
    private final long maxTicks;
    private final Playback playback = new Playback(false);
    private final List<Client> clients = new ArrayList<>();
    private final ExitDelay exitDelay = new ExitDelay(this::stop);
    private volatile boolean stopped;
    private boolean connected = true;
    private int players;
    private long firstTick;
    private long ticks;

    RemoteSession(Client.Builder builder, String name, long maxTicks, Consumer<String> statusMessages) {
        this.builder = builder;
        this.name = name;
        this.maxTicks = maxTicks;
        this.statusMessages = statusMessages;
    }

    @Override
    public View join(View.Builder view) {
        return connect(view, true);
    }

    @Override
    public View watch(View.Builder view) {
        return connect(view, false);
    }

    /**
     * Like {@link #join}, but without a jitter buffer, since a program needs no smooth motion. Later views get none
     * either.
     */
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

    /** A name can hold only one player slot, so each further player of this process gets a numbered name. */
    private String nextName() {
        players++;
        return name.isEmpty() || players == 1 ? name : name + "-" + players;
    }

    @Override
    public Playback playback() {
        return playback;
    }

    /** Only checks the connections, since the server runs the ticks. */
    @Override
    public void advance(double seconds) {
        for (Client client : clients) {
            client.view().disconnected().ifPresent(why -> {
                throw new SessionException("The connection has ended. " + why);
            });
        }
        pollConnection();
    }

    /**
     * Like {@link #advance}, but a disconnection does not throw. It is for a player that detects one itself, and still
     * has a last state to show.
     */
    public void pollConnection() {
        Client first = clients.get(0);
        boolean now = first.isConnected();
        if (now != connected && first.view().disconnected().isEmpty()) {
            connected = now;
            statusMessages.accept(
                    now ? "Back as player " + first.view().player() + "." : "The connection is lost. Trying again.");
        }
        ticks = first.view().tickNumber() - firstTick;
    }

    @Override
    public boolean staysOpenAfterWin() {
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

    /** One line of statistics about the first view's connection. */
    public String statistics() {
        Client first = clients.get(0);
        return String.format(
                Locale.ROOT,
                "round trip: %.1f ms, loss: %.1f%%, received: %d KB, sent: %d KB",
                first.roundTrip().toNanos() / 1e6,
                100 * first.loss(),
                first.bytesReceived() / 1000,
                first.bytesSent() / 1000);
    }

    /** Leaves the room, so that it does not wait for these players to reconnect. */
    @Override
    public void close() {
        try (exitDelay) {
            clients.forEach(Client::close);
        }
    }
}
