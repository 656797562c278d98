package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.sight.Horizon;
import dev.mecs.runtime.internal.sight.Sight;
import org.jspecify.annotations.Nullable;

/** The entities that one view has, by index, and how the last refresh of the {@link ReplicatedState} changed that. */
final class Interest {
    final RowSet entities = new RowSet();
    final RowSet owned = new RowSet();
    final Horizon horizon = new Horizon();

    /** The entities that the view gained, lost, or must have with other components. */
    final RowSet restated = new RowSet();

    final RowSet gained = new RowSet();

    /** The handles of the entities that it had, and that were destroyed. */
    final LongList destroyed = new LongList();

    private final int viewer;

    // These two are used only with sight: what VisibleTo allows, and what the last search found.
    private final RowSet permitted = new RowSet();
    private final RowSet inSight = new RowSet();
    // Observers may hear of a death only in the next tick, and what they then send about it must still find this view.
    private LongList destroyedInThisTick = new LongList();
    private LongList destroyedInLastTick = new LongList();
    private boolean sorted;
    private @Nullable Sight sight;

    /** {@code viewer} is the player whose entities the view gets, or {@link Visibility#ALL_SEEING}. */
    Interest(int viewer) {
        this.viewer = viewer;
    }

    boolean seesAll() {
        return viewer == Visibility.ALL_SEEING;
    }

    /** Whether what it has depends on where things are. */
    boolean isLimitedBySight() {
        return sight != null;
    }

    /** Whether the view would get an entity that is placed at this point. */
    boolean reaches(float x, float y, float z) {
        return sight == null || sight.reaches(owned, x, y, z);
    }

    /** Starts afresh, as a view that has had nothing. */
    void start(ReplicatedState state) {
        sight = seesAll() ? null : state.sight();
        entities.clear();
        owned.clear();
        permitted.clear();
        destroyed.clear();
        destroyedInThisTick.clear();
        destroyedInLastTick.clear();
        RowSet allowed = sight == null ? entities : permitted;
        for (int index = 0; index < state.indexLimit(); index++) {
            if (state.visibility(index).includes(viewer)) allowed.include(index);
            if (isOwner(state.visibility(index).owner())) owned.include(index);
        }
        look();
        state.watch(entities);
        restated.clear();
        gained.clear();
    }

    /** Lets go of the state, so that it can be collected. */
    void stop() {
        sight = null;
    }

    /** Follows a refresh. It must follow every one since {@link #start} that may concern a view. */
    void update(ReplicatedState state) {
        restated.clear();
        gained.clear();
        destroyed.clear();
        for (int number = 0; number < state.entityChangeCount(); number++) {
            follow(state, state.entityChange(number));
        }
        look();
        state.watch(gained);
    }

    /** Loses those of these entities that it has, as if a refresh had found just them destroyed. */
    void revoke(ReplicatedState state, LongList handles) {
        restated.clear();
        destroyed.clear();
        for (int i = 0; i < handles.size(); i++) {
            long entity = handles.get(i);
            if (state.knows(entity) && entities.contains((int) entity)) {
                destroyed.add(entity);
                lose((int) entity);
            }
        }
    }

    /** Adds an entry for an entity's index to the last update, whether or not the view has that entity. */
    void restate(ReplicatedState state, long entity) {
        restated.include((int) entity);
        if (!state.knows(entity)) destroyed.add(entity);
    }

    private void follow(ReplicatedState state, ReplicatedState.EntityChange change) {
        int index = change.index;
        Visibility now = state.visibility(index);
        boolean owns = isOwner(now.owner());
        if (entities.contains(index)) {
            if (change.oldGeneration != state.generation(index)) {
                noteDestroyed((long) change.oldGeneration << 32 | index);
                lose(index);
            } else if (!now.includes(viewer)) {
                lose(index);
            } else if (change.reshapedForAll
                    || owns != owned.contains(index)
                    || (change.reshapedForOwner && (owns || seesAll()))) {
                restated.include(index);
            }
        }
        owned.set(index, owns);
        if (sight != null) {
            permitted.set(index, now.includes(viewer));
        } else if (now.includes(viewer) && !entities.contains(index)) {
            entities.include(index);
            restated.include(index);
            gained.include(index);
        }
    }

    private void noteDestroyed(long entity) {
        destroyed.add(entity);
        destroyedInThisTick.add(entity);
        sorted = false;
    }

    private void lose(int index) {
        entities.exclude(index);
        restated.include(index);
    }

    private void look() {
        if (sight == null) {
            return;
        }
        inSight.clear();
        sight.find(owned, permitted, entities, horizon, inSight);
        for (int base = entities.nextWord(0); base >= 0; base = entities.nextWord(base + Long.SIZE)) {
            long lost = entities.word(base) & ~inSight.word(base);
            if (lost != 0) {
                restated.includeWord(base, lost);
                entities.excludeWord(base, lost);
            }
        }
        for (int base = inSight.nextWord(0); base >= 0; base = inSight.nextWord(base + Long.SIZE)) {
            long entered = inSight.word(base) & permitted.word(base) & ~entities.word(base);
            if (entered != 0) {
                restated.includeWord(base, entered);
                gained.includeWord(base, entered);
                entities.includeWord(base, entered);
            }
        }
    }

    /** Called when a tick's messages have been written. */
    void endTick() {
        LongList oldest = destroyedInLastTick;
        destroyedInLastTick = destroyedInThisTick;
        destroyedInThisTick = oldest;
        oldest.clear();
    }

    /** Whether the view has an entity, or had it until it was destroyed in this tick or the last. */
    boolean hasOrJustHad(ReplicatedState state, long entity) {
        if (state.knows(entity)) {
            return entities.contains((int) entity);
        }
        if (!sorted) {
            destroyedInThisTick.sort();
            destroyedInLastTick.sort();
            sorted = true;
        }
        return destroyedInThisTick.containsSorted(entity) || destroyedInLastTick.containsSorted(entity);
    }

    private boolean isOwner(int player) {
        return viewer > 0 && player == viewer;
    }

    /** Whether it gets the {@code OWNER} components of that player's entities. */
    boolean getsOwnerComponents(int player) {
        return seesAll() || isOwner(player);
    }

    /** A bit for each of the 64 entities from {@code base} on of which the view has that component. */
    long holders(ComponentRecords records, int base) {
        long all = records.holders.word(base);
        if (records.singleton) {
            return all;
        }
        return all & entities.word(base) & (records.ownerOnly && !seesAll() ? owned.word(base) : -1);
    }
}
