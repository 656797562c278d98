package dev.mecs.processor;

import static dev.mecs.processor.Examples.assertAccepted;
import static dev.mecs.processor.Examples.refused;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** MECS016, and what searches and orders mean to the other rules. */
class SearchRulesTest {
    @TestFactory
    Stream<DynamicTest> mistakes() {
        return refused("MECS016", """
                == two coordinates in one game
                @Component @Coordinates record At(float x, float y) {}
                @Component @Coordinates record Goal(float x, float y) {} // <- Demo, At, Goal => @With
                == too few floats
                @Component @Coordinates(dimensions = 3)
                record At(float x, float y, double z) {} // <- At, has 2 => float z
                == an indexed float
                @Component record Size(@Indexed float metres) {} // <- Size.metres
                == an index in a nested record
                record Inner(@Indexed int team) {} // <- Inner.team => move team up
                == a misspelt field
                @Query @OrderBy(value = Position.class, field = "X") interface Few {} // <- Few, "X" => field = "x"
                == an order that is not inherited
                @OrderBy interface Base { Entity entity(); }
                @Query interface Few extends Base {} // <- Few, Base
                == an order on a system of the simulation
                @EcsSystem @OrderBy static void run(PositionWriter p) {} // <- Demo.run => @Query
                == a search in the wrong dimensions (javac only)
                @Component @Coordinates record At(float x, float y) {}
                @Query interface Few { AtReader at(); }
                static Few find(Entities all) {
                    return all.query(Few.class).nearestOrNull(0, 0, 0, 1); // <- with 3, At has 2
                }
                == a search of coordinates that may be missing (javac only)
                @Component @Coordinates record At(float x, float y) {}
                @Query interface Few { @Maybe AtReader at(); }
                @EcsSystem static void run(EntityQuery<Few> few) { few.within(0, 0, 1); } // <- Demo.run, Few => @Maybe
                == a key that the query does not require (javac only)
                @EcsSystem static void run(EntityQuery<Seen> seen) {
                    seen.where(Owner.class, 1); // <- Seen, Owner => @With
                }
                == a key of the wrong type (javac only)
                @Query @With(ChildOf.class) interface Few {}
                @EcsSystem static void run(EntityQuery<Few> few) {
                    few.where(ChildOf.class, 1); // <- an integer => Entity
                }
                == one of two relations (javac only)
                @Component record Link(@Relation Entity from, @Relation Entity to) {}
                @Query @With(Link.class) interface Few {}
                @EcsSystem static void run(EntityQuery<Few> few) {
                    few.where(Link.class, Entity.NONE); // <- no @Indexed
                }
                """);
    }

    @TestFactory
    Stream<DynamicTest> anOrderIsARead() {
        return refused("MECS002", """
                == a cycle through an order
                @Query @OrderBy(value = Position.class, field = "x") interface Few {}
                @EcsSystem static void aim(VelocityWriter v, EntityQuery<Few> few) {} // <- Demo.aim, Demo.move
                @EcsSystem static void move(PositionWriter p, VelocityReader v) {}
                """);
    }

    @Test
    void anOrderByAPreviousValueAndAKeyInAFilterOrderNoSystems() throws ReflectiveOperationException {
        assertAccepted("""
                @Query @With(Owner.class) @OrderBy(value = Position.class, field = "x")
                interface Few { @Previous PositionReader position(); }
                @EcsSystem static void aim(VelocityWriter v, EntityQuery<Few> few) { few.where(Owner.class, 1); }
                @EcsSystem static void move(PositionWriter p, OwnerWriter o, VelocityReader v) {}
                """);
    }
}
