package dev.mecs.sample.platformer.sim;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Entity;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpatialGridTest {
    private final Random random = new Random(1);

    private record Box(Entity entity, float x, float y, Size size) {}

    @Test
    void itAgreesWithLookingAtEveryBox() {
        for (int count : new int[] {800, 0, 200}) {
            List<Box> boxes =
                    IntStream.rangeClosed(1, count).mapToObj(this::randomBox).toList();
            SpatialGrid grid = new SpatialGrid();
            for (Box box : boxes) grid.add(box.entity(), box.x(), box.y(), box.size());

            for (int i = 0; i < 1000; i++) {
                Box probe = randomBox(0);
                List<Entity> overlapping = boxes.stream()
                        .filter(b -> Collision.overlap(b.x() - probe.x(), b.y() - probe.y(), b.size(), probe.size()))
                        .map(Box::entity)
                        .toList();
                assertThat(grid.findOverlapping(probe.x(), probe.y(), probe.size()))
                        .isIn(overlapping.isEmpty() ? List.of(Entity.NONE) : overlapping);
            }
        }
    }

    /** Anywhere in an area that is wide enough for the grid to wrap, on both sides of the origin. */
    private Box randomBox(int number) {
        Size size = new Size(random.nextFloat(0.1f, 3), random.nextFloat(0.1f, 3));
        return new Box(Entity.fromBits(number), random.nextFloat(-100, 100), random.nextFloat(-100, 100), size);
    }
}
