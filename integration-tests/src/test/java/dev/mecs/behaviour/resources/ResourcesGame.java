package dev.mecs.behaviour.resources;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Scratch;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.EntityQuery;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

@EcsGame
final class ResourcesGame {
    @Component
    record Cell(int number) {}

    @Component
    record Neighbours(int count) {}

    @Component
    record Height(int value) {}

    record Terrain(List<Integer> heights) {}

    static final class Census {
        final Map<Integer, Integer> counts = new HashMap<>();
    }

    static final class Buffer {}

    @Query
    interface Placed {
        Cell cell();
    }

    @EcsSystem
    static void stand(HeightWriter height, Cell cell, @Resource Terrain terrain) {
        height.value(terrain.heights().get(cell.number()));
    }

    @EcsSystem
    static void takeCensus(@Builds Census census, EntityQuery<Placed> placed) {
        census.counts.clear();
        placed.forEach(each -> census.counts.merge(each.cell().number(), 1, Integer::sum));
    }

    @EcsSystem
    static void count(NeighboursWriter neighbours, Cell cell, @Resource Census census) {
        neighbours.count(census.counts.get(cell.number()) - 1);
    }

    @EcsSystem
    static void work(Cell cell, @Scratch Buffer buffer, @Resource Log log) {
        log.add(buffer);
    }
}
