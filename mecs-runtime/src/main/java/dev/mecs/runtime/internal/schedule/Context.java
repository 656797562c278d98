package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.message.Outbox;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.World;
import dev.mecs.runtime.spi.GameDescriptor;

/** What all the methods of one simulation share, and the tick that they are in. */
final class Context {
    final World world;
    final Store store;
    final Settings settings;
    final Resources resources;
    /** What the next tick will start with, and what this one will publish. */
    final Outbox outbox = new Outbox();

    Tally tally;
    long seed;
    long tick;

    Context(World world, Settings settings, long tick) {
        this.world = world;
        this.store = world.store();
        this.settings = settings;
        this.tick = tick;
        seed = settings.seed();
        GameDescriptor game = store.catalog().game();
        resources = Resources.of(game, settings);
        tally = new Tally(game.methods().size());
    }
}
