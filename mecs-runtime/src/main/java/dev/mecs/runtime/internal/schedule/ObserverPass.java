package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Differences;
import dev.mecs.runtime.internal.store.Layers;
import dev.mecs.runtime.internal.store.LongList;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The end of a tick's first phase. All differences are found before any observer runs, so theirs wait a tick. */
final class ObserverPass {
    private record Observer(Handler handler, Trigger.Difference kind, Differences differences) {}

    private final Context context;
    private final Store store;
    private final List<Differences> observed;
    private final List<Observer> observers = new ArrayList<>();
    private final Packet lastValue = new Packet();

    ObserverPass(Context context, List<Routine> routines, List<Differences> observed) {
        this.context = context;
        this.store = context.store;
        this.observed = observed;
        Map<Integer, Differences> byType = new HashMap<>();
        for (Differences differences : observed) {
            byType.put(differences.type(), differences);
        }
        for (Routine routine : routines) {
            if (routine.method.trigger() instanceof Trigger.OnDifference trigger) {
                Differences differences =
                        Objects.requireNonNull(byType.get(store.catalog().indexOf(trigger.component())));
                observers.add(new Observer(new Handler(routine), trigger.difference(), differences));
            }
        }
    }

    /** Adds the layers that the enabled observers need. */
    static List<Differences.Memo> addMemos(Layers layers, Set<Integer> enabled) {
        Map<Integer, Boolean> changesObserved = new TreeMap<>();
        for (int position : enabled) {
            if (layers.catalog().game().methods().get(position).trigger() instanceof Trigger.OnDifference trigger) {
                changesObserved.merge(
                        layers.catalog().indexOf(trigger.component()),
                        trigger.difference() == Trigger.Difference.CHANGED,
                        Boolean::logicalOr);
            }
        }
        List<Differences.Memo> memos = new ArrayList<>();
        for (Map.Entry<Integer, Boolean> type : changesObserved.entrySet()) {
            memos.add(Differences.Memo.add(layers, type.getKey(), type.getValue()));
        }
        return memos;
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
        Differences differences = observer.differences();
        if (observer.kind() == Trigger.Difference.REMOVED) {
            for (int i = 0; i < differences.removedCount(); i++) {
                observer.handler().tryCall(differences.removal(i, lastValue).operand(), lastValue);
            }
        } else {
            LongList entities =
                    observer.kind() == Trigger.Difference.ADDED ? differences.added() : differences.changed();
            for (int i = 0; i < entities.size(); i++) {
                long entity = entities.get(i);
                if (!observer.handler().tryCall(entity, null) && !has(entity, differences.type())) {
                    context.tally.drop(Drop.NOT_OBSERVED, 1);
                }
            }
        }
    }

    private boolean has(long entity, int type) {
        int location = store.entities().locate(entity);
        return location >= 0 && store.pageOf(location).table().has(type);
    }
}
