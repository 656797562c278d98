package dev.mecs.runtime.internal.timer;

import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Store;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The timers of a world's components. Only a component that a live entity has can have one, so whoever removes a
 * component cancels its timer first. A type that was never timed has no state here.
 *
 * <p>A view also holds the deadlines of replicated components. Those count the simulation's ticks, and remove nothing.
 *
 * <p>A timer that starts or changes marks its component's row as dirty, so whatever follows the values finds it.
 */
public final class ComponentTimers {
    /** The ticks that a component without a timer has left. With 0 it has one, and goes when the next tick starts. */
    public static final int NO_TIMER = -1;

    private static final long NEVER = Deadlines.NONE;

    /** Takes a component whose time is up from an entity. */
    public interface Remover {
        void expire(long entity, int type);
    }

    private final class OfType {
        final int type;
        final long key;
        final boolean replicated;
        final Deadlines deadlines = new Deadlines();
        final Deadlines.SlotAction takeDue = this::takeDue;
        final Deadlines.SlotAction markRow = this::markRow;

        OfType(int type) {
            this.type = type;
            replicated = store.typeRegistry().isReplicated(type);
            key = Hashing.of(store.typeRegistry().factory(type).id());
        }

        /** Returns whether that was a change. */
        boolean put(long entity, long deadline) {
            int slot = store.entities().slotOf(entity);
            long old = deadlines.get(slot);
            if (old == deadline) {
                return false;
            }
            deadlines.put(slot, deadline);
            if (!replicated) soonest = Math.min(soonest, deadline);
            long weight = Hashing.combine(Hashing.mix(entity), ~key) | 1;
            weights += (deadline == NEVER ? 0 : weight) - (old == NEVER ? 0 : weight);
            weightedDeadlines += weight * ((deadline == NEVER ? 0 : deadline) - (old == NEVER ? 0 : old));
            return true;
        }

        void takeDue(int slot) {
            due.add(store.entities().handle(slot));
            put(store.entities().handle(slot), NEVER);
        }

        void markRow(int slot) {
            int location = store.entities().locate(store.entities().handle(slot));
            if (location >= 0 && store.columnSets().values(type).isAt(location)) {
                store.pageOf(location).markChanged(type, Page.rowOf(location));
                store.noteEdit();
            }
        }
    }

    private final Store store;
    private final @Nullable OfType[] byType;
    private final LongList due = new LongList();
    // By key and not by number, so that the order of expiry, and with it that of rows, depends on no name.
    private OfType[] timed = {};
    private long finishedTick;
    // Null except in a view.
    private @Nullable LongSupplier simulationTick;
    // No deadline of any type is before this tick.
    private long soonest = NEVER;
    private boolean keeping;

    // The checksum counts the ticks that are left. From these two sums it needs no visit to each timer in each tick.
    private long weights;
    private long weightedDeadlines;
    private long keptWeights;
    private long keptWeightedDeadlines;

    public ComponentTimers(Store store) {
        this.store = store;
        byType = new OfType[store.typeRegistry().size()];
    }

    /** The last tick of its world that ran to its end. */
    public long finishedTick() {
        return finishedTick;
    }

    public void setFinishedTick(long tick) {
        finishedTick = tick;
    }

    /** The tick from which a type's deadlines are counted. */
    private long now(boolean replicated) {
        return replicated && simulationTick != null ? simulationTick.getAsLong() : finishedTick;
    }

    /** Tells a view's timers which of the simulation's ticks the view shows. */
    public void follow(LongSupplier shownTick) {
        simulationTick = shownTick;
    }

    /** The systems phases that lie between the end of a tick and a deadline. */
    public static int ticksUntil(long deadline, long tick) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, deadline - 1 - tick));
    }

    /** Whether any component of this type may have a timer. */
    public boolean isTimed(int type) {
        return byType[type] != null;
    }

    /** The deadline of a component that is set now for that many ticks. */
    public long deadlineAfter(int ticks) {
        return finishedTick + ticks + 1;
    }

    /** Starts, or starts again, the timer of a component that the entity has. */
    public void start(long entity, int type, long deadline) {
        OfType timers = byType[type];
        change(timers != null ? timers : add(type), entity, deadline);
    }

    /** Stops the timer of a live entity's component, if there is one. */
    public void cancel(long entity, int type) {
        OfType timers = byType[type];
        if (timers != null) change(timers, entity, NEVER);
    }

    private void change(OfType timers, long entity, long deadline) {
        if (timers.put(entity, deadline)) timers.markRow(store.entities().slotOf(entity));
    }

    private OfType add(int type) {
        OfType timers = new OfType(type);
        timers.deadlines.keep(keeping);
        OfType[] more = Arrays.copyOf(timed, timed.length + 1);
        more[timed.length] = timers;
        Arrays.sort(more, Comparator.comparingLong(each -> each.key));
        timed = more;
        byType[type] = timers;
        return timers;
    }

    /** The tick that starts by removing the component from the entity in this slot, or 0 if there is none. */
    public long deadline(int slot, int type) {
        OfType timers = byType[type];
        long deadline = timers == null ? NEVER : timers.deadlines.get(slot);
        return deadline == NEVER ? 0 : deadline;
    }

    /** How many more systems phases the component is there for, or {@link #NO_TIMER}. */
    public int ticksLeft(long entity, int type) {
        OfType timers = byType[type];
        long deadline = timers == null || store.entities().locate(entity) < 0
                ? NEVER
                : timers.deadlines.get(store.entities().slotOf(entity));
        return timers == null || deadline == NEVER ? NO_TIMER : ticksUntil(deadline, now(timers.replicated));
    }

    /** Has the components removed whose time is up, type by type and by entity index. */
    public void expire(Remover remover) {
        if (soonest == NEVER || soonest > finishedTick + 1) {
            return;
        }
        long next = NEVER;
        for (OfType timers : timed) {
            if (timers.replicated) continue;
            due.clear();
            timers.deadlines.forEachDue(finishedTick + 1, timers.takeDue);
            for (int i = 0; i < due.size(); i++) {
                remover.expire(due.get(i), timers.type);
            }
            next = Math.min(next, timers.deadlines.soonest());
        }
        soonest = next;
    }

    /** What the timers add to the checksum: for each, an odd hash times one more than the ticks that it has left. */
    public long hash() {
        return weightedDeadlines - weights * finishedTick;
    }

    public TimerData save() {
        int[] end = {0};
        for (OfType timers : timed) {
            timers.deadlines.forEach(slot -> end[0] = Math.addExact(end[0], TimerData.FIELDS));
        }
        int[] fields = new int[end[0]];
        end[0] = 0;
        for (OfType timers : byType) {
            if (timers == null) continue;
            timers.deadlines.forEach(slot -> {
                fields[end[0]++] = timers.type;
                fields[end[0]++] = slot;
                fields[end[0]++] = ticksLeft(store.entities().handle(slot), timers.type);
            });
        }
        return new TimerData(fields);
    }

    /** Forgets every timer, and then starts those of the state that the store holds. There is no checkpoint. */
    public void restore(TimerData saved) {
        Arrays.fill(byType, null);
        timed = new OfType[0];
        weights = 0;
        weightedDeadlines = 0;
        for (int timer = 0; timer < saved.size(); timer++) {
            long now = now(store.typeRegistry().isReplicated(saved.type(timer)));
            start(
                    store.entities().handle(saved.entityIndex(timer)),
                    saved.type(timer),
                    now + saved.ticksLeft(timer) + 1);
        }
    }

    /** Remembers the timers for a checkpoint, or with false stops doing so. */
    public void keep(boolean wanted) {
        keeping = wanted;
        for (OfType timers : timed) {
            timers.deadlines.keep(wanted);
        }
        keptWeights = weights;
        keptWeightedDeadlines = weightedDeadlines;
    }

    /** Puts back the timers of the last {@link #keep}, once the store has gone back. */
    public void goBack() {
        for (OfType timers : timed) {
            timers.deadlines.goBack(timers.markRow);
            soonest = Math.min(soonest, timers.deadlines.soonest());
        }
        weights = keptWeights;
        weightedDeadlines = keptWeightedDeadlines;
    }
}
