package dev.mecs.runtime.internal.rollback;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.replication.StoreScanner;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the handles that the view was shown for one spawn, and that a later run gave to another.
 *
 * <p>Going back also takes back generations, so a handle alone does not tell two such entities apart. Their
 * <i>fingerprint</i> does: a hash of the components and values that each had after its first tick. Floats are left out,
 * since a shot that the server takes a tick later starts somewhere else, and is still the same shot.
 */
final class GuessedSpawns implements StoreScanner.Listener, AutoCloseable {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** How and when an entity began. */
    record Spawn(long fingerprint, long tick) {}

    private final Store store;
    private final StoreScanner scanner;
    private final RowSet touched = new RowSet();
    // By handle: the spawns since the checkpoint, those that were guesses when last shown, and recent confirmed ones.
    private final Map<Long, Spawn> guessed = new HashMap<>();
    private final Map<Long, Spawn> shown = new HashMap<>();
    private final Map<Long, Spawn> confirmed = new LinkedHashMap<>();
    private final LongList replaced = new LongList();
    private int[] generations = new int[0];

    GuessedSpawns(Store store) {
        this.store = store;
        scanner = new StoreScanner(store, this);
        wentBack();
    }

    /** Notes the spawns of the last tick or edit. */
    void advanced(long tick, boolean isGuess) {
        scan();
        for (int index = touched.next(0); index >= 0; index = touched.next(index + 1)) {
            long entity = store.entities().aliveAt(index);
            if (entity != 0 && entity >>> 32 != generations[index]) {
                (isGuess ? guessed : confirmed).put(entity, new Spawn(fingerprint(entity), tick));
            }
        }
        noteGenerations();
    }

    /** Forgets the guesses. An entity that going back has brought to life again is no spawn. */
    void wentBack() {
        guessed.clear();
        scan();
        noteGenerations();
    }

    /** Notes that the present state is being shown, and lists the handles that mean other entities than last time. */
    LongList show() {
        replaced.clear();
        shown.forEach((entity, before) -> {
            Spawn now = spawnOf(entity);
            if (now != null && now.fingerprint != before.fingerprint) replaced.add(entity);
        });
        shown.clear();
        shown.putAll(guessed);
        return replaced;
    }

    /** The spawn of an entity in the present run, or null if that was long ago. */
    @Nullable
    Spawn spawnOf(long entity) {
        return confirmed.getOrDefault(entity, guessed.get(entity));
    }

    /** Forgets the confirmed spawns up to that tick. */
    void dropThrough(long tick) {
        Iterator<Spawn> oldestFirst = confirmed.values().iterator();
        while (oldestFirst.hasNext() && oldestFirst.next().tick <= tick) oldestFirst.remove();
    }

    private void scan() {
        scanner.scan();
        int needed = Math.max(store.entities().slotLimit(), generations.length);
        if (needed > generations.length) generations = Arrays.copyOf(generations, needed + needed / 4);
    }

    private void noteGenerations() {
        for (int index = touched.next(0); index >= 0; index = touched.next(index + 1)) {
            generations[index] = (int) (store.entities().aliveAt(index) >>> 32);
        }
        touched.clear();
    }

    private long fingerprint(long entity) {
        int location = store.entities().locate(entity);
        long hash = 0;
        for (int type : store.pageOf(location).table().types()) {
            hash = addComponent(hash, type, location);
        }
        for (int type : store.columnSets().toggled()) {
            if (store.columnSets().values(type).isAt(location)) hash = addComponent(hash, type, location);
        }
        return hash;
    }

    private long addComponent(long before, int type, int location) {
        if (((ComponentFactory<?>) store.typeRegistry().factory(type)).scope() == Scope.SERVER) return before;
        ColumnSet values = store.columnSets().values(type);
        Page page = store.pageOf(location);
        long hash = add(before, type + 1L);
        for (Column column : values.columns()) {
            if (column.scalar() == Scalar.FLOAT || column.scalar() == Scalar.DOUBLE) continue;
            long address = page.address(page.table().tableColumns(values), column, Page.rowOf(location));
            for (int offset = 0; offset < column.width(); offset += column.size()) {
                hash = add(hash, Memory.get(address + offset, column.size()));
            }
        }
        return hash;
    }

    private static long add(long hash, long value) {
        return Long.rotateLeft((hash ^ value) * MULTIPLIER, Integer.SIZE);
    }

    @Override
    public boolean follows(ColumnSet values) {
        return false;
    }

    @Override
    public void valuesChanged(ColumnSet values, int location, int[] indices, int count) {}

    @Override
    public void entityChanged(int index) {
        touched.include(index);
    }

    @Override
    public void close() {
        scanner.close();
    }
}
