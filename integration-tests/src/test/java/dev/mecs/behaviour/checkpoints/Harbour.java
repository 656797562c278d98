package dev.mecs.behaviour.checkpoints;

import dev.mecs.behaviour.checkpoints.HarbourGame.Blue;
import dev.mecs.behaviour.checkpoints.HarbourGame.Cargo;
import dev.mecs.behaviour.checkpoints.HarbourGame.Convoy;
import dev.mecs.behaviour.checkpoints.HarbourGame.Draught;
import dev.mecs.behaviour.checkpoints.HarbourGame.Flare;
import dev.mecs.behaviour.checkpoints.HarbourGame.Fuel;
import dev.mecs.behaviour.checkpoints.HarbourGame.Green;
import dev.mecs.behaviour.checkpoints.HarbourGame.Gusts;
import dev.mecs.behaviour.checkpoints.HarbourGame.Leak;
import dev.mecs.behaviour.checkpoints.HarbourGame.Load;
import dev.mecs.behaviour.checkpoints.HarbourGame.Moored;
import dev.mecs.behaviour.checkpoints.HarbourGame.Mutiny;
import dev.mecs.behaviour.checkpoints.HarbourGame.Name;
import dev.mecs.behaviour.checkpoints.HarbourGame.Red;
import dev.mecs.behaviour.checkpoints.HarbourGame.Remembers;
import dev.mecs.behaviour.checkpoints.HarbourGame.Storm;
import dev.mecs.behaviour.checkpoints.HarbourGame.Toll;
import dev.mecs.behaviour.checkpoints.HarbourGame.Tows;
import dev.mecs.behaviour.checkpoints.HarbourGame.Wake;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plays {@link HarbourGame} at random. The same seed does the same to two simulations in the same state. */
final class Harbour {
    private static final int KINDS = 14;

    private final Simulation sim;
    private final Random random;

    Harbour(Simulation sim, long seed) {
        this.sim = sim;
        random = new Random(seed);
    }

    static Simulation.Builder builder() {
        return Simulation.builder(HarbourGameRegistry.get()).seed(5);
    }

    /** A few edits, or often none, since only a system that has fallen asleep can miss something. */
    void edit() {
        for (int left = random.nextInt(3) == 0 ? random.nextInt(6) : 0; left > 0; left--) {
            List<Entity> all = sim.entities().with();
            if (all.isEmpty() || random.nextInt(5) == 0) spawn(all);
            else change(all, pick(all));
        }
    }

    /** Edits, submits some input, and ticks. */
    void tick() {
        edit();
        List<Entity> all = sim.entities().with();
        if (random.nextInt(6) == 0) sim.submit(new Flare(random.nextInt(5)));
        if (random.nextInt(4) == 0 && !all.isEmpty()) sim.submit(new Load(pick(all), random.nextInt(3)));
        sim.tick();
    }

    private void spawn(List<Entity> all) {
        if (random.nextInt(4) == 0) {
            sim.edit().spawnMany(random.nextInt(900), new Cargo(7), new Draught(0), new Wake(0), new Moored());
            return;
        }
        List<Object> components = new ArrayList<>();
        for (int kind = 0; kind < (all.isEmpty() ? KINDS - 2 : KINDS); kind++) {
            if (random.nextBoolean()) components.add(component(kind, all));
        }
        sim.edit().spawnMany(1 + random.nextInt(3), components.toArray());
    }

    private void change(List<Entity> all, Entity entity) {
        Object component = component(random.nextInt(KINDS), all);
        switch (random.nextInt(12)) {
            case 0, 1 -> sim.edit().destroy(entity);
            case 2, 3 -> sim.edit().remove(entity, component.getClass());
            case 4 ->
                sim.edit()
                        .setSingleton(
                                new Storm(sim.entities().singleton(Gusts.class).sum() + 2));
            case 5 -> changeMany(all);
            case 6 -> {
                // Older entities are no descendants of a new one, so this closes no cycle.
                Entity child = sim.edit().spawn(new Convoy(0), new ChildOf(entity));
                sim.edit().set(entity, new Convoy(0));
                sim.edit().set(pick(all), new Tows(child));
            }
            case 7 -> sim.edit().setFor(entity, component, 1 + random.nextInt(6));
            default -> sim.edit().set(entity, component);
        }
    }

    private void changeMany(List<Entity> all) {
        int kind = random.nextInt(4);
        int share = 1 + random.nextInt(3);
        for (Entity entity : all) {
            if (random.nextInt(share) != 0 || !sim.entities().isAlive(entity)) continue;
            switch (kind) {
                case 0 -> sim.edit().set(entity, new Leak(2));
                case 1 -> sim.edit().set(entity, new Cargo(random.nextInt(9)));
                case 2 -> sim.edit().remove(entity, Moored.class);
                default -> sim.edit().destroy(entity);
            }
        }
    }

    private Object component(int kind, List<Entity> all) {
        return switch (kind) {
            case 0 -> new Cargo(random.nextInt(9));
            case 1 -> new Fuel((short) random.nextInt(3), random.nextDouble());
            case 2 -> new Name("s" + random.nextInt(9999), (byte) (random.nextInt(4) / 3));
            case 3 -> new Draught(0);
            case 4 -> new Wake(0);
            case 5 -> new Toll(0);
            case 6 -> new Convoy(0);
            case 7 -> new Red();
            case 8 -> new Green();
            case 9 -> new Blue();
            case 10 -> new Leak(1 + random.nextInt(2));
            case 11 -> new Moored();
            case 12 -> new Tows(pick(all));
            default -> new Remembers(pick(all));
        };
    }

    /** Small tables would seldom be touched otherwise, so it favours the entities that are no plain freighters. */
    private Entity pick(List<Entity> all) {
        Entity entity = all.get(random.nextInt(all.size()));
        for (int tries = random.nextInt(200); tries > 0 && isFreighter(entity); tries--) {
            entity = all.get(random.nextInt(all.size()));
        }
        return entity;
    }

    private boolean isFreighter(Entity entity) {
        return sim.entities().has(entity, Wake.class) && sim.entities().has(entity, Moored.class);
    }

    /** Arranges for the next tick to throw halfway, in an interpreter or after a system has written whole pages. */
    void doom() {
        List<Entity> ships = sim.edit().spawnMany(1100, new Cargo(4), new Draught(0), new Wake(0));
        if (random.nextBoolean()) sim.submit(new Mutiny(pick(sim.entities().with())));
        else sim.edit().set(ships.get(ships.size() - 1), new Cargo(HarbourGame.CURSED));
    }

    /** Destroys everything, and ticks until the empty tables have been dropped. */
    void abandon() {
        for (Entity entity : sim.entities().with()) {
            if (sim.entities().isAlive(entity)) sim.edit().destroy(entity);
        }
        sim.advance(50);
    }
}
