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
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A {@link GameSession} whose game runs on a server. Each view has its own client, and ticks are counted by the first
 * view.
 */
public final class RemoteSession implements GameSession, AutoCloseable {
    private final Supplier<Client.Builder> builders;
    private final UnaryOperator<Client.Builder> forPerson;
    private final UnaryOperator<Client.Builder> forBot;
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

    /** The two operators say how the client of a person and that of a bot run ahead of the server. */
    RemoteSession(
            Supplier<Client.Builder> builders,
            UnaryOperator<Client.Builder> forPerson,
            UnaryOperator<Client.Builder> forBot,
            String name,
            long maxTicks,
            Consumer<String> statusMessages) {
        this.builders = builders;
        this.forPerson = forPerson;
        this.forBot = forBot;
        this.name = name;
        this.maxTicks = maxTicks;
        this.statusMessages = statusMessages;
    }

    @Override
    public View join(View.Builder view) {
        Client client = connect(forPerson.apply(builders.get()), view, true);
        playback.connect(client);
        return client.view();
    }

    @Override
    public View watch(View.Builder view) {
        return connect(builders.get(), view, false).view();
    }

    /**
     * Like {@link #join}, for a program. It needs no smooth motion, so it gets the server's own state as soon as that
     * arrives.
     */
    public View joinWithoutDelay(View.Builder view) {
        return connect(builders.get().jitterBuffer(Duration.ZERO), view, true).view();
    }

    /** Like {@link #join}, for a bot. It needs no smooth motion, but must see its own input at once. */
    public View joinAsBot(View.Builder view) {
        return connect(forBot.apply(builders.get().jitterBuffer(Duration.ZERO)), view, true)
                .view();
    }

    private Client connect(Client.Builder builder, View.Builder view, boolean playing) {
        builder.credentials(playing ? nextName() : "");
        try {
            Client client = playing ? builder.join(view) : builder.watch(view);
            if (clients.isEmpty()) firstTick = client.view().tickNumber();
            clients.add(client);
            return client;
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
        playback.measurePeerLead();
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
