package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.Relations;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells relations, observers and timers of the components that come and go. A type that has none of the three costs a
 * command one look at {@link #followed}.
 */
final class ComponentListeners {
    /** By type: whether anything must hear when the component is added or removed. Only this class changes it. */
    final boolean[] followed;

    private final Store store;
    private final Relations relations;
    private final ComponentTimers timers;
    private final @Nullable ObserverTracker[] observed;
    private int[] followedToggled = {};
    private @Nullable Table lastUnfollowed;

    ComponentListeners(Store store, ComponentTimers timers) {
        this.store = store;
        this.timers = timers;
        relations = store.relations();
        followed = new boolean[store.typeRegistry().size()];
        observed = new ObserverTracker[followed.length];
        refresh();
    }

    /** From now on, tells just these observers. */
    void track(List<ObserverTracker> trackers) {
        Arrays.fill(observed, null);
        for (ObserverTracker ofType : trackers) {
            observed[ofType.type()] = ofType;
        }
        refresh();
    }

    /** Finds the followed types again, after one has had its first timer. */
    void refresh() {
        for (int type = 0; type < followed.length; type++) {
            followed[type] = observed[type] != null || relations.of(type).length > 0 || timers.isTimed(type);
        }
        // Every simulation starts through here, and loading the classes of a stream would take 3 ms.
        int[] toggled = store.columnSets().toggled().clone();
        int count = 0;
        for (int type : toggled) {
            if (followed[type]) toggled[count++] = type;
        }
        followedToggled = Arrays.copyOf(toggled, count);
        lastUnfollowed = null;
    }

    /** Tells of a followed component that a row has gained, once it has its value. */
    void added(long entity, Page page, int row, int type) {
        relations.update(type, page, row, true);
        ObserverTracker tracker = observed[type];
        if (tracker != null) {
            tracker.added(entity, page, row);
        }
    }

    /** Tells that a component's time is up, before it is removed. */
    void expiring(long entity, int type) {
        ObserverTracker tracker = observed[type];
        if (tracker != null) {
            tracker.expiring(entity);
        }
    }

    /** Tells of a component that a row is about to lose. */
    void removing(long entity, Page page, int row, int type) {
        removing(entity, page, row, type, RemovalCause.REMOVED);
    }

    private void removing(long entity, Page page, int row, int type, RemovalCause cause) {
        if (followed[type]) {
            ObserverTracker tracker = observed[type];
            if (tracker != null) {
                tracker.removing(entity, page, row, cause);
            }
            relations.update(type, page, row, false);
            timers.cancel(entity, type);
        }
    }

    /** Tells of each component of an entity that is about to be deleted. */
    void deleting(long entity, Page page, int row, RemovalCause cause) {
        if (!isUnfollowed(page.table())) {
            for (int type : page.table().types()) {
                removing(entity, page, row, type, cause);
            }
        }
        for (int type : followedToggled) {
            if (page.has(type, row)) removing(entity, page, row, type, cause);
        }
    }

    /** Whether nothing must hear of the components that all of a table's entities have. */
    boolean isUnfollowed(Table table) {
        if (table != lastUnfollowed) {
            for (int type : table.types()) {
                if (followed[type]) return false;
            }
            lastUnfollowed = table;
        }
        return true;
    }
}
