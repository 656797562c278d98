package dev.mecs.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A handle to an entity: an index and a generation. A destroyed entity's handle never comes alive again.
 *
 * <p>This is a value class. Compare handles with {@link #equals}, never with {@code ==}.
 */
public final class Entity implements Comparable<Entity> {
    /** No entity. It is what a zeroed field holds, and is never alive. */
    public static final Entity NONE = new Entity(0);

    private final long bits;

    private Entity(long bits) {
        this.bits = bits;
    }

    /** The handle whose {@link #toBits} gave {@code bits}. */
    public static Entity fromBits(long bits) {
        return new Entity(bits);
    }

    /** The handle as one number, for keeping it in a {@code long[]}. {@link #NONE} is 0. */
    public long toBits() {
        return bits;
    }

    /**
     * The entity's slot: from 0, or negative if a view made it. No two live entities share one, but a later entity may
     * reuse it.
     */
    public int index() {
        return (int) bits;
    }

    /** Tells apart the entities that have had one index. The first is 1. */
    public int generation() {
        return (int) (bits >>> 32);
    }

    /** Whether this equals {@link #NONE}. */
    public boolean isNone() {
        return bits == 0;
    }

    /** Orders by index and then by generation. */
    @Override
    public int compareTo(Entity other) {
        return Long.compare(Long.rotateLeft(bits, 32), Long.rotateLeft(other.bits, 32));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity entity && bits == entity.bits;
    }

    @Override
    public int hashCode() {
        return 31 * index() + generation();
    }

    /** The index and the generation, as in {@code Entity[12v1]}. */
    @Override
    public String toString() {
        return isNone() ? "Entity.NONE" : "Entity[" + index() + "v" + generation() + "]";
    }
}
