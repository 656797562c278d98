package dev.mecs.behaviour.search;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.Coordinates;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Indexed;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OrderBy;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.With;
import dev.mecs.annotations.Without;
import dev.mecs.behaviour.Log;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;

/** A game in three dimensions, with keys and orders of several types. */
@EcsGame
final class Sky {
    private Sky() {}

    enum Wing {
        LEFT,
        RIGHT {}
    }

    enum Colour {
        RED
    }

    record Engine(double thrust, char letter) {}

    @Component
    @Coordinates(dimensions = 3)
    record Place(float x, int floor, float y, float z, float size) {}

    @Component
    record Formation(@Indexed Wing wing) {}

    @Component
    record Serial(@Indexed long number) {}

    @Component
    record Altitude(@Indexed byte level) {}

    @Component
    record Escort(@Relation Entity leader, int distance) {}

    @Component
    record Model(Engine engine) {}

    @Component
    record Grounded() {}

    @Message
    record Sweep() {}

    interface Named {
        Entity entity();
    }

    @Query
    @Without(Grounded.class)
    interface Plane extends Named {
        Place place();
    }

    @Query
    @With({Formation.class, Serial.class, Altitude.class})
    interface Listed extends Named {}

    @Query
    @With(Owner.class)
    interface Owned extends Named {}

    @Query
    interface Escorting extends Named {
        EscortReader escort();
    }

    @Query
    @OrderBy(value = Model.class, field = "engine.thrust")
    interface ByThrust extends Named {}

    @Query
    @OrderBy(value = Model.class, field = "engine.letter", descending = true)
    interface ByLetter extends Named {}

    @Query
    @OrderBy(Altitude.class)
    interface ByLevel extends Named {}

    @Query
    @With(Model.class)
    @OrderBy
    interface ByIndex extends Named {}

    /** What an interpreter does to each plane that its search gives. */
    interface Visitor {
        void visit(Entity plane, EntityLibrary library);
    }

    @Interpreter
    @SuppressWarnings({"MECS007", "MECS008"})
    static void sweep(Sweep sweep, EntityQuery<Plane> planes, EntityLibrary library, @Resource Visitor visitor) {
        for (Plane plane : planes.within(0, 0, 0, 100)) {
            visitor.visit(plane.entity(), library);
        }
    }

    /** It hands out a search that it has begun. */
    @EcsSystem
    static void leak(EntityQuery<Plane> planes, @Resource Log log) {
        log.add(planes.within(0, 0, 0, 100).iterator());
    }

    @EcsSystem
    static void announce(EntityQuery<ByLevel> planes, @Resource Log log) {
        for (ByLevel plane : planes) log.add(plane.entity());
    }

    /** By name it would come after {@code announce}, which reads the level only through its order. */
    @EcsSystem
    static void invert(AltitudeWriter altitude) {
        altitude.level((byte) -altitude.level());
    }
}
