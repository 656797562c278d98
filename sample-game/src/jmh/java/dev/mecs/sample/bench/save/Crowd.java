package dev.mecs.sample.bench.save;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.runtime.Simulation;
import java.util.BitSet;
import java.util.Random;

/** A crowd in which some walk and the rest stand. Its one system is as cheap as any, so a tick hides nothing. */
@EcsGame
final class Crowd {
    @Component
    record Place(float x, float y) {}

    @Component
    record Pace(float x, float y) {}

    private Crowd() {}

    @EcsSystem
    static void walk(PlaceWriter place, PaceReader pace) {
        // It starts again, so that a float never grows too large for a step to change it.
        place.x(place.x() > 1000 ? 0 : place.x() + pace.x());
        place.y(place.y() > 1000 ? 0 : place.y() + pace.y());
    }

    /** The walkers are picked at random. */
    static Simulation of(int entities, int walkers) {
        BitSet walking = new BitSet();
        new Random(2).ints(0, entities).distinct().limit(walkers).forEach(walking::set);
        Simulation sim = Simulation.builder(CrowdRegistry.get()).build();
        for (int i = 0; i < entities; i++) {
            sim.edit().spawn(new Place(0, 0), walking.get(i) ? new Pace(1 + i % 7, 2 + i % 5) : new Pace(0, 0));
        }
        sim.advance(2);
        return sim;
    }
}
