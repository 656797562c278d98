package dev.mecs.runtime.internal.history;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.LittleEndian;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last ticks of one component, as its last values and what each of those ticks overwrote. So an entity whose value
 * stands still costs no time, and one entry in all.
 *
 * <p>The newest tick takes in the host's edits too. Its entries are always exactly those of the live entities whose
 * value differs from the tick before, however often it has caught up in between.
 */
final class ComponentHistory {
    /** A list with room for fewer words is not worth giving back. */
    private static final int FEW_WORDS = 1024;

    private final Store store;
    private final int type;
    private final long key;
    private final ArrayDeque<TickChanges> spare = new ArrayDeque<>(4);
    // Newest first, with null for a tick that changed nothing.
    private final @Nullable TickChanges[] ticks;
    private final @Nullable TickChanges[] keptTicks;
    private LastValues last;

    ComponentHistory(Store store, int type, int length) {
        this.store = store;
        this.type = type;
        key = Hashing.of(store.typeRegistry().factory(type).id());
        ticks = new TickChanges[length];
        keptTicks = new TickChanges[length];
        last = new LastValues(store, type);
    }

    /** Lets that many ticks pass, and puts what has changed in the store down to the last of them. */
    void catchUp(long passed) {
        for (long left = Math.min(passed, ticks.length); left > 0; left--) {
            replace(ticks.length - 1, null);
            System.arraycopy(ticks, 0, ticks, 1, ticks.length - 1);
            ticks[0] = null;
        }
        if (!last.takeDirty()) return;
        TickChanges changes = take();
        last.catchUp(changes);
        amendNewest(changes);
    }

    private void amendNewest(TickChanges changes) {
        TickChanges earlier = ticks[0];
        if (earlier == null) {
            replace(0, changes);
            return;
        }
        TickChanges merged = take();
        merged.reserve((earlier.end + changes.end) / last.stride);
        for (int at = 0; at < earlier.end; at += last.stride) {
            if (stillDiffers(earlier.words, at)) merged.add(earlier.words, at);
        }
        for (int at = 0; at < changes.end; at += last.stride) {
            if (earlier.find(changes.words[at] & ~HistoryData.ABSENT) < 0) merged.add(changes.words, at);
        }
        recycle(changes);
        replace(0, merged);
    }

    private boolean stillDiffers(long[] words, int at) {
        long entity = words[at] & ~HistoryData.ABSENT;
        if (store.entities().locate(entity) < 0) return false;
        int now = last.find(entity);
        return now < 0
                ? words[at] == entity
                : !Arrays.equals(words, at, at + last.stride, last.words, now, now + last.stride);
    }

    private TickChanges take() {
        TickChanges changes = spare.poll();
        if (changes == null) return new TickChanges(last.stride);
        changes.clear();
        return changes;
    }

    private void replace(int age, @Nullable TickChanges changes) {
        TickChanges old = ticks[age];
        ticks[age] = changes == null || changes.end == 0 ? null : changes;
        if (changes != null) {
            changes.current = changes.end > 0;
            recycle(changes);
        }
        if (old != null) {
            old.current = false;
            recycle(old);
        }
    }

    /** Keeps a list that nothing uses for a later tick, unless it has the size of a burst that is long over. */
    private void recycle(TickChanges changes) {
        if (changes.current || changes.kept) return;
        long needed = Math.max(FEW_WORDS, Math.max(changes.end, last.dirtyWords));
        for (int age = 0; age < ticks.length && 4 * needed < changes.words.length; age++) {
            if (ticks[age] != null) needed = Math.max(needed, ticks[age].end);
        }
        if (4 * needed >= changes.words.length) spare.push(changes);
    }

    /** Copies what an entity had that many ticks ago into a padded record, and says whether it had the component. */
    boolean read(long entity, int ticksAgo, byte[] record) {
        for (int age = ticksAgo - 1; age >= 0; age--) {
            TickChanges changes = ticks[age];
            int at = changes == null ? -1 : changes.find(entity);
            if (changes != null && at >= 0) return copy(changes.words, at, record);
        }
        int at = last.find(entity);
        return at >= 0 && copy(last.words, at, record);
    }

    private boolean copy(long[] words, int at, byte[] record) {
        for (int word = 1; word < last.stride; word++) {
            LittleEndian.putLong(record, (word - 1) * Long.BYTES, words[at + word]);
        }
        return words[at] > 0;
    }

    void forget(long entity) {
        last.forget(entity);
    }

    long hash() {
        long sum = 0;
        for (int age = 0; age < ticks.length; age++) {
            TickChanges changes = ticks[age];
            if (changes != null) sum += Hashing.combine(Hashing.combine(key, age + 1), changes.hash());
        }
        return sum;
    }

    long bytes() {
        long words = 0;
        for (TickChanges changes : ticks) words += changes == null ? 0 : changes.end;
        return words * Long.BYTES;
    }

    void save(List<HistoryData.Part> parts) {
        int recordSize = store.columnSets().values(type).size();
        for (int age = 0; age < ticks.length; age++) {
            TickChanges changes = ticks[age];
            if (changes != null) parts.add(changes.save(type, age + 1, recordSize));
        }
    }

    /** Takes the past of the state that the store holds. There is no checkpoint. */
    void restore(HistoryData saved) {
        Arrays.fill(ticks, null);
        startAfresh();
        for (HistoryData.Part part : saved.parts()) {
            if (part.type() == type) replace(part.ticksAgo() - 1, TickChanges.of(part, last.stride));
        }
        // An edited file may list a value that equals the present one.
        amendNewest(take());
    }

    /** Copies all of the store's values again, as if they had always been so. */
    void startAfresh() {
        last.close();
        last = new LastValues(store, type);
        last.catchUp(null);
    }

    /** Remembers the ticks for a checkpoint, or with false forgets them. Nothing is copied, since no list changes. */
    void keep(boolean wanted) {
        for (int age = 0; age < ticks.length; age++) {
            TickChanges old = keptTicks[age];
            if (old != null) {
                old.kept = false;
                recycle(old);
            }
            keptTicks[age] = wanted ? ticks[age] : null;
        }
        for (TickChanges changes : keptTicks) {
            if (changes != null) changes.kept = true;
        }
        last.keep();
    }

    void goBack() {
        last.goBack();
        for (int age = 0; age < ticks.length; age++) replace(age, null);
        for (int age = 0; age < ticks.length; age++) replace(age, keptTicks[age]);
    }

    void close() {
        last.close();
    }
}
