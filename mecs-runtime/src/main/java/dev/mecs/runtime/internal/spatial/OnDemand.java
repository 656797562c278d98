package dev.mecs.runtime.internal.spatial;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds a grid or a tree once searches have spent as much without it as building costs, and builds it again once they
 * have spent that much on its loose points. So a few searches among points that all move never pay for one.
 *
 * <p>Costs are counted in tests of one point. Threads update the counts without a lock, since no result depends on
 * them.
 */
final class OnDemand<S extends PackedPoints> {
    /** After this many lifetimes without a search, the memory is given back. */
    private static final int MAX_IDLE = 600;

    private final Points points;
    private final Supplier<S> factory;
    private final int costPerPoint;
    private volatile @Nullable S current;

    // Other threads may still be searching the current one, so the next is built in this.
    private @Nullable S spare;

    // A lifetime ends when so many points have changed that what was built for it is of no more use.
    private long demand;
    private long spentOnLoose;
    private long changes;
    private boolean paidLastTime;
    private int idle;

    OnDemand(Points points, int costPerPoint, Supplier<S> factory) {
        this.points = points;
        this.costPerPoint = costPerPoint;
        this.factory = factory;
    }

    private long cost() {
        return (long) costPerPoint * points.limit;
    }

    /** The structure for a search that would otherwise test that many points, or null if it should do that. */
    @Nullable
    S forSearch(int testsWithout) {
        S built = current;
        if (demand < cost()) {
            demand += testsWithout;
        }
        if (built == null) {
            return paidLastTime || demand >= cost() ? replace(null) : null;
        }
        if (built.loose.size() == 0) {
            return built;
        }
        spentOnLoose += built.loose.size();
        return spentOnLoose >= cost() ? replace(built) : built;
    }

    private @Nullable S replace(@Nullable S outdated) {
        synchronized (points) {
            if (current == outdated) {
                S next = spare == null ? factory.get() : spare;
                next.build();
                spare = outdated;
                spentOnLoose = 0;
                current = next;
            }
            return current;
        }
    }

    /** Hears of a few changed points. No search is running. */
    void changed(IdList ids) {
        S built = current;
        for (int i = 0; built != null && i < ids.size(); i++) {
            built.changed(ids.get(i));
        }
        changes = built == null ? changes + ids.size() : built.loose.size();
        if (SpatialIndex.areMany(changes, points)) {
            discard();
        }
    }

    /** Ends a lifetime. No search is running. */
    void discard() {
        paidLastTime = demand >= cost();
        idle = demand == 0 ? Math.min(idle + 1, MAX_IDLE) : 0;
        demand = 0;
        changes = 0;
        S built = current;
        current = null;
        spare = idle == MAX_IDLE ? null : built == null ? spare : built;
    }
}
