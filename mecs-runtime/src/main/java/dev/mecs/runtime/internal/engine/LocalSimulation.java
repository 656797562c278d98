package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.Settings;
import dev.mecs.runtime.internal.store.Checksum;
import dev.mecs.runtime.internal.store.EntityReader;
import dev.mecs.runtime.internal.store.Guard;
import dev.mecs.runtime.internal.store.Library;
import dev.mecs.runtime.internal.store.Scope;
import java.lang.ref.Cleaner;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Guard} around a {@link Schedule}, and owns its memory. */
final class LocalSimulation implements Simulation {
    private final Guard guard = new Guard();
    private final Cleaner.Cleanable memory;
    private final Inbox inbox;
    private final Schedule schedule;
    private final Entities entities;
    private final EntityLibrary library;
    private @Nullable Checksum checksum;

    LocalSimulation(Catalog catalog, Settings settings, long memoryLimit, long tick) {
        Arena arena = new Arena(memoryLimit);
        memory = arena.freeWith(guard);
        inbox = new Inbox(catalog);
        boolean started = false;
        guard.enter();
        try {
            schedule = new Schedule(catalog, settings, arena, inbox, tick);
            schedule.start();
            started = true;
        } finally {
            guard.exit();
            if (!started) {
                memory.clean();
            }
        }
        Scope host = Scope.ofHost(schedule.world().store(), guard);
        entities = new EntityReader(schedule.world(), host);
        library = new Library(schedule.world(), host);
    }

    @Override
    public void submit(Object message) {
        submit(0, message);
    }

    @Override
    public void submit(int player, Object message) {
        guard.checkOpen();
        inbox.add(player, message);
    }

    @Override
    public void tick() {
        advance(1);
    }

    @Override
    public void advance(long ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("A simulation cannot advance by " + ticks + " ticks. Give 0 or more.");
        }
        guard.enterToChange();
        try {
            for (long done = 0; done < ticks; done++) {
                schedule.tick();
            }
        } catch (RuntimeException | Error e) {
            guard.fail(e);
            // The abandoned tick may have written without telling it.
            checksum = null;
            throw e;
        } finally {
            guard.exit();
        }
    }

    @Override
    public long tickNumber() {
        guard.enter();
        long number = schedule.tickNumber();
        guard.exit();
        return number;
    }

    @Override
    public long checksum() {
        guard.enter();
        try {
            // Made on first use, since it has every change reported to it from then on.
            if (checksum == null) {
                checksum = new Checksum(schedule.world().store());
            }
            return checksum.value();
        } finally {
            guard.exit();
        }
    }

    @Override
    public TickReport report() {
        guard.enter();
        try {
            return schedule.report();
        } finally {
            guard.exit();
        }
    }

    @Override
    public Entities entities() {
        guard.enter();
        guard.exit();
        return entities;
    }

    @Override
    public EntityLibrary edit() {
        guard.enterToChange();
        guard.exit();
        return library;
    }

    @Override
    public void close() {
        guard.close();
        memory.clean();
    }
}
