package dev.mecs.sample.bench.suite.lookup;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Query;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;

/** Each entity looks up another, which might be dead, and reads its position. */
@EcsGame
final class Lookup {
    @Component
    record Position(float x, float y) {}

    @Component
    record Seeker(Entity target, double seen) {}

    @Query
    interface Placed {
        PositionReader position();
    }

    private Lookup() {}

    @EcsSystem
    static void see(SeekerWriter seeker, EntityQuery<Placed> placed) {
        Placed found = placed.findOrNull(seeker.target());
        if (found != null) {
            seeker.seen(seeker.seen() + (found.position().x() + found.position().y()));
        }
    }
}
