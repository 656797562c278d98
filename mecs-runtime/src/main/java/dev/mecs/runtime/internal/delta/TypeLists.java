package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.Arrays;

/**
 * Encodes which types each entity in a run of bits has. A game has few kinds of entity, so a list that one of the last
 * entities had is named by its place among the recent lists. Both ends use one of these.
 */
public final class TypeLists {
    private static final int RECENT = 14;

    // The most recently used comes first.
    private final IdList[] recent = new IdList[RECENT];
    private int count;

    public TypeLists() {
        Arrays.setAll(recent, place -> new IdList());
    }

    /** Starts a run of bits, which has no recent lists. */
    public void begin() {
        count = 0;
    }

    /** Writes the numbers of some types, which ascend. */
    public void write(BitWriter out, IdList types) {
        int place = 0;
        while (place < count && !areEqual(recent[place], types)) place++;
        out.number(place);
        boolean isNew = place == count;
        IdList list = moveToFront(place);
        if (isNew) {
            for (int i = 0; i < types.size(); i++) {
                out.number(types.get(i) - (i == 0 ? -1 : types.get(i - 1)));
                list.add(types.get(i));
            }
            out.number(0);
        }
    }

    /** Reads numbers below a limit. The result is valid until the next call, and callers do not change it. */
    IdList read(BitReader in, int limit) {
        int place = in.number(count);
        boolean isNew = place == count;
        IdList list = moveToFront(place);
        for (int last = -1, step = isNew ? in.number(limit) : 0; step != 0; step = in.number(limit - 1 - last)) {
            last += step;
            list.add(last);
        }
        return list;
    }

    /** The place after the last stands for a new list, which starts empty and may displace the oldest. */
    private IdList moveToFront(int place) {
        int from = Math.min(place, RECENT - 1);
        IdList list = recent[from];
        if (place == count) {
            list.clear();
            count = from + 1;
        }
        for (int at = from; at > 0; at--) recent[at] = recent[at - 1];
        recent[0] = list;
        return list;
    }

    private static boolean areEqual(IdList one, IdList other) {
        boolean equal = one.size() == other.size();
        for (int i = 0; equal && i < one.size(); i++) {
            equal = one.get(i) == other.get(i);
        }
        return equal;
    }
}
