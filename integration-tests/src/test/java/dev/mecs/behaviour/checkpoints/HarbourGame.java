package dev.mecs.behaviour.checkpoints;

import dev.mecs.annotations.Builds;
import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.FromParent;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Maybe;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Resource;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Rng;

/**
 * A game with every kind of state, whose systems mostly sleep. Each has a way of staying awake, or of waking late, that
 * a checkpoint must keep. What observers and interpreters hear goes into the {@link Logbook}, so the checksum has it.
 */
@EcsGame
final class HarbourGame {
    /** Cargo that makes a system throw. */
    static final int CURSED = -666;

    @Component
    record Cargo(int tons) {}

    @Component
    record Fuel(short left, double burnt) {}

    @Component
    record Name(@Capacity(6) String text, byte flag) {}

    @Component
    record Draught(long depth) {}

    @Component
    record Wake(int tons) {}

    @Component
    record Toll(int due) {}

    @Component
    record Convoy(int length) {}

    @Component
    record Red() {}

    @Component
    record Green() {}

    @Component
    record Blue() {}

    @Component(toggled = true)
    record Leak(int rate) {}

    @Component(toggled = true)
    record Moored() {}

    @Component
    record Tows(@Relation(onDestroy = OnDestroy.REMOVE) Entity ship) {}

    @Component
    record Remembers(@Relation(onDestroy = OnDestroy.KEEP) Entity ship) {}

    @Component(singleton = true)
    record Logbook(long history) {}

    @Component(singleton = true)
    record Storm(int until) {}

    @Component(singleton = true)
    record Gusts(int sum) {}

    @Message
    record Load(@Recipient Entity entity, int tons) {}

    @Message
    record Flare(int left) {}

    @Message
    record Horn(int blasts) {}

    @Message
    record Mutiny(@Recipient Entity entity) {}

    @Query
    interface RedShip {
        CargoReader cargo();

        RedReader red();
    }

    static final class Tariff {
        int rate;
    }

    private HarbourGame() {}

    @Startup
    static void open(Commands commands) {
        commands.send(new Horn(0));
        commands.loopback(new Flare(3), 4);
    }

    @EcsSystem
    static void leak(Entity entity, Leak leak, CargoWriter cargo, Commands commands) {
        if (cargo.tons() > 0) cargo.tons(cargo.tons() - leak.rate());
        else commands.remove(entity, Leak.class);
    }

    @EcsSystem
    static void settle(Cargo cargo, @Maybe Moored moored, DraughtWriter draught) {
        if (cargo.tons() == CURSED) throw new IllegalStateException("cursed");
        draught.depth(cargo.tons() * (moored == null ? 3L : 5L));
    }

    /** It runs after the writer of the cargo, so it reads a copy. */
    @EcsSystem
    static void trail(@Previous Cargo cargo, Draught draught, WakeWriter wake) {
        wake.tons(cargo.tons() + (int) draught.depth());
    }

    @EcsSystem(every = 3)
    static void burn(FuelWriter fuel) {
        if (fuel.left() > 0) fuel.left((short) (fuel.left() - 1));
    }

    /** It writes nothing, so only its draws keep it awake. */
    @EcsSystem
    static void signal(Entity entity, Name name, Rng rng, Commands commands) {
        if (name.flag() > 0 && rng.nextInt(4) == 0) commands.loopback(new Load(entity, 1), 1 + rng.nextInt(6));
    }

    @EcsSystem
    static void blow(Storm storm, GustsWriter gusts, Rng rng) {
        if (gusts.sum() < storm.until()) gusts.sum(gusts.sum() + rng.nextInt(2));
    }

    @EcsSystem
    static void assess(EntityQuery<RedShip> ships, @Builds Tariff tariff) {
        for (RedShip ship : ships) {
            tariff.rate = tariff.rate * 31 + ship.cargo().tons();
        }
    }

    @EcsSystem
    static void charge(TollWriter toll, @Resource Tariff tariff) {
        toll.due(tariff.rate);
    }

    @EcsSystem
    static void follow(ConvoyWriter convoy, @FromParent @Maybe Convoy ahead) {
        convoy.length(ahead == null ? 1 : ahead.length() + 1);
    }

    @Interpreter
    static void load(Load load, CargoWriter cargo) {
        cargo.tons(cargo.tons() + load.tons());
    }

    @Interpreter
    static void flare(Flare flare, LogbookWriter log, Commands commands, Rng rng) {
        note(log, Entity.NONE, flare.left());
        commands.send(new Horn(flare.left()));
        if (flare.left() > 0) commands.loopback(new Flare(flare.left() - 1), 1 + rng.nextInt(12));
        if (flare.left() % 3 == 1) commands.spawn(new Cargo(flare.left()), new Leak(1), new Draught(0));
        if (flare.left() == 2) commands.spawn(Prefab.of(new Cargo(2)).child(Prefab.of(new Leak(1), new Red())));
    }

    @Interpreter
    static void mutiny(Mutiny mutiny, EntityLibrary library, Commands commands) {
        library.spawn(new Name("rebel", (byte) 1), new Red(), new Blue(), new Remembers(mutiny.entity()));
        library.destroy(mutiny.entity());
        commands.loopback(new Flare(1));
        commands.send(new Horn(-1));
        throw new IllegalStateException("mutiny");
    }

    @OnAdded(Cargo.class)
    static void arrived(Entity entity, Cargo cargo, LogbookWriter log) {
        note(log, entity, cargo.tons());
    }

    @OnChanged(Cargo.class)
    static void traded(Entity entity, Cargo cargo, LogbookWriter log) {
        note(log, entity, 1000 + cargo.tons());
    }

    @OnRemoved(Cargo.class)
    static void left(Entity entity, Cargo last, LogbookWriter log) {
        note(log, entity, 2000 + last.tons());
    }

    @OnAdded(Leak.class)
    static void sprung(Entity entity, LogbookWriter log) {
        note(log, entity, 3000);
    }

    @OnRemoved(Leak.class)
    static void patched(Entity entity, Leak last, LogbookWriter log) {
        note(log, entity, 4000 + last.rate());
    }

    @OnChanged(Storm.class)
    static void forecast(Storm storm, LogbookWriter log) {
        note(log, Entity.NONE, 5000 + storm.until());
    }

    private static void note(LogbookWriter log, Entity entity, int value) {
        log.history((log.history() * 31 + entity.toBits()) * 31 + value);
    }
}
