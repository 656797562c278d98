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

/** Bots on a server. They look often, so that an answer to one tick is there in time for the next. */
public final class Crew implements AutoCloseable {
    private static final long FRAME_NANOS = 2_000_000;

    private final TileMap map;
    private final Function<View.Builder, View> seat;
    private final List<View> bots = new ArrayList<>();
    private final Thread thread = new Thread(() -> playUntil(this::isClosed), "bots");
    private volatile boolean closed;
    private long arrival;

    /** The views that {@code seat} gives are its caller's to close, after this. */
    public Crew(TileMap map, Function<View.Builder, View> seat) {
        this.map = map;
        this.seat = seat;
    }

    /** Has that many bots join. If they find the level won, they ask for a new round. */
    public Crew hire(int count) {
        View.Builder builder = Party.bots(map);
        for (int i = 0; i < count; i++) bots.add(seat.apply(builder));
        if (count > 0) {
            arrival = bots.get(0).tickNumber();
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
        return progress().finished() && progress().finishTick() > arrival;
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
