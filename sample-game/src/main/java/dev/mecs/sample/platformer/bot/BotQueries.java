package dev.mecs.sample.platformer.bot;

import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.sample.platformer.sim.Enemy;
import dev.mecs.sample.platformer.sim.Pickup;
import dev.mecs.sample.platformer.sim.Platform;
import dev.mecs.sample.platformer.sim.Position;
import dev.mecs.sample.platformer.sim.PositionReader;
import dev.mecs.sample.platformer.sim.Size;
import dev.mecs.sample.platformer.sim.Velocity;

/** The queries through which a bot sees platforms, pickups and enemies. */
final class BotQueries {
    private BotQueries() {}

    @Query
    interface PlatformBody {
        Platform track();

        Position position();

        Velocity velocity();

        Size size();
    }

    @Query
    @With(Pickup.class)
    interface PickupBody {
        Position position();

        Size size();
    }

    @Query
    @With(Enemy.class)
    interface EnemyBody {
        PositionReader position();
    }
}
