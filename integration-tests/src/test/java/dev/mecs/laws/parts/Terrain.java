package dev.mecs.laws.parts;

/** A fixed resource. It also notes whether game code used it off the host's thread, which no game can read. */
public final class Terrain {
    private final Thread host = Thread.currentThread();
    private volatile boolean usedByHelper;

    public int height(int x) {
        return Numbers.mix(7, x);
    }

    @SuppressWarnings("MECS008")
    public int heightNotingThread(int x) {
        if (!usedByHelper && Thread.currentThread() != host) usedByHelper = true;
        return height(x);
    }

    public boolean wasUsedByHelper() {
        return usedByHelper;
    }
}
