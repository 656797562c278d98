package dev.mecs.sample.platformer.bot;

import dev.mecs.runtime.View;
import dev.mecs.sample.platformer.sim.Progress;
import dev.mecs.sample.platformer.sim.Restart;
import dev.mecs.sample.platformer.sim.TileMap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Runs bots that play on a server. They are updated every 2 ms, so that their input after one tick arrives in time for
 * the next.
 */
public final class OnlineBots implements AutoCloseable {
    private static final long FRAME_NANOS = 2_000_000;

    private final TileMap map;
    private final Function<View.Builder, View> join;
    private final List<View> bots = new ArrayList<>();
    private final Thread thread = new Thread(() -> playUntil(this::isClosed), "bots");
    private volatile boolean closed;
    private long joinTick;

    /** Creates a group with no bots. The caller closes the views that {@code join} returns, after closing this. */
    public OnlineBots(TileMap map, Function<View.Builder, View> join) {
        this.map = map;
        this.join = join;
    }

    /** Adds that many bots. If the level is already won, they ask for a new round. */
    public OnlineBots add(int count) {
        View.Builder builder = LocalBots.bots(map);
        for (int i = 0; i < count; i++) bots.add(join.apply(builder));
        if (count > 0) {
            joinTick = bots.get(0).tickNumber();
            if (progress().finished()) bots.get(0).send(new Restart());
        }
        return this;
    }

    public List<View> views() {
        return List.copyOf(bots);
    }

    /** Plays on a thread of its own, until it is closed. */
    public void start() {
        if (!bots.isEmpty()) thread.start();
    }

    /** Plays on this thread. */
    public void playUntil(BooleanSupplier over) {
        long last = System.nanoTime();
        while (!over.getAsBoolean()) {
            LockSupport.parkNanos(FRAME_NANOS);
            long elapsed = System.nanoTime() - last;
            last += elapsed;
            bots.forEach(bot -> bot.update(elapsed / 1e9));
        }
    }

    /** Whether a round has been won since they joined. Only the thread that plays may ask. */
    public boolean hasWon() {
        return progress().finished() && progress().finishTick() > joinTick;
    }

    private Progress progress() {
        return bots.get(0).entities().singleton(Progress.class);
    }

    private boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
