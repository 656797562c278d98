package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.EntityWriter;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.migration.SchemaMigration;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves a simulation to another {@link LoadedGame}, whole or not at all. All that can be refused is done beside the
 * running game, which is then swapped for the new one. Its caller is inside {@code betweenTicks}.
 */
final class Reloader {
    private final SimulationLock lock;
    private final Publisher publisher;
    private final HistoryListeners history;
    private final EntityWriter.Journal journal;
    private @Nullable ReloadListener room;
    private @Nullable String refusal;

    Reloader(SimulationLock lock, Publisher publisher, HistoryListeners history, EntityWriter.Journal journal) {
        this.lock = lock;
        this.publisher = publisher;
        this.history = history;
        this.journal = journal;
    }

    void listen(ReloadListener listener) {
        room = listener;
    }

    void refuse(String reason) {
        refusal = reason;
    }

    /** Makes the builder's game, with the state of the running one. The caller frees it, or passes it to swap. */
    LoadedGame prepare(LoadedGame old, SimulationBuilder builder, MigrationPlan migration) {
        if (refusal != null) throw new IllegalStateException(refusal);
        GameDescriptor game = builder.version().game();
        if (game.ticksPerSecond() != old.version.game().ticksPerSecond()) {
            throw new IllegalArgumentException("The tick rate cannot change in a reload: it is "
                    + old.version.game().ticksPerSecond() + ", and would be " + game.ticksPerSecond()
                    + ". Restore a snapshot in a new simulation instead.");
        }
        lock.enterToChange();
        try {
            LoadedGame next = new LoadedGame(builder, TypeRegistry.of(game), old.world.inputQueue(), lock, journal);
            try {
                next.schedule.restore(next.fit(old.snapshot(), migration).state());
                return next;
            } catch (RuntimeException | Error e) {
                next.free();
                throw e;
            }
        } finally {
            lock.exit();
        }
    }

    /** Has {@code install} make the prepared game the running one, and frees whichever is no longer needed. */
    void swap(LoadedGame old, LoadedGame next, MigrationPlan migration, Runnable install) {
        long tick = old.world.finishedTick();
        try {
            if (room != null) room.prepare(next.version.game());
            publisher.edited(tick);
            convertInput(old, next, migration);
        } catch (RuntimeException | Error e) {
            next.free();
            throw e;
        }
        try {
            if (room != null) room.leaveOldWorld();
            history.endRecordingForReload(tick);
            install.run();
            publisher.reloaded(next.world.store(), next.world.timers(), next.version, tick);
        } finally {
            old.free();
        }
        if (room != null) room.reloaded();
    }

    /** Other threads go on submitting, so the queue and those who fill it go over to the new types in one step. */
    private void convertInput(LoadedGame old, LoadedGame next, MigrationPlan migration) {
        SchemaCodec from = old.registry.schemaCodec();
        TypeRegistry to = next.registry;
        UnaryOperator<FrameBuffer> conversion = input -> {
            SchemaMigration types = new SchemaMigration(from, to, migration);
            FrameBuffer converted = types.convert(input, PendingFrames.Queue.INPUT);
            types.check();
            return converted;
        };
        InputQueue input = old.world.inputQueue();
        synchronized (input) {
            input.retype(to, conversion);
            if (!from.sameTypesAs(to.schemaCodec())) publisher.convertLocalInput(conversion);
        }
    }
}
