package dev.mecs.sample.platformer.sim;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;

/** Keeps the enemies in a {@link SpatialGrid}. MECS runs this after they move, and before whatever reads the grid. */
final class EnemyGrid {
    private EnemyGrid() {}

    @Query
    @With(Enemy.class)
    @OrderBy
    interface EnemyBody {
        Entity entity();

        PositionReader position();

        Size size();
    }

    @EcsSystem
    static void rebuild(@Builds SpatialGrid grid, EntityQuery<EnemyBody> enemies) {
        for (EnemyBody enemy : enemies) {
            grid.add(enemy.entity(), enemy.position().x(), enemy.position().y(), enemy.size());
        }
    }
}
