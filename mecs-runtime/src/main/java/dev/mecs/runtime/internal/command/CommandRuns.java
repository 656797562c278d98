package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.runtime.internal.storage.RowMover;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.TableEdge;

/**
 * Decides whether like commands can go to the {@link RowMover} as a run. They can if no relation, observer or timer
 * must hear of them. A run takes no memory, so it is never refused.
 */
final class CommandRuns {
    private final Store store;
    private final ComponentListeners listeners;

    CommandRuns(Store store, ComponentListeners listeners) {
        this.store = store;
        this.listeners = listeners;
    }

    /**
     * Applies some of the {@code limit} evenly spaced commands from this one on, and gives how many, which may be 0.
     */
    int take(FrameRef first, int limit) {
        FrameKind kind = first.kind();
        int location = store.entities().locate(first.operand());
        if (location < 0 || kind == FrameKind.SET_FOR) {
            return 0;
        }
        Page page = store.pageOf(location);
        if (kind == FrameKind.DESTROY) {
            return listeners.isUnfollowed(page.table()) ? store.rows().deleteRun(page, first, limit) : 0;
        }
        ColumnSet component = store.columnSets().values(first.type());
        boolean adds = kind == FrameKind.SET;
        if (listeners.followed[first.type()] || component.isAt(location) == adds) {
            return 0;
        }
        return component.isToggled()
                ? store.rows().toggleRun(component, adds, first, limit)
                : move(page, component, first, limit);
    }

    private int move(Page page, ColumnSet component, FrameRef first, int limit) {
        TableEdge edge = page.table().edgeFor(component.type());
        int count = edge == null ? 0 : store.rows().moveRun(page, edge, first, limit);
        if (edge != null && count > 0 && first.kind() == FrameKind.SET) {
            int location = edge.target().location(edge.target().size() - count);
            int stride = first.end() - first.position();
            component.initialise(location, count, first.buffer().array(), first.recordStart(), stride);
        }
        return count;
    }
}
