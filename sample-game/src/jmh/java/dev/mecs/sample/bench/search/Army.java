package dev.mecs.sample.bench.search;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.With;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Tick;

/** Soldiers in squads. In each tick a few squads are counted, and two soldiers change places. */
@EcsGame
final class Army {
    static final int SQUAD_SIZE = 10;
    static final int SEARCHES = 100;

    private Army() {}

    @Component
    record Squad(@Indexed int number) {}

    @Component
    record Health(int points) {}

    /** Which squads are counted: {@code SEARCHES} of the first {@code among}, other ones in each tick. */
    @Component(singleton = true)
    record Muster(int among, long health) {}

    @Message
    record Swap(Entity one, Entity other) {}

    @Query
    @With(Squad.class)
    interface Soldier {
        HealthReader health();
    }

    @Interpreter
    static void swap(Swap swap, EntityLibrary library) {
        Squad squad = library.get(swap.one(), Squad.class);
        library.set(swap.one(), library.get(swap.other(), Squad.class));
        library.set(swap.other(), squad);
    }

    @EcsSystem
    static void muster(MusterWriter muster, EntityQuery<Soldier> soldiers, Tick tick) {
        long health = 0;
        for (int i = 0; i < SEARCHES; i++) {
            for (Soldier soldier : soldiers.where(Squad.class, (tick.number() * SEARCHES + i) % muster.among())) {
                health += soldier.health().points();
            }
        }
        muster.health(health);
    }
}
