package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.storage.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The past of a store's components that have a history. It is part of a simulation's state. It catches up with the
 * store only between ticks, so during one it still holds the last finished tick and those before it.
 */
public final class History implements AutoCloseable {
    /** The most words that one tick of one component takes, which is 1 GiB. */
    static final int MAX_WORDS = 1 << 27;

    private static final String NAME = "the history of components";

    private final Store store;
    private final @Nullable ComponentHistory[] byType;
    private final ComponentHistory[] all;
    private long tick;
    private long keptTick;
    // Set once catching up has stopped halfway. Only a restore or a checkpoint can give the history back.
    private @Nullable IllegalStateException failure;

    /** Starts to follow a store, which is at that tick. */
    public History(Store store, long tick) {
        this.store = store;
        this.tick = tick;
        byType = new ComponentHistory[store.typeRegistry().size()];
        for (int type = 0; type < byType.length; type++) {
            int length = store.typeRegistry().historyOf(type);
            if (length > 0) byType[type] = new ComponentHistory(store, type, length);
        }
        all = Arrays.stream(byType).filter(Objects::nonNull).toArray(ComponentHistory[]::new);
    }

    /** Takes in the store as the state at the end of that tick, which is the last one or a later one. */
    public void catchUp(long finishedTick) {
        if (failure != null) throw failure;
        store.publish();
        try {
            for (ComponentHistory component : all) component.catchUp(finishedTick - tick);
        } catch (OutOfMemoryError full) {
            failure = Heap.noSpaceFor(NAME, full);
            throw failure;
        } catch (IllegalStateException tooLarge) {
            failure = tooLarge;
            throw tooLarge;
        }
        tick = finishedTick;
    }

    /** Copies what an entity had after a tick within the history, and says whether it had the component. */
    boolean read(int type, long entity, long after, byte[] record) {
        return Objects.requireNonNull(byType[type]).read(entity, (int) Math.max(0, tick - after), record);
    }

    /**
     * Drops the last values of an entity that leaves a view's store. It may come back under the same handle, and must
     * then count as new, or it would seem to have waited where it left.
     */
    public void forget(long entity) {
        for (ComponentHistory component : all) component.forget(entity);
    }

    /** What it adds to the checksum. Ticks that changed nothing add nothing. */
    public long hash() {
        long sum = 0;
        for (ComponentHistory component : all) sum += component.hash();
        return sum;
    }

    /** About what it adds to a snapshot. */
    public long bytes() {
        return Arrays.stream(all).mapToLong(ComponentHistory::bytes).sum();
    }

    public HistoryData save() {
        List<HistoryData.Part> parts = new ArrayList<>();
        for (ComponentHistory component : all) component.save(parts);
        return new HistoryData(List.copyOf(parts));
    }

    /** Takes the past of the state that the store holds, which is that of the given tick. */
    public void restore(HistoryData saved, long finishedTick) {
        for (ComponentHistory component : all) component.restore(saved);
        tick = finishedTick;
        failure = null;
    }

    /** Remembers a history that has caught up, for a checkpoint, or with false stops doing so. */
    public void keep(boolean wanted) {
        for (ComponentHistory component : all) component.keep(wanted);
        keptTick = tick;
    }

    /** Puts back the history of the last {@link #keep}, once the store has gone back. */
    public void goBack() {
        store.publish();
        for (ComponentHistory component : all) {
            if (failure != null) component.startAfresh();
            component.goBack();
        }
        tick = keptTick;
        failure = null;
    }

    @Override
    public void close() {
        for (ComponentHistory component : all) component.close();
    }
}
