package dev.mecs.runtime.internal.sight;

import dev.mecs.runtime.internal.change.RowSet;
import dev.mecs.runtime.internal.memory.LongList;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.spatial.SpatialIndex;
import dev.mecs.runtime.internal.spatial.SpatialSearch;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entities that are in a player's sight, in a game that has a {@code @SightRadius}. One instance serves all
 * views, and goes by the simulation's exact values.
 *
 * <p>The root of a {@code ChildOf} tree decides for all of it. A root is <i>placed</i> if it has coordinates and is not
 * {@code @AlwaysInSight}. All other trees are in everyone's sight.
 *
 * <p>The spatial index holds where each placed root was lately. It is told again only when the root has strayed by more
 * than a <i>slack</i>, and searches reach that much farther. So an entity that moves far from all players costs one
 * comparison.
 */
public final class Sight {
    /** What a player has stays in sight up to this multiple of the radius, so that nothing flickers at the edge. */
    static final double LEAVING = 1.1;

    /** The slack is about this share of the smallest radius. */
    private static final double SLACK = 0.5;

    private record Radius(ColumnSet values, int offset) {}

    private final Store store;
    private final Hierarchy hierarchy;
    private final ColumnSet coordinates;
    private final Column[] axes;
    private final Radius[] radii;
    private final ColumnSet[] alwaysInSight;
    private final SpatialIndex places;
    private final SpatialSearch search = new SpatialSearch();
    private final RowSet placed = new RowSet();
    private final RowSet seenByAll = new RowSet();
    private final LongList toVisit = new LongList();
    private final IdList found = new IdList();
    private final NearRoots near = new NearRoots();
    private double slack;
    // The smallest radius above 0 that has been searched since the last commit.
    private float smallestRadius = Float.POSITIVE_INFINITY;

    private Sight(Store store, Hierarchy hierarchy, List<ComponentFactory<?>> components) {
        this.store = store;
        this.hierarchy = hierarchy;
        ComponentFactory<?> position = components.stream()
                .filter(component -> !component.coordinates().isEmpty())
                .findFirst()
                .orElseThrow();
        coordinates = valuesOf(store, position);
        axes = position.coordinates().toArray(Column[]::new);
        radii = components.stream()
                .filter(component -> component.sightRadius() != null)
                .map(component -> new Radius(
                        valuesOf(store, component),
                        Objects.requireNonNull(component.sightRadius()).offset()))
                .toArray(Radius[]::new);
        alwaysInSight = components.stream()
                .filter(ComponentFactory::alwaysInSight)
                .map(component -> valuesOf(store, component))
                .toArray(ColumnSet[]::new);
        places = new SpatialIndex(axes.length);
    }

    /** Null if the game has no {@code @SightRadius}. Each live entity must then be given to {@link #review}. */
    public static @Nullable Sight of(Store store, Hierarchy hierarchy) {
        List<ComponentFactory<?>> components = new ArrayList<>();
        for (RecordFactory<?> record : store.typeRegistry().game().records()) {
            if (record instanceof ComponentFactory<?> component) components.add(component);
        }
        return components.stream().anyMatch(component -> component.sightRadius() != null)
                ? new Sight(store, hierarchy, components)
                : null;
    }

    private static ColumnSet valuesOf(Store store, ComponentFactory<?> component) {
        return store.columnSets().values(store.typeRegistry().indexOf(component));
    }

    /** Whether sight depends on these values. */
    public boolean reads(ColumnSet values) {
        for (Radius radius : radii) {
            if (radius.values == values) return true;
        }
        return values == coordinates;
    }

    /** Hears that some values may have changed, in neighbouring rows whose entities have these indices. */
    public void changed(ColumnSet values, int location, int[] indices, int count) {
        if (values != coordinates) {
            return;
        }
        long xs = values.address(location, axes[0]);
        long ys = values.address(location, axes[1]);
        long zs = axes.length > 2 ? values.address(location, axes[2]) : 0;
        // A little less, since the test rounds.
        float allowed = (float) (slack * 0.99);
        for (int i = 0; i < count; i++) {
            float x = cell(xs, i);
            float y = cell(ys, i);
            float z = zs == 0 ? 0 : cell(zs, i);
            if (!places.isNear(indices[i], x, y, z, allowed) && placed.contains(indices[i])) {
                places.set(indices[i], indices[i], x, y, z);
            }
        }
    }

    private static float cell(long cells, int row) {
        return Float.intBitsToFloat(Memory.getInt(cells, row * Float.BYTES));
    }

    /** Hears that an entity may have come or gone, or changed its components or its parent. */
    public void review(int index) {
        int location = store.entities().locateIndex(index);
        if (location >= 0 && hierarchy.parentOf(index) < 0 && isPlaced(location)) {
            placed.include(index);
            place(index, location);
        } else if (placed.contains(index)) {
            placed.exclude(index);
            places.remove(index);
        }
        // A parent that is reviewed later passes its change down again, so the order of reviews does not matter.
        for (toVisit.add(index); toVisit.size() > 0; ) {
            int next = (int) toVisit.removeLast();
            if (isSeenByAll(next) != seenByAll.contains(next)) {
                seenByAll.set(next, !seenByAll.contains(next));
                hierarchy.addChildren(next, toVisit);
            }
        }
    }

    private boolean isSeenByAll(int index) {
        int location = store.entities().locateIndex(index);
        int parent = hierarchy.parentOf(index);
        return parent >= 0 ? seenByAll.contains(parent) : location >= 0 && !isPlaced(location);
    }

    private boolean isPlaced(int location) {
        for (ColumnSet mark : alwaysInSight) {
            if (mark.isAt(location)) return false;
        }
        return coordinates.isAt(location);
    }

    private void place(int index, int location) {
        places.set(index, index, axis(location, 0), axis(location, 1), axis(location, 2));
    }

    private float axis(int location, int number) {
        return number < axes.length ? Float.intBitsToFloat(coordinates.getWord(location, axes[number].offset())) : 0;
    }

    /** Ends a round of changes. The store must then stay as it is for the calls of {@link #find}. */
    public void commit() {
        double wanted = smallestRadius * SLACK;
        if (Float.isFinite(smallestRadius) && (slack < wanted / 2 || slack > wanted * 2)) {
            for (int index = slack > wanted ? placed.next(0) : -1; index >= 0; index = placed.next(index + 1)) {
                place(index, store.entities().locateIndex(index));
            }
            slack = wanted;
        }
        smallestRadius = Float.POSITIVE_INFINITY;
        places.commit();
    }

    /**
     * Finds what is in a player's sight. All sets are of entity indices.
     *
     * @param owned what the player owns
     * @param permitted what {@code VisibleTo} does not hide from it
     * @param had what it has had until now
     * @param inSight an empty set for the result, which may also get entities that are not permitted
     */
    public void find(RowSet owned, RowSet permitted, RowSet had, Horizon horizon, RowSet inSight) {
        inSight.addAll(seenByAll);
        near.clear();
        for (int index = owned.next(0); index >= 0; index = owned.next(index + 1)) {
            if (placed.contains(index)) addTree(index, inSight);
        }
        for (int index = owned.next(0); index >= 0; index = owned.next(index + 1)) {
            float radius = radiusOf(store.entities().locateIndex(index));
            int location = radius >= 0 ? placeOf(index) : -1;
            if (location >= 0) {
                lookAround(location, radius);
                addNear(radius, permitted, had, inSight);
            }
        }
        horizon.settle(near, had);
        for (int i = 0; i < near.size(); i++) {
            if (horizon.includes(near, i, had)) addTree(near.index(i), inSight);
        }
    }

    /** Whether a root at this point would come into the sight of a player who owns these entities. */
    public boolean reaches(RowSet owned, float x, float y, float z) {
        search.around(x, y, z, 0);
        for (int index = owned.next(0); index >= 0; index = owned.next(index + 1)) {
            int eyes = store.entities().locateIndex(index);
            double radius = eyes < 0 ? -1 : radiusOf(eyes);
            int location = radius >= 0 ? placeOf(index) : -1;
            if (location >= 0
                    && search.distanceSquared(axis(location, 0), axis(location, 1), axis(location, 2))
                            <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    /** The largest that an entity has, or -1. */
    private float radiusOf(int location) {
        float largest = -1;
        for (Radius radius : radii) {
            if (radius.values.isAt(location)) {
                float value = Float.intBitsToFloat(radius.values.getWord(location, radius.offset));
                if (value > largest) largest = value;
            }
        }
        return largest;
    }

    /** The location of an entity's coordinates, or else of its nearest ancestor's, or -1. */
    private int placeOf(int index) {
        for (int at = index; at >= 0; at = hierarchy.parentOf(at)) {
            int location = store.entities().locateIndex(at);
            if (location < 0 || coordinates.isAt(location)) return location;
        }
        return -1;
    }

    private void lookAround(int location, float radius) {
        if (radius > 0) smallestRadius = Math.min(smallestRadius, radius);
        float reach = Math.nextUp((float) (radius * LEAVING + slack));
        search.around(axis(location, 0), axis(location, 1), axis(location, 2), Math.nextUp(reach));
        places.withinInAnyOrder(search, found);
    }

    private void addNear(float radius, RowSet permitted, RowSet had, RowSet inSight) {
        double entering = (double) radius * radius;
        double leaving = (radius * LEAVING) * (radius * LEAVING);
        for (int i = 0; i < found.size(); i++) {
            int index = found.get(i);
            int location = store.entities().locateIndex(index);
            double distance = search.distanceSquared(axis(location, 0), axis(location, 1), axis(location, 2));
            if (distance <= (had.contains(index) ? leaving : entering)
                    && permitted.contains(index)
                    && !inSight.contains(index)) {
                near.add(index, distance);
            }
        }
    }

    private void addTree(int root, RowSet inSight) {
        inSight.include(root);
        for (hierarchy.addChildren(root, toVisit); toVisit.size() > 0; ) {
            int next = (int) toVisit.removeLast();
            inSight.include(next);
            hierarchy.addChildren(next, toVisit);
        }
    }
}
