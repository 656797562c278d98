package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.internal.checkpoint.Checkpoint;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.util.function.Supplier;

/**
 * Puts another state into a simulation, from its checkpoint or from a snapshot, and tells its views and its history.
 * Either ends a failure. Its caller holds the simulation's lock.
 */
final class Rewinder {
    private final World world;
    private final SimulationLock lock;
    private final Publisher publisher;
    private final HistoryListeners history;
    private final Supplier<SnapshotData> snapshots;
    private final Checkpoint checkpoint;

    Rewinder(
            World world,
            SimulationLock lock,
            Publisher publisher,
            HistoryListeners history,
            Supplier<SnapshotData> snapshots) {
        this.world = world;
        this.lock = lock;
        this.publisher = publisher;
        this.history = history;
        this.snapshots = snapshots;
        checkpoint = new Checkpoint(world);
    }

    Checkpoint checkpoint() {
        return checkpoint;
    }

    void goBack(Schedule schedule) {
        if (!checkpoint.isKept()) {
            throw new IllegalStateException("There is no checkpoint to go back to. Keep one first.");
        }
        goBackUntold(schedule);
        lock.recover();
        publisher.edited(world.finishedTick());
        if (!history.isEmpty()) history.restored(snapshots.get());
    }

    /** Goes back to the checkpoint, when nobody has been told of anything after it. */
    void goBackUntold(Schedule schedule) {
        try {
            schedule.goBack(checkpoint);
        } catch (RuntimeException | Error outOfMemory) {
            closeHalfRestored();
            throw outOfMemory;
        }
    }

    /** Takes a snapshot that fits the game, and for which there is room. It drops the checkpoint. */
    void restore(Schedule schedule, SnapshotData data) {
        checkpoint.drop();
        publisher.dropState();
        try {
            schedule.restore(data.state());
        } catch (RuntimeException | Error outOfMemory) {
            closeHalfRestored();
            throw outOfMemory;
        }
        world.inputQueue().restore(data.input());
        lock.recover();
        publisher.restored(world.finishedTick());
        history.restored(data);
    }

    /** A half-restored store has locations that point nowhere, so nothing may touch it again. */
    private void closeHalfRestored() {
        lock.closeFromWithin();
        history.finishRecording();
    }
}
