package dev.mecs.behaviour.market;

import dev.mecs.annotations.Capacity;
import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Interpreter;
import dev.mecs.annotations.Message;
import dev.mecs.annotations.OnAdded;
import dev.mecs.annotations.OnChanged;
import dev.mecs.annotations.OnDestroy;
import dev.mecs.annotations.OnRemoved;
import dev.mecs.annotations.Previous;
import dev.mecs.annotations.Query;
import dev.mecs.annotations.Recipient;
import dev.mecs.annotations.Relation;
import dev.mecs.annotations.Startup;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Rng;

/**
 * A game with every type of field, which keeps every queue busy. The files that {@code ArchiveTest} opens were made by
 * it, so it must never change.
 */
@EcsGame
public final class MarketGame {
    public enum Ware {
        BREAD,
        SALT,
        WOOL
    }

    public record Lot(Ware ware, short count) {}

    @Component
    public record Scales(
            boolean level, byte tiny, short small, char mark, int whole, long large, float single, double precise) {}

    @Component
    @SuppressWarnings("ArrayRecordComponent")
    public record Stall(
            @Capacity(16) String name,
            Ware best,
            Lot offer,
            @Capacity(3) Lot[] lots,
            @Capacity(2) float[] prices) {}

    @Component
    public record Purse(int coins) {}

    @Component
    public record Visits(
            @Relation(onDestroy = OnDestroy.REMOVE) Entity stall) {}

    @Component
    public record Closed() {}

    @Component(singleton = true)
    public record Ledger(long history, Entity newest) {}

    @Message(input = true)
    public record Pay(@Recipient Entity entity, int coins) {}

    @Message
    public record Bell(int rings) {}

    @Message
    public record Cry(@Capacity(8) String text) {}

    @Query
    public interface Customer {
        Entity entity();

        PurseReader purse();
    }

    private MarketGame() {}

    @Startup
    static void open(EntityLibrary library, Commands commands) {
        Lot salt = new Lot(Ware.SALT, (short) 300);
        Entity stall = library.spawn(new Stall(
                "Zo\u00eb's \ud83e\udd56",
                Ware.WOOL,
                salt,
                new Lot[] {salt, new Lot(Ware.BREAD, (short) -2)},
                new float[] {Float.NaN, -0f}));
        library.spawn(
                new Scales(true, (byte) -3, (short) -300, '\u20ac', -70_000, Long.MIN_VALUE, 0.1f, Math.PI),
                new ChildOf(stall));
        library.spawnMany(4, new Purse(10), new Visits(stall), new Owner(1));
        commands.send(new Cry("open"));
        commands.loopback(new Bell(1), 4);
    }

    @EcsSystem
    static void earn(PurseWriter purse, Rng rng) {
        purse.coins(purse.coins() + rng.nextInt(3));
    }

    @EcsSystem
    static void swing(ScalesWriter scales, @Previous Ledger ledger) {
        scales.level(!scales.level());
        scales.large(scales.large() ^ ledger.history());
        scales.single(scales.single() * 1.01f);
        scales.precise(scales.precise() / 3);
    }

    /** The oldest row leaves and a newcomer arrives, so the order of rows and of free handles both matter. */
    @EcsSystem
    static void turnOver(EntityQuery<Customer> customers, Ledger ledger, Commands commands, Rng rng) {
        int place = 0;
        for (Customer customer : customers) {
            if (place == 0 && customers.count() > 5) commands.destroy(customer.entity());
            if (place == 1) commands.set(customer.entity(), new Closed());
            place++;
        }
        commands.remove(ledger.newest(), Closed.class);
        commands.spawn(new Purse(rng.nextInt(100)), new Closed());
    }

    @Interpreter
    static void pay(Pay pay, PurseWriter purse) {
        if (pay.coins() < 0) throw new IllegalArgumentException("theft");
        purse.coins(purse.coins() + pay.coins());
    }

    @Interpreter
    static void ring(Bell bell, LedgerWriter ledger, Commands commands) {
        note(ledger, Entity.NONE, bell.rings());
        commands.loopback(new Bell(bell.rings() + 1), 1 + bell.rings() % 5);
        commands.send(new Cry("dong"));
    }

    @OnAdded(Purse.class)
    static void arrived(Entity entity, Purse purse, LedgerWriter ledger) {
        note(ledger, entity, purse.coins());
        ledger.newest(entity);
    }

    @OnChanged(Purse.class)
    static void traded(Entity entity, Purse purse, LedgerWriter ledger) {
        note(ledger, entity, 1000 + purse.coins());
    }

    @OnRemoved(Purse.class)
    static void left(Entity entity, Purse last, LedgerWriter ledger) {
        note(ledger, entity, 2000 + last.coins());
    }

    private static void note(LedgerWriter ledger, Entity entity, int value) {
        ledger.history((ledger.history() * 31 + entity.toBits()) * 31 + value);
    }
}
