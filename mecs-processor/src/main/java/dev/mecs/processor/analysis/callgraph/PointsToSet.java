package dev.mecs.processor.analysis.callgraph;

import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The abstract objects that a variable, a field or a result may refer to. It only grows, and notifies its watchers of
 * each addition. A large project has a million of these, most with one object or none, so their collections are
 * allocated lazily.
 */
public final class PointsToSet {
    /** For a value that is no object. It stays empty, whatever is added. */
    static final PointsToSet NONE = new PointsToSet(null);

    private static final int MAX_SEARCHED = 8;

    private final @Nullable Deque<Runnable> worklist;
    private List<HeapObject> objects = List.of();
    private @Nullable Set<HeapObject> index;
    private List<Consumer<HeapObject>> watchers = List.of();
    // The watchers know the objects before this index. If there are more, a task to notify them is queued.
    private int notified;

    /** Watchers are called from a queue, so that no program's chain of calls can overflow the stack. */
    PointsToSet(@Nullable Deque<Runnable> worklist) {
        this.worklist = worklist;
    }

    public Stream<HeapObject> stream() {
        return objects.stream();
    }

    public boolean isEmpty() {
        return objects.isEmpty();
    }

    void add(HeapObject object) {
        if (worklist == null || (index == null ? objects.contains(object) : !index.add(object))) return;
        if (notified == objects.size()) worklist.add(this::notifyWatchers);
        objects = with(objects, object);
        if (index == null && objects.size() > MAX_SEARCHED) index = new HashSet<>(objects);
    }

    private void notifyWatchers() {
        while (notified < objects.size()) {
            HeapObject object = objects.get(notified++);
            // A watcher that is added meanwhile catches up by itself.
            for (int i = 0, count = watchers.size(); i < count; i++) {
                watchers.get(i).accept(object);
            }
        }
    }

    /** Adds a subset constraint: this set gets every object that the other has, now or later. */
    void include(PointsToSet other) {
        if (worklist != null && !other.equals(this)) other.watch(this::add);
    }

    /** Calls the watcher once for each object in the set, now or later. */
    void watch(Consumer<HeapObject> watcher) {
        if (worklist == null) return;
        watchers = with(watchers, watcher);
        int missed = notified;
        if (missed > 0) worklist.add(() -> IntStream.range(0, missed).forEach(i -> watcher.accept(objects.get(i))));
    }

    private static <T> List<T> with(List<T> list, T element) {
        if (list.isEmpty()) return List.of(element);
        List<T> longer = list.size() == 1 ? new ArrayList<>(list) : list;
        longer.add(element);
        return longer;
    }
}
