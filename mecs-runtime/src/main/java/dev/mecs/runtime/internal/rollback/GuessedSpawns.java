package dev.mecs.runtime.internal.rollback;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.prediction.EntityColumns;
import dev.mecs.runtime.internal.replication.StoreScanner;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what has become of the spawns that the view was shown as guesses. A later run may give one another handle,
 * and its handle to another.
 *
 * <p>Going back also takes back generations, so a handle alone does not tell two such entities apart. Their
 * <i>fingerprint</i> does: a hash of the components and values that each had after its first tick. Floats are left out,
 * since a shot that the server takes a tick later starts somewhere else, and is still the same shot. The entities that
 * it names are kept apart, since they may have other handles too.
 */
final class GuessedSpawns implements StoreScanner.Listener, AutoCloseable {

    /** How and when an entity began. */
    record Spawn(long fingerprint, List<Long> links, long tick) {}

    private final Store store;
    private final StoreScanner scanner;
    private final RowSet touched = new RowSet();
    // By handle and oldest first: the spawns since the checkpoint, those that were guesses when last shown, recent
    // confirmed
    // ones, and those among them that have been confirmed since.
    private final Map<Long, Spawn> guessed = new LinkedHashMap<>();
    private final Map<Long, Spawn> shown = new LinkedHashMap<>();
    private final Map<Long, Spawn> confirmed = new LinkedHashMap<>();
    private final Map<Long, Spawn> unshown = new LinkedHashMap<>();
    private final List<List<Column>> linkColumns;
    // Whether the ticks ahead have spawned or destroyed anything: in the present run, and in the last one shown.
    private boolean guessesLife;
    private boolean showsLife;
    private int[] generations = new int[0];

    GuessedSpawns(Store store) {
        this.store = store;
        linkColumns = store.typeRegistry().game().records().stream()
                .map(type -> List.of(EntityColumns.of(type)))
                .toList();
        scanner = new StoreScanner(store, this);
        wentBack();
    }

    /** Notes the spawns of the last tick or edit. */
    void advanced(long tick, boolean isGuess) {
        scan();
        for (int index = touched.next(0); index >= 0; index = touched.next(index + 1)) {
            long entity = store.entities().aliveAt(index);
            if (entity >>> 32 == generations[index]) continue;
            guessesLife |= isGuess;
            if (entity != 0) {
                Spawn spawn = describe(entity, tick);
                (isGuess ? guessed : confirmed).put(entity, spawn);
                if (!isGuess) unshown.put(entity, spawn);
            }
        }
        noteGenerations();
    }

    /** Forgets the guesses. An entity that going back has brought to life again is no spawn. */
    void wentBack() {
        guessed.clear();
        guessesLife = false;
        scan();
        noteGenerations();
    }

    /**
     * Notes that the present state is being shown. For each guess that was shown last time and does not have the same
     * handle now, it gives its present one, or 0 if this run has no such spawn.
     */
    Map<Long, Long> show() {
        unshown.putAll(guessed);
        Map<Long, Long> moves = SpawnMatcher.moves(shown, unshown);
        unshown.clear();
        shown.clear();
        shown.putAll(guessed);
        showsLife = guessesLife;
        return moves;
    }

    /** Whether going back would take an entity from the view, or give it one that it has seen end. */
    boolean isShowingGuesses() {
        return showsLife;
    }

    /** An index above any that an entity has had. */
    int spareIndex() {
        return generations.length;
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

    private Spawn describe(long entity, long tick) {
        int location = store.entities().locate(entity);
        List<Long> links = new ArrayList<>();
        long hash = 0;
        for (int type : store.pageOf(location).table().types()) hash = addComponent(hash, links, type, location);
        for (int type : store.columnSets().toggled()) {
            if (store.columnSets().values(type).isAt(location)) hash = addComponent(hash, links, type, location);
        }
        return new Spawn(hash, links, tick);
    }

    private long addComponent(long before, List<Long> links, int type, int location) {
        if (((ComponentFactory<?>) store.typeRegistry().factory(type)).scope() == Scope.SERVER) return before;
        ColumnSet values = store.columnSets().values(type);
        long hash = Hashing.combine(before, type + 1L);
        for (Column column : values.columns()) {
            if (column.scalar() == Scalar.FLOAT || column.scalar() == Scalar.DOUBLE) continue;
            boolean isLink = linkColumns.get(type).contains(column);
            for (int element = 0; element < column.count(); element++) {
                if (isLink) links.add(values.get(location, column, element));
                else hash = Hashing.combine(hash, values.get(location, column, element));
            }
        }
        return hash;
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
