package dev.mecs.laws.random;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.behaviour.Simulations;
import dev.mecs.laws.Dice;
import dev.mecs.laws.Traveller;
import dev.mecs.laws.parts.Parts.Note;
import dev.mecs.laws.parts.Terrain;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One game run in every way that must make no difference, beside a reference that skips nothing on one thread. */
final class Lockstep implements AutoCloseable {
    /** A verified tick costs more than all the others together, so that simulation leaves early. */
    private static final int VERIFIED_TICKS = 24;

    private final GameRegistry registry;
    private final Simulation reference;
    private final Simulation skipping;
    private final Map<String, Simulation> others = new LinkedHashMap<>();
    private final Traveller traveller;
    private long due;
    private long visited;

    Lockstep(GameRegistry registry, long seed, Terrain terrain, Executor pool) throws IOException {
        this.registry = registry;
        Supplier<Simulation.Builder> base =
                () -> Simulation.builder(registry).seed(seed).resource(Terrain.class, terrain);
        reference = base.get().executeAllSystems(true).build();
        skipping = base.get().build();
        others.put("skipping", skipping);
        others.put("skipping on 2 threads", split(base.get().threads(2, pool)));
        others.put("skipping on 4 threads", split(base.get().threads(4, pool)));
        others.put(
                "no skipping on 4 threads",
                split(base.get().executeAllSystems(true).threads(4, pool)));
        others.put("verify", base.get().verify(true).build());
        Dice dice = new Dice(seed);
        traveller = new Traveller(seed, reference, () -> Simulations.splitting(base.get(), 1 + dice.below(4), pool));
    }

    private static Simulation split(Simulation.Builder builder) {
        ((SimulationBuilder) builder).splitAllWork();
        return builder.build();
    }

    Entities entities() {
        return reference.entities();
    }

    void everywhere(Consumer<Simulation> action) {
        action.accept(reference);
        others.values().forEach(action);
        traveller.follow(action);
    }

    void tickAndCompare() {
        reference.tick();
        long checksum = reference.checksum();
        TickReport expected = reference.report();
        others.forEach((name, sim) -> {
            sim.tick();
            String where = name + ", tick " + sim.tickNumber();
            assertWithMessage("checksum with %s", where).that(sim.checksum()).isEqualTo(checksum);
            assertWithMessage("sent with %s", where)
                    .that(sim.report().sent(Note.class))
                    .isEqualTo(expected.sent(Note.class));
            assertWithMessage("dropped with %s", where)
                    .that(sim.report().dropped())
                    .isEqualTo(expected.dropped());
        });
        traveller.followTick();
        if (reference.tickNumber() == VERIFIED_TICKS) others.remove("verify").close();
        for (String system : registry.systems()) {
            due += expected.visited(system);
            visited += skipping.report().visited(system);
        }
    }

    void assertReplays() throws IOException {
        traveller.assertReplays();
    }

    /** The share of the reference's runs that skipping has saved. */
    double skippedShare() {
        return 1 - (double) visited / due;
    }

    @Override
    public void close() throws IOException {
        reference.close();
        others.values().forEach(Simulation::close);
        traveller.close();
    }
}
