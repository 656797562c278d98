package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.UniqueID;

/** The mixing behind checksums and random numbers. Stored checksums depend on it, so it never changes. */
public final class Hashing {
    /** 2^64 divided by the golden ratio: an odd step that visits every value. */
    public static final long STEP = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    /** A bijection in which each input bit flips about half the output bits: SplitMix64's finaliser. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    public static long combine(long hash, long value) {
        return mix((hash ^ value) + STEP);
    }

    public static long of(UniqueID id) {
        return combine(mix(id.high()), id.low());
    }
}
