package dev.mecs.sample.arena.sim;

import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.OwnerReader;
import dev.mecs.sample.arena.sim.Components.Down;
import dev.mecs.sample.arena.sim.Components.Health;
import dev.mecs.sample.arena.sim.Components.Hero;

/** The queries that several modules share, and views too. */
public final class Queries {
    private Queries() {}

    /** The heroes who are on their feet, where they were before anything moved in this tick. */
    @Query
    @With(Hero.class)
    @Without(Down.class)
    public interface Prey {
        @Previous
        PositionReader position();
    }

    @Query
    @OrderBy(value = Hero.class, field = "kills", descending = true)
    public interface Player {
        Entity entity();

        OwnerReader owner();

        HeroReader hero();
    }

    @Query
    public interface Target {
        Entity entity();

        PositionReader position();

        BodyReader body();

        EnemyReader enemy();
    }

    @Query
    public interface Flying {
        Entity entity();

        PositionReader position();

        FiredReader fired();
    }

    /** The enemies, as a view knows them. */
    @Query
    @With(Health.class)
    @Without(Hero.class)
    public interface Hostile {
        PositionReader position();
    }
}
