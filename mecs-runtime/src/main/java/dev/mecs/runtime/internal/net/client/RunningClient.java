package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements {@link Client}, once it has joined a room: its session with the server, and the view that this feeds. */
final class RunningClient extends Client {
    private final Session session;
    private final View view;
    private final Prediction prediction;
    private final @Nullable Simulation simulation;

    RunningClient(Session session, View view, @Nullable Simulation simulation, Prediction prediction) {
        this.prediction = prediction;
        this.session = session;
        this.view = view;
        this.simulation = simulation;
    }

    @Override
    public View view() {
        return view;
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.ofNullable(simulation);
    }

    @Override
    public Prediction prediction() {
        return prediction;
    }

    @Override
    public boolean isConnected() {
        return session.isConnected();
    }

    @Override
    public Duration roundTrip() {
        return Duration.ofNanos(session.roundTrip());
    }

    @Override
    public double loss() {
        return session.loss();
    }

    @Override
    public long bytesSent() {
        return session.bytesSent();
    }

    @Override
    public long bytesReceived() {
        return session.bytesReceived();
    }

    @Override
    public void close() {
        view.close();
    }
}
