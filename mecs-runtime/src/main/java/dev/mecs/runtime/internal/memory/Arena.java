package dev.mecs.runtime.internal.memory;

import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Allocates the off-heap blocks of one simulation, and holds them to its memory limit.
 *
 * <p>It refers to nothing else, so it can free the blocks after the simulation has become unreachable.
 */
public final class Arena {
    private static final Cleaner CLEANER = Cleaner.create();

    private record Block(long start, long bytes) {
        void free() {
            Memory.free(start, bytes);
        }
    }

    private final long limit;
    private final Map<Long, Block> blocks = new HashMap<>();
    private long used;
    private int overLimitAllowances;

    public Arena(long limit) {
        this.limit = limit;
    }

    /** Frees every block once {@code owner} is unreachable, or when the result is cleaned. */
    public Cleaner.Cleanable freeWith(Object owner) {
        return CLEANER.register(owner, this::freeAll);
    }

    /** Lifts the limit, or puts it back, around work that cannot stop halfway. Such pairs of calls may nest. */
    public synchronized void allowOverLimit(boolean allowed) {
        overLimitAllowances += allowed ? 1 : -1;
    }

    public synchronized boolean hasSpace(long bytes) {
        return bytes <= limit - used;
    }

    /** Refuses if {@code bytes} more would pass the limit. */
    public synchronized void checkSpace(long bytes) {
        if (!hasSpace(bytes) && overLimitAllowances == 0) {
            throw new IllegalStateException("The simulation needs " + bytes + " more bytes off-heap, but uses " + used
                    + " of its limit of " + limit + ". Destroy entities, or raise Simulation.Builder.memoryLimit.");
        }
    }

    /** Refuses something that would not fit even if the simulation held nothing else. */
    public void checkLimit(String what, long bytes) {
        if (bytes > limit) {
            throw new IllegalStateException(
                    what + " needs " + bytes + " bytes off-heap, over the simulation's limit of " + limit
                            + ". Raise Simulation.Builder.memoryLimit.");
        }
    }

    /** A block whose content is undefined. */
    public synchronized long allocate(long bytes) {
        checkSpace(bytes);
        long start = Memory.allocate(bytes);
        long address = Memory.aligned(start);
        blocks.put(address, new Block(start, bytes));
        used += bytes;
        return address;
    }

    public synchronized void free(long address) {
        Block block = Objects.requireNonNull(blocks.remove(address));
        block.free();
        used -= block.bytes();
    }

    private synchronized void freeAll() {
        for (Block block : blocks.values()) {
            block.free();
        }
        blocks.clear();
        used = 0;
    }
}
