package dev.mecs.sample.bench.lookup;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Resource;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;

/** A game that looks entities up in the two usual ways: one for each entity, and many in one call. */
@EcsGame
final class Lookup {
    @Component
    record Position(float x, float y) {}

    @Component(singleton = true)
    record Total(double sum) {}

    @Component
    record Target(Entity entity) {}

    @Component
    record Seen(float sum) {}

    @Query
    interface Placed {
        PositionReader position();
    }

    /** The entities to look up. */
    static final class Picks {
        final Entity[] entities;

        Picks(int count) {
            entities = new Entity[count];
        }
    }

    private Lookup() {}

    @EcsSystem
    static void see(SeenWriter seen, TargetReader target, EntityQuery<Placed> placed) {
        Placed found = placed.findOrNull(target.entity());
        if (found != null) {
            seen.sum(found.position().x() + found.position().y());
        }
    }

    @EcsSystem
    static void sum(TotalWriter total, EntityQuery<Placed> placed, @Resource Picks picks) {
        double sum = 0;
        for (Entity entity : picks.entities) {
            Placed found = placed.findOrNull(entity);
            if (found != null) {
                sum += found.position().x() + found.position().y();
            }
        }
        total.sum(sum);
    }
}
