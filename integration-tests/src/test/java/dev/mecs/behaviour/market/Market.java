package dev.mecs.behaviour.market;

import dev.mecs.behaviour.market.MarketGame.Pay;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Plays {@link MarketGame}. */
public final class Market {
    private Market() {}

    public static Simulation.Builder builder() {
        return Simulation.builder(MarketGameRegistry.get()).seed(7);
    }

    /** A market at tick 6, with commands, a delayed loopback, input and each kind of observer's event waiting. */
    public static Simulation busy() {
        Simulation sim = builder().build();
        sim.advance(6);
        List<Entity> customers = sim.entities().with(Purse.class);
        sim.edit().spawn(new Purse(50));
        sim.edit().destroy(customers.get(2));
        sim.edit().set(customers.get(3), new Purse(-1));
        sim.submit(new Pay(customers.get(4), 9));
        return sim;
    }

    /** Ticks, with input and edits that the tick's number decides, and gives each tick's checksum. */
    public static List<Long> play(Simulation sim, int ticks) {
        List<Long> checksums = new ArrayList<>();
        for (int i = 0; i < ticks; i++) {
            int tick = (int) sim.tickNumber();
            List<Entity> customers = sim.entities().with(Purse.class);
            Entity customer = customers.get(tick % customers.size());
            if (tick % 2 == 0) sim.submit(tick % 4 / 2, new Pay(customer, tick));
            if (tick % 7 == 3) sim.edit().spawnMany(2, new Purse(tick));
            if (tick % 7 == 5) sim.edit().destroy(customer);
            if (tick % 7 == 6) sim.edit().destroy(customers.get(0));
            sim.tick();
            checksums.add(sim.checksum());
        }
        return checksums;
    }

    /** Records a new market for that many ticks, with a keyframe every eighth, and gives the checksums from tick 0. */
    public static List<Long> record(Path file, int ticks) throws IOException {
        try (Simulation sim = builder().build();
                Recording recording = sim.record(file, 8, 64)) {
            List<Long> checksums = new ArrayList<>(List.of(sim.checksum()));
            checksums.addAll(play(sim, ticks));
            recording.flush();
            return checksums;
        }
    }
}
