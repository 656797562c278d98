package dev.mecs.sample.cli;

import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Runs bots that play on a server. They are updated every 2 ms, so that they see each tick. */
final class OnlineBots implements AutoCloseable {
    private static final int FRAMES_PER_SECOND = 500;

    private final SampleGame game;
    private final Function<View.Builder, View> join;
    private final List<View> bots = new ArrayList<>();
    private final Thread thread = new Thread(() -> playUntil(this::isClosed), "bots");
    private volatile boolean closed;
    private long joinTick;

    /** Creates a group with no bots. The caller closes the views that {@code join} returns, after closing this. */
    public OnlineBots(SampleGame game, Function<View.Builder, View> join) {
        this.game = game;
        this.join = join;
    }

    /** Adds that many bots. If the round has already ended, they ask for a new round. */
    public OnlineBots add(int count) {
        View.Builder builder = game.bots();
        for (int i = 0; i < count; i++) bots.add(join.apply(builder));
        if (count > 0) {
            joinTick = bots.get(0).tickNumber();
            if (endTick().isPresent()) bots.get(0).send(game.restart());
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
        Pacer pacer = new Pacer(FRAMES_PER_SECOND);
        while (!over.getAsBoolean()) {
            double seconds = pacer.awaitFrame();
            bots.forEach(bot -> bot.update(seconds));
        }
    }

    /** Whether a round has ended since they joined. Only the thread that plays may ask. */
    public boolean hasFinished() {
        return endTick().orElse(0) > joinTick;
    }

    private OptionalLong endTick() {
        return game.endTick(bots.get(0).entities());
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
