package dev.mecs.runtime.internal.net.client;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.prediction.ClientPredictor;
import dev.mecs.runtime.internal.prediction.PredictionStatistics;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.internal.view.ViewSetup;
import dev.mecs.runtime.net.Client;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements {@link Client}, once it has joined a room: its session with the server, and the view that this feeds. */
final class RunningClient extends Client implements DevHooks.RemoteClient {
    private final Destination destination;
    private final PredictionStatistics prediction;
    private final LocalView view;
    // These three change only in a reload, under the view's lock.
    private volatile @Nullable SeatConnection connection;
    private volatile @Nullable SimulationBuilder game;
    private volatile @Nullable ClientPredictor predictor;
    // The bytes of the sessions that reloads have replaced. They are guarded by this object.
    private long earlierSent;
    private long earlierReceived;

    /** Joins. {@code game} is what the client predicts or runs in lockstep, if it does either. */
    static RunningClient join(Destination destination, ViewBuilder view, @Nullable SimulationBuilder game)
            throws IOException {
        try {
            return new RunningClient(destination, view, game);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (IllegalStateException e) {
            if (Heap.isFull(e)) throw new IOException(e.getMessage(), e);
            throw e;
        }
    }

    private RunningClient(Destination destination, ViewBuilder builder, @Nullable SimulationBuilder game) {
        this.destination = destination;
        prediction = new PredictionStatistics(
                game == null || destination.recordings() != null
                        ? "This client does not predict."
                        : ClientPredictor.NO_CLOCK);
        try {
            view = new LocalView(connecting(builder, game, false), next -> reloadView(ViewBuilder.of(next)));
        } catch (RuntimeException | Error e) {
            SeatConnection opened = connection;
            if (opened != null) opened.source.disconnect(SeatConnection.COULD_NOT_START);
            throw e;
        }
        DevHooks.get().belongsTo(view, this);
    }

    @Override
    public Simulation.@Nullable Builder game() {
        return game;
    }

    @Override
    public boolean isLeftBehind() {
        CloseReason why = present().session.closeReason();
        ClientPredictor ahead = predictor;
        return why != null ? why.isReload() : ahead != null && ahead.isOutdated();
    }

    /** The setup of a view with a new session, which takes the seat of the present one if there is one. */
    private ViewSetup connecting(ViewBuilder builder, @Nullable SimulationBuilder nextGame, boolean outdated) {
        ClientPredictor ahead = nextGame == null || destination.recordings() != null
                ? null
                : nextGame.buildPredictor(builder, prediction);
        if (ahead != null && outdated) ahead.markOutdated(ClientPredictor.SERVER_RELOADED);
        return builder.setup(ahead, () -> connect(builder, nextGame, ahead), false);
    }

    private UpdateSource connect(
            ViewBuilder builder, @Nullable SimulationBuilder nextGame, @Nullable ClientPredictor ahead) {
        SeatConnection old = connection;
        try {
            SeatConnection opened =
                    SeatConnection.open(destination, builder, nextGame, ahead, old == null ? null : old.session);
            if (old != null) opened.source.takeOver(old.source);
            replaceConnection(opened);
            game = nextGame == null ? null : nextGame.copy();
            predictor = ahead;
            if (old != null) old.source.disconnect("The client was reloaded.");
            return opened.source;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /**
     * A predictor is bound to its view's world and to its session, so it needs new ones. Its rules stay as they are.
     */
    private ViewSetup reloadView(ViewBuilder builder) {
        SeatConnection present = present();
        if (predictor == null && present.suits(builder)) return builder.setup(null, () -> present.source, true);
        // A session that has ended may have missed the news of a reload.
        return connecting(
                builder, game, present.session.closeReason() != null || (predictor != null && predictor.isOutdated()));
    }

    @Override
    public void reload(View.Builder builder, Simulation.Builder simulation, Migration migration) throws IOException {
        if (game == null) {
            throw new IllegalStateException(
                    "This client neither predicts nor runs in lockstep, so it has no game. Call view().reload.");
        }
        try {
            view.reload(() -> connecting(ViewBuilder.of(builder), SimulationBuilder.of(simulation), false), migration);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private synchronized void replaceConnection(SeatConnection next) {
        if (connection != null) {
            earlierSent = bytesSent();
            earlierReceived = bytesReceived();
        }
        connection = next;
    }

    private SeatConnection present() {
        return Objects.requireNonNull(connection);
    }

    @Override
    public View view() {
        return view;
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.ofNullable(present().peer);
    }

    @Override
    public Prediction prediction() {
        return prediction;
    }

    @Override
    public boolean isConnected() {
        return present().session.isConnected();
    }

    @Override
    public Duration roundTrip() {
        return Duration.ofNanos(present().session.roundTrip());
    }

    @Override
    public double loss() {
        return present().session.loss();
    }

    @Override
    public synchronized long bytesSent() {
        return earlierSent + present().session.bytesSent();
    }

    @Override
    public synchronized long bytesReceived() {
        return earlierReceived + present().session.bytesReceived();
    }

    @Override
    public void close() {
        view.close();
    }
}
