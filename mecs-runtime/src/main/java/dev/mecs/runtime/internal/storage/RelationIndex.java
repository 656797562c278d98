package dev.mecs.runtime.internal.storage;

import dev.mecs.annotations.OnDestroy;
import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.RelationField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The reverse index of one {@code @Relation} field: for each live target, a doubly linked list of its holders. The
 * arrays go by entity slot and hold a slot plus one, so that zero is none. They stay empty until the first link.
 */
public final class RelationIndex {
    /** The slot after the last holder. */
    public static final int NONE = -1;

    private static final int CELLS = 3;

    private final ColumnSet columnSet;
    private final RelationField link;
    private final boolean mirrored;
    private int[] first = new int[0];
    private int[] next = first;
    private int[] previous = first;
    // While there is a checkpoint: the slots whose cells have changed since, and each slot's three cells as they were.
    private @Nullable RowSet changed;
    private int[] kept = first;

    RelationIndex(ColumnSet columnSet, RelationField link, boolean mirrored) {
        this.mirrored = mirrored;
        this.columnSet = columnSet;
        this.link = link;
    }

    public ColumnSet columnSet() {
        return columnSet;
    }

    public Column column() {
        return link.column();
    }

    /**
     * Whether this is a view's index of a replicated link. Its target may come into sight or go at any time, so holders
     * are listed under the target's slot whether it is alive or not, and the simulation alone applies
     * {@code onDestroy}.
     */
    public boolean isMirrored() {
        return mirrored;
    }

    public OnDestroy onDestroy() {
        return link.onDestroy();
    }

    public boolean hasHolders(int target) {
        return target < first.length && first[target] != 0;
    }

    void add(int holder, int target) {
        int needed = Math.max(holder, target) + 1;
        if (needed > first.length) {
            int length = Math.max(needed, first.length + first.length / 2);
            first = Arrays.copyOf(first, length);
            next = Arrays.copyOf(next, length);
            previous = Arrays.copyOf(previous, length);
        }
        if (changed != null) noteChanges(changed, target, holder, first[target] - 1);
        next[holder] = first[target];
        previous[holder] = 0;
        if (first[target] != 0) {
            previous[first[target] - 1] = holder + 1;
        }
        first[target] = holder + 1;
    }

    void remove(int holder, int target) {
        if (changed != null) noteChanges(changed, target, previous[holder] - 1, next[holder] - 1);
        if (previous[holder] == 0) {
            first[target] = next[holder];
        } else {
            next[previous[holder] - 1] = next[holder];
        }
        if (next[holder] != 0) {
            previous[next[holder] - 1] = previous[holder];
        }
    }

    /** The slot of a target's first holder. Holders are in no useful order. */
    public int firstHolder(int target) {
        return target < first.length ? first[target] - 1 : NONE;
    }

    public int nextHolder(int holder) {
        return next[holder] - 1;
    }

    /** Sets the bits of the slots of a target's holders. */
    public void mark(int target, BitSet slots) {
        for (int holder = firstHolder(target); holder != NONE; holder = nextHolder(holder)) {
            slots.set(holder);
        }
    }

    void clear() {
        Arrays.fill(first, 0);
    }

    /** Drops the list of a target that has died. */
    public void forget(int target) {
        if (changed != null) changed.include(target);
        first[target] = 0;
    }

    private static void noteChanges(RowSet slots, int target, int one, int other) {
        slots.include(target);
        if (one != NONE) slots.include(one);
        if (other != NONE) slots.include(other);
    }

    /** Remembers the lists as they are, for a checkpoint. */
    public void keep() {
        if (changed == null) {
            changed = new RowSet();
            changed.addRange(0, first.length);
        }
        if (kept.length < CELLS * first.length) {
            kept = Arrays.copyOf(kept, CELLS * first.length);
        }
        for (int slot = changed.next(0); slot >= 0; slot = changed.next(slot + 1)) {
            kept[CELLS * slot] = first[slot];
            kept[CELLS * slot + 1] = next[slot];
            kept[CELLS * slot + 2] = previous[slot];
        }
        changed.clear();
    }

    /** Makes the lists what they were at the last {@link #keep}. */
    public void goBack() {
        RowSet slots = Objects.requireNonNull(changed);
        for (int slot = slots.next(0); slot >= 0; slot = slots.next(slot + 1)) {
            boolean known = CELLS * slot < kept.length;
            first[slot] = known ? kept[CELLS * slot] : 0;
            next[slot] = known ? kept[CELLS * slot + 1] : 0;
            previous[slot] = known ? kept[CELLS * slot + 2] : 0;
        }
        slots.clear();
    }

    public void dropKept() {
        changed = null;
        kept = new int[0];
    }
}
