package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.internal.memory.WeakCache;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A game's {@link StagedGame} for each thread that has run it. The game's simulations keep these alive, and the threads
 * do not, or they would hold on to the classes of every game that they have run.
 */
final class StagedGames {
    private static final WeakCache<GameDescriptor, StagedGames> SHARED = new WeakCache<>();

    private final GameDescriptor game;
    private final Map<Thread, StagedGame> byThread = new ConcurrentHashMap<>();

    private StagedGames(GameDescriptor game) {
        this.game = game;
    }

    static StagedGames of(GameDescriptor game) {
        return SHARED.putIfAbsent(game, new StagedGames(game));
    }

    /** This thread's, or a new one if a system that has this thread's buffers is ticking another simulation. */
    StagedGame free() {
        StagedGame staged = byThread.get(Thread.currentThread());
        if (staged == null) {
            if (!byThread.isEmpty()) byThread.keySet().removeIf(thread -> !thread.isAlive());
            staged = new StagedGame(game, StagingBuffers.ofThisThread());
            byThread.put(Thread.currentThread(), staged);
        }
        return staged.buffers.isFreeForThisThread() ? staged : new StagedGame(game, new StagingBuffers());
    }
}
