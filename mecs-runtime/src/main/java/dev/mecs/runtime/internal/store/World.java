package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.QueryFactory;
import dev.mecs.runtime.spi.Values;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A store with the things that act on all of it: its editor, its checksum and the plans of its queries. */
public final class World {
    private final Store store;
    private final Editor editor;
    private final List<Differences> observed;
    private final IdentityHashMap<Class<?>, QueryPlan<?>> plans = new IdentityHashMap<>(4);
    private @Nullable Checksum checksum;

    public World(Store store, List<Differences> observed) {
        this.store = store;
        this.observed = observed;
        this.editor = new Editor(store, observed);
    }

    public Store store() {
        return store;
    }

    public Editor editor() {
        return editor;
    }

    public long checksum() {
        // Made on first use, since it has every change reported to it from then on.
        if (checksum == null) {
            checksum = new Checksum(store);
        }
        return checksum.value();
    }

    /** Says that a tick was abandoned, whose writes may never be published. */
    public void abandonTick() {
        if (checksum != null) {
            checksum.reset();
        }
    }

    /** What observers have yet to see, as frames. */
    public FrameBuffer unobserved() {
        store.publish();
        FrameBuffer frames = new FrameBuffer();
        for (Differences differences : observed) {
            differences.save(frames);
        }
        return frames;
    }

    /** Refuses an image that would not fit the limits, so that a restore cannot stop halfway. */
    public void reserve(StoreImage image) {
        store.reserve(image);
    }

    /** Takes a valid image of the same types, and the frames that {@link #unobserved} gave with it. */
    public void restore(StoreImage image, FrameBuffer unobserved) {
        store.restore(image);
        editor.relations().rebuild();
        for (Differences differences : observed) {
            differences.restore(unobserved);
        }
    }

    /** The plan of a query. The first call for a type must not come from a system, which may share the store. */
    @SuppressWarnings("unchecked") // A plan is stored under its own type.
    public <Q> QueryPlan<Q> plan(Class<Q> query) {
        QueryPlan<?> plan = plans.get(query);
        if (plan == null) {
            plan = new QueryPlan<>(store, factoryOf(query));
            plans.put(query, plan);
        }
        return (QueryPlan<Q>) plan;
    }

    private QueryFactory<?> factoryOf(Class<?> query) {
        Values.checkPresent(query, "The query");
        GameDescriptor game = store.catalog().game();
        for (QueryFactory<?> factory : game.queries()) {
            if (factory.type() == query) return factory;
        }
        throw query.isInterface()
                ? game.outside(query)
                : new IllegalArgumentException(query.getSimpleName()
                        + " is not a @Query interface. To find entities by component, use with(...).");
    }
}
