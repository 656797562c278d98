package dev.mecs.runtime.internal.spatial;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import dev.mecs.runtime.internal.sorting.IdList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whichever structure answers a search, the result is that of a scan, in an order that no other point affects. */
class SpatialIndexTest {
    private static final float[] ODD = {
        Float.NaN,
        Float.POSITIVE_INFINITY,
        Float.NEGATIVE_INFINITY,
        Float.MAX_VALUE,
        -Float.MAX_VALUE,
        1e30f,
        3e14f,
        -0f,
        -1e-30f,
        Float.MIN_VALUE
    };
    private static final float[] RADII = {
        0, 1e-9f, 0.7f, 1, 1.41f, 1.42f, 2.8f, 5, 40, 1e20f, Float.MAX_VALUE, Float.POSITIVE_INFINITY
    };

    private record Point(int id, int rank, float x, float y, float z) {
        double distanceSquared(Point other) {
            double dx = (double) x - other.x;
            double dy = (double) y - other.y;
            double dz = (double) z - other.z;
            return dx * dx + dy * dy + dz * dz;
        }
    }

    private final Map<Integer, Point> model = new TreeMap<>();
    private final SpatialSearch search = new SpatialSearch();
    private final IdList found = new IdList();
    private Random random;
    private int dimensions;
    private float spread;
    private boolean odd;

    @ParameterizedTest
    @CsvSource({
        "2, 600, 30, true",
        "2, 600, 3, true",
        "2, 20, 4, true",
        "2, 400, 1e7, true",
        "3, 600, 8, true",
        "3, 1500, 3, true",
        // Without far points, a grid's rows lie end to end.
        "2, 600, 20, false",
        "2, 300, 2, false"
    })
    void everySearchEqualsAScan(int axes, int ids, float width, boolean withOddValues) {
        odd = withOddValues;
        random = new Random(31L * axes + ids);
        dimensions = axes;
        spread = width;
        SpatialIndex index = new SpatialIndex(axes);
        int results = 0;
        for (int round = 0; round < 60; round++) {
            for (int i = round % 20 == 0 ? 2 * ids : random.nextInt(1 + ids / 25); i > 0; i--) {
                change(index, random.nextInt(ids));
            }
            index.commit();
            // Long runs with one radius make it build a grid or the tree, and later rebuild it.
            float radius = RADII[round / 5 % RADII.length];
            for (int i = 0; i < (radius > 10 ? 50 : 150); i++) {
                results += check(index, centre(ids), i % 10 == 0 ? RADII[random.nextInt(RADII.length)] : radius);
            }
        }
        assertThat(results).isGreaterThan(10_000);
    }

    private void change(SpatialIndex index, int id) {
        Point old = model.get(id);
        int choice = random.nextInt(6);
        if (old != null && choice == 0) {
            model.remove(id);
            index.remove(id);
            return;
        }
        // The id in the low bits keeps ranks unique.
        int rank = (random.nextInt(2000) - 1000) << 12 | id;
        Point next = old == null || choice == 1
                ? anywhere(id, rank)
                : choice == 2
                        ? new Point(id, rank, old.x, old.y, old.z)
                        : new Point(
                                id, old.rank, old.x + random.nextInt(3) / 8f, old.y - random.nextInt(3) / 8f, old.z);
        model.put(id, next);
        index.set(id, next.rank, next.x, next.y, next.z);
    }

    private Point anywhere(int id, int rank) {
        return new Point(id, rank, coordinate(), coordinate(), dimensions == 3 ? coordinate() : 0);
    }

    /** Whole numbers give ties, and points that lie exactly on a sphere or between two cells. */
    private float coordinate() {
        float value = (2 * random.nextFloat() - 1) * spread;
        int choice = random.nextInt(40);
        return choice == 0 && odd ? ODD[random.nextInt(ODD.length)] : choice < 25 ? (float) Math.rint(value) : value;
    }

    private Point centre(int ids) {
        Point existing = model.get(random.nextInt(2 * ids));
        return existing == null ? anywhere(0, 0) : existing;
    }

    private int check(SpatialIndex index, Point centre, float radius) {
        List<Point> inside = model.values().stream()
                .filter(point -> Double.isFinite(point.distanceSquared(centre)))
                .filter(point -> point.distanceSquared(centre) <= (double) radius * radius)
                .toList();
        // One search of a new index is always a scan.
        SpatialIndex alone = new SpatialIndex(dimensions);
        inside.forEach(point -> alone.set(point.id, point.rank, point.x, point.y, point.z));
        alone.commit();
        List<Integer> expected = within(alone, centre, radius);
        assertThat(expected).hasSize(inside.size());

        assertWithMessage("within %s of %s", radius, centre)
                .that(within(index, centre, radius))
                .isEqualTo(expected);
        search.around(centre.x, centre.y, centre.z, radius);
        assertWithMessage("nearest within %s of %s", radius, centre)
                .that(index.nearest(search))
                .isEqualTo(inside.stream()
                        .min(Comparator.comparingDouble(centre::distanceSquared).thenComparingInt(Point::rank))
                        .map(Point::id)
                        .orElse(SpatialSearch.NONE));
        return inside.size();
    }

    private List<Integer> within(SpatialIndex index, Point centre, float radius) {
        search.around(centre.x, centre.y, centre.z, radius);
        index.within(search, found);
        List<Integer> ids = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            ids.add(found.get(i));
        }
        return ids;
    }

    @Test
    void theOrderIsByColumnThenRank() {
        SpatialIndex index = new SpatialIndex(2);
        index.set(0, 0, 0.1f, 0.5f, 0);
        index.set(1, 9, 0.6f, -0.1f, 0);
        index.set(2, 8, -0.3f, 0.9f, 0);
        index.set(3, -1, -0.2f, -0.6f, 0);
        index.set(4, -2, 0.5f, 0, 0);
        index.commit();

        assertThat(within(index, new Point(0, 0, 0, 0, 0), 1))
                .containsExactly(2, 3, 0, 4, 1)
                .inOrder();
    }

    @ParameterizedTest
    @ValueSource(floats = {1e-22f, 0.1f, 3, 1e19f})
    void pointsThatFloatsCannotTellFromTheSurfaceAreOnTheRightSide(float radius) {
        dimensions = 2;
        SpatialIndex index = new SpatialIndex(2);
        Point centre = new Point(0, 0, 0, 0, 0);
        for (int id = 0; id < 200; id++) {
            Point point = new Point(id, id, (float) (radius * Math.cos(id)), (float) (radius * Math.sin(id)), 0);
            model.put(id, point);
            index.set(id, id, point.x, point.y, 0);
            index.commit();
            check(index, centre, radius);
        }
        // So many searches make it build a grid.
        for (int i = 0; i < 50; i++) {
            assertThat(check(index, centre, radius)).isIn(Range.open(0, 200));
        }
    }
}
