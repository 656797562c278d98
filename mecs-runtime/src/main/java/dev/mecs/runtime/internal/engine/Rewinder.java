package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.snapshot.SnapshotData;

/**
 * Puts another state into a simulation, from its checkpoint or from a snapshot, and tells its views and its history.
 * Either ends a failure. Its caller holds the simulation's lock.
 */
final class Rewinder {
    private final SimulationLock lock;
    private final Publisher publisher;
    private final HistoryListeners history;

    Rewinder(SimulationLock lock, Publisher publisher, HistoryListeners history) {
        this.lock = lock;
        this.publisher = publisher;
        this.history = history;
    }

    void goBack(LoadedGame game) {
        if (!game.checkpoint().isKept()) {
            throw new IllegalStateException("There is no checkpoint to go back to. Keep one first.");
        }
        undoTick(game);
        lock.recover();
        publisher.edited(game.world.finishedTick());
        if (!history.isEmpty()) history.restored(game.snapshot());
    }

    /** Goes back to the checkpoint and tells nobody, as after a failed tick that no view or listener has heard of. */
    void undoTick(LoadedGame game) {
        try {
            game.schedule.goBack(game.checkpoint());
        } catch (RuntimeException | Error outOfMemory) {
            closeHalfRestored();
            throw outOfMemory;
        }
    }

    /** Takes a snapshot that fits the game, and for which there is room. It drops the checkpoint. */
    void restore(LoadedGame game, SnapshotData data) {
        game.checkpoint().drop();
        publisher.dropState();
        try {
            game.schedule.restore(data.state());
        } catch (RuntimeException | Error outOfMemory) {
            closeHalfRestored();
            throw outOfMemory;
        }
        game.world.inputQueue().restore(data.input());
        lock.recover();
        publisher.restored(game.world.finishedTick());
        history.restored(data);
    }

    /** A half-restored store has locations that point nowhere, so nothing may touch it again. */
    private void closeHalfRestored() {
        lock.closeFromWithin();
        history.finishRecording();
    }
}
