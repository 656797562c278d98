package dev.mecs.processor.javac;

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
 * The objects that a variable, a field or a result may refer to. It only grows, and tells its watchers. A large project
 * has a million of these, most with one object or none, so each part is made only when it is needed.
 */
final class ObjectSet {
    /** For a value that is no object. It stays empty, whatever is added. */
    static final ObjectSet NONE = new ObjectSet(null);

    private static final int MAX_SEARCHED = 8;

    private final @Nullable Deque<Runnable> work;
    private List<HeapObject> objects = List.of();
    private @Nullable Set<HeapObject> index;
    private List<Consumer<HeapObject>> watchers = List.of();
    // The watchers have been told of the objects before this position, or a task that will is queued.
    private int told;

    /** Watchers are called from a queue, so that no program's chain of calls can overflow the stack. */
    ObjectSet(@Nullable Deque<Runnable> work) {
        this.work = work;
    }

    Stream<HeapObject> stream() {
        return objects.stream();
    }

    boolean isEmpty() {
        return objects.isEmpty();
    }

    void add(HeapObject object) {
        if (work == null || (index == null ? objects.contains(object) : !index.add(object))) return;
        if (told == objects.size()) work.add(this::tellWatchers);
        objects = with(objects, object);
        if (index == null && objects.size() > MAX_SEARCHED) index = new HashSet<>(objects);
    }

    private void tellWatchers() {
        while (told < objects.size()) {
            HeapObject object = objects.get(told++);
            // A watcher that is added meanwhile catches up by itself.
            for (int i = 0, count = watchers.size(); i < count; i++) {
                watchers.get(i).accept(object);
            }
        }
    }

    /** Holds whatever the other set holds, now or later. */
    void include(ObjectSet other) {
        if (work != null && !other.equals(this)) other.watch(this::add);
    }

    /** Has an action done once for each object that it holds, now or later. */
    void watch(Consumer<HeapObject> watcher) {
        if (work == null) return;
        watchers = with(watchers, watcher);
        int missed = told;
        if (missed > 0) work.add(() -> IntStream.range(0, missed).forEach(i -> watcher.accept(objects.get(i))));
    }

    private static <T> List<T> with(List<T> list, T element) {
        if (list.isEmpty()) return List.of(element);
        List<T> longer = list.size() == 1 ? new ArrayList<>(list) : list;
        longer.add(element);
        return longer;
    }
}
