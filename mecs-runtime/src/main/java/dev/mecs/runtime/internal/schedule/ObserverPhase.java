package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.ObserverTracker;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The second phase of a tick, which calls {@code @OnAdded}, {@code @OnChanged} and {@code @OnRemoved}. All differences
 * are found before any observer runs, so what an observer changes is observed in the next tick.
 */
final class ObserverPhase {
    private record Observer(Handler handler, Trigger.Difference kind, ObserverTracker tracker) {}

    private final Schedule schedule;
    private final Store store;
    private final List<ObserverTracker> observed = new ArrayList<>();
    private final List<Observer> observers = new ArrayList<>();
    private final FrameRef lastValue = new FrameRef();

    ObserverPhase(Schedule schedule, List<MethodInstance> instances, List<ObserverTracker.Columns> trackerColumns) {
        this.schedule = schedule;
        store = schedule.store;
        Map<Integer, ObserverTracker> byType = new HashMap<>();
        for (ObserverTracker.Columns columns : trackerColumns) {
            ObserverTracker tracker = new ObserverTracker(store, columns);
            observed.add(tracker);
            byType.put(tracker.type(), tracker);
        }
        for (MethodInstance instance : instances) {
            if (instance.method.trigger() instanceof Trigger.OnDifference trigger) {
                ObserverTracker tracker = byType.get(store.typeRegistry().indexOf(trigger.component()));
                observers.add(
                        new Observer(new Handler(instance), trigger.difference(), Objects.requireNonNull(tracker)));
            }
        }
        schedule.world.startObserving(observed);
    }

    /** Adds the column sets that the enabled observers need. */
    static List<ObserverTracker.Columns> addTrackerColumns(ColumnSets columnSets, Set<Integer> enabled) {
        Map<Integer, Boolean> changesObserved = new TreeMap<>();
        for (int position : enabled) {
            if (columnSets.typeRegistry().game().methods().get(position).trigger()
                    instanceof Trigger.OnDifference trigger) {
                changesObserved.merge(
                        columnSets.typeRegistry().indexOf(trigger.component()),
                        trigger.difference() == Trigger.Difference.CHANGED,
                        Boolean::logicalOr);
            }
        }
        List<ObserverTracker.Columns> trackerColumns = new ArrayList<>();
        for (Map.Entry<Integer, Boolean> type : changesObserved.entrySet()) {
            trackerColumns.add(ObserverTracker.Columns.add(columnSets, type.getKey(), type.getValue()));
        }
        return trackerColumns;
    }

    void run() {
        if (observers.isEmpty()) {
            return;
        }
        store.publish();
        for (int i = 0; i < observed.size(); i++) {
            observed.get(i).collect();
        }
        for (int i = 0; i < observers.size(); i++) {
            tell(observers.get(i));
        }
    }

    private void tell(Observer observer) {
        ObserverTracker tracker = observer.tracker();
        if (observer.kind() == Trigger.Difference.REMOVED) {
            for (int i = 0; i < tracker.removedCount(); i++) {
                observer.handler().tryCall(tracker.removal(i, lastValue).operand(), lastValue);
            }
        } else {
            LongList entities = observer.kind() == Trigger.Difference.ADDED ? tracker.added() : tracker.changed();
            for (int i = 0; i < entities.size(); i++) {
                long entity = entities.get(i);
                if (!observer.handler().tryCall(entity, null) && !has(entity, tracker.type())) {
                    schedule.statistics.drop(Drop.NOT_OBSERVED, 1);
                }
            }
        }
    }

    private boolean has(long entity, int type) {
        int location = store.entities().locate(entity);
        return location >= 0 && store.columnSets().values(type).isAt(location);
    }
}
