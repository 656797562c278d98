package dev.mecs.runtime.internal.migration;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.WorldState;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.snapshot.EntityRecords;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.List;

/**
 * Converts a view's state to the types of its reloaded code. That state breaks a save's rules, since it holds only part
 * of a world, so it is converted like a save but not checked like one.
 */
public final class ViewMigration {
    private ViewMigration() {}

    /**
     * Converts the state, or refuses. Only the view's own types can suffer a loss: the simulation has the other values,
     * and sends them again.
     *
     * @param gameRecords how many of the stored types are the game's
     */
    public static SnapshotData fit(SnapshotData stored, int gameRecords, TypeRegistry to, MigrationPlan migration) {
        String[] replicated = stored.schemaCodec().schema().types().stream()
                .limit(gameRecords)
                .map(TypeSchema::name)
                .toArray(String[]::new);
        SchemaMigration types =
                new SchemaMigration(stored.schemaCodec(), to, MigrationPlan.of(migration.allowLoss(replicated)));
        if (!types.isNeeded()) return stored;
        WorldState state = stored.state();
        EntityRecords entities = types.convert(EntityRecords.of(stored));
        FrameBuffer queued = types.convert(state.queued(), PendingFrames.Queue.COMMANDS);
        FrameBuffer unobserved = types.convert(state.unobserved(), PendingFrames.Queue.OBSERVED);
        FrameBuffer messages = types.convert(stored.input(), PendingFrames.Queue.INPUT);
        types.check();
        StoreData store =
                entities.toStore(state.store().generations(), state.store().free(), List.of());
        return new SnapshotData(
                to.schemaCodec(),
                new WorldState(
                        state.seeds(),
                        state.tick(),
                        store,
                        entities.toTimers(),
                        HistoryData.NONE,
                        queued,
                        new FrameBuffer(),
                        unobserved),
                messages,
                stored.fingerprints());
    }
}
