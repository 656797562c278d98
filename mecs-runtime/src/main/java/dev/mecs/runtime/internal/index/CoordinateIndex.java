package dev.mecs.runtime.internal.index;

import dev.mecs.runtime.internal.sorting.IdList;
import dev.mecs.runtime.internal.spatial.SpatialIndex;
import dev.mecs.runtime.internal.spatial.SpatialSearch;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.tracking.TableFilter;
import dev.mecs.runtime.spi.Column;
import java.util.List;

/** Keeps a {@link SpatialIndex} of the rows that match a filter, by their {@code @Coordinates}. */
public final class CoordinateIndex extends RowIndex {
    private final ColumnSet values;
    private final int dimensions;
    private final int xOffset;
    private final int yOffset;
    private final int zOffset;
    private SpatialIndex points;

    CoordinateIndex(Indexes owner, TableFilter filter, ColumnSet values, List<Column> coordinates) {
        super(owner, filter, values);
        this.values = values;
        dimensions = coordinates.size();
        xOffset = coordinates.get(0).offset();
        yOffset = coordinates.get(1).offset();
        zOffset = coordinates.get(dimensions - 1).offset();
        points = new SpatialIndex(dimensions);
    }

    public SpatialIndex points() {
        return points;
    }

    /** Whether a row that has the component is in a sphere now, whatever the index holds. */
    public boolean isIn(SpatialSearch sphere, int location) {
        return sphere.contains(read(location, xOffset), read(location, yOffset), z(location));
    }

    private float read(int location, int offset) {
        return Float.intBitsToFloat(values.getWord(location, offset));
    }

    private float z(int location) {
        return dimensions == 3 ? read(location, zOffset) : 0;
    }

    @Override
    void clear() {
        points = new SpatialIndex(dimensions);
    }

    @Override
    void update(IdList ids) {
        for (int i = 0; i < ids.size(); i++) {
            int id = ids.get(i);
            int location = location(id);
            points.set(id, rank(id), read(location, xOffset), read(location, yOffset), z(location));
        }
    }

    @Override
    void removeId(int id) {
        points.remove(id);
    }

    @Override
    void commit() {
        points.commit();
    }
}
