package dev.mecs.sample.bench.predict;

import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.internal.input.HeldInput;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.prediction.ClientPredictor;
import dev.mecs.runtime.internal.prediction.PredictionFeed;
import dev.mecs.runtime.internal.prediction.PredictionStatistics;
import dev.mecs.runtime.internal.prediction.SentInput;
import dev.mecs.runtime.internal.replication.PlayerSlot;
import dev.mecs.runtime.internal.replication.RemoteSubscriber;
import dev.mecs.runtime.internal.replication.UpdateQueue;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.schema.ViewMirror;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A predicting player that is joined to a simulation with no network, and gets each update a number of ticks late. */
final class DelayedPlayer implements UpdateSource {
    private final HostedSimulation simulation;
    private final RemoteSubscriber subscriber;
    private final HeldInput held;
    private final PredictionFeed feed;
    private final ClientPredictor predictor;
    private final PredictionStatistics statistics = new PredictionStatistics(ClientPredictor.NO_CLOCK);
    private final SentInput input;
    private final View view;
    private final Queue<ByteWriter> underway = new ArrayDeque<>();
    private int delay;
    private long deltas;
    private long nanos;
    private ByteWriter last = new ByteWriter();
    private boolean frozen;

    DelayedPlayer(Simulation.Builder game, int delayTicks) {
        simulation = HostedSimulation.build(game, true);
        PlayerSlot slot = simulation.playerSlots().acquire(1).announce();
        subscriber = simulation.publisher().subscribeRemote(slot, 0);
        held = new HeldInput(simulation.world()::finishedTick, slot);
        feed = new PredictionFeed(
                simulation.world(), () -> simulation.lastTick().sent, slot, subscriber, held, new byte[0]);
        ViewBuilder builder = ViewBuilder.of(View.builder(ViewMirror.plainView(simulation.game())));
        predictor = SimulationBuilder.of(game).buildPredictor(builder, statistics);
        input = predictor.connect(() -> nanos, this::probe);
        writeDelta();
        view = new LocalView(builder.setup(predictor, () -> this, false), next -> {
            throw new UnsupportedOperationException("A benchmark's view is not reloaded.");
        });
        delay = delayTicks;
    }

    Simulation simulation() {
        return simulation;
    }

    View view() {
        return view;
    }

    Prediction prediction() {
        return statistics;
    }

    /** Runs a tick of the server, and a frame of the view. */
    void tick() {
        int rate = simulation.game().ticksPerSecond();
        nanos = (simulation.tickNumber() + 1) * 1_000_000_000 / rate;
        simulation.tick();
        writeDelta();
        view.update(1.0 / rate);
    }

    /** Lets all that is under way arrive and the clock move on as far, and makes an update that changes nothing. */
    void freeze() {
        frozen = true;
        nanos += delay * 1_000_000_000L / simulation.game().ticksPerSecond();
        writeDelta();
        double seconds = (double) delay / simulation.game().ticksPerSecond();
        delay = 0;
        view.update(seconds);
    }

    void repeatUpdate() {
        underway.add(last);
        view.update(0);
    }

    private void writeDelta() {
        last = new ByteWriter();
        subscriber.write(last, ++deltas, false);
        subscriber.confirm(deltas, 0);
        underway.add(last);
    }

    private void probe() {
        if (!frozen) deliver(input.probe());
    }

    private void deliver(ByteWriter record) {
        ByteReader in = new ByteReader(record.array(), 0, record.size());
        InputRecord start = InputRecord.read(in);
        if (start.isProbe()) feed.agreesWith(in.fixed(Long.BYTES));
        held.add(start, FrameBuffer.wrap(in.bytes(in.remaining())));
    }

    @Override
    public int player() {
        return 1;
    }

    @Override
    public void receive(UpdateQueue into) {
        while (underway.size() > delay) {
            into.deltas().append(underway.remove());
            into.endUpdate();
        }
    }

    @Override
    public void send(FrameBuffer frame) {
        deliver(input.add(frame));
    }

    @Override
    public @Nullable String disconnected() {
        return null;
    }

    @Override
    public void disconnect(String reason) {}

    @Override
    public boolean isTrusted() {
        return true;
    }
}
