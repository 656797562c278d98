package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Rng;
import dev.mecs.runtime.internal.codec.Hashing;
import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.command.Seeds;
import dev.mecs.runtime.internal.query.AccessScope;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Rng} as SplitMix64, restarted for each call of a method from the seed, the tick, the method and its
 * entity. So draws do not depend on the order in which entities or threads run.
 *
 * <p>Games' stored results depend on every line of it, so it never changes, and it uses none of the JDK's algorithms,
 * which do.
 */
final class KeyedRng implements Rng {
    private final Invocation invocation;
    private final AccessScope scope;
    private final Schedule schedule;
    private final long methodKey;
    private final boolean predictable;
    // Only for a predictable interpreter: how many calls have drawn in this tick, for each sender and recipient.
    private @Nullable LongMap calls;
    private long callsRound;
    private long seededCall = -1;
    private int seededRow;
    private long state;

    KeyedRng(Invocation invocation, MethodInstance instance, AccessScope scope, boolean predictable) {
        this.predictable = predictable;
        this.invocation = invocation;
        this.scope = scope;
        schedule = instance.schedule;
        // The keys differ, so that a method with both kinds draws other numbers from each when the seeds are equal.
        methodKey = predictable ? ~Hashing.of(instance.method.id()) : Hashing.of(instance.method.id());
    }

    @Override
    public long nextLong() {
        scope.checkRunning();
        if (seededCall != scope.call() || seededRow != invocation.row()) {
            seededRow = invocation.row();
            seededCall = scope.call();
            Seeds seeds = schedule.world.seeds();
            long seed = predictable ? seeds.predictable() : seeds.plain();
            long tickKey = Hashing.combine(Hashing.combine(methodKey, seed), schedule.world.tick());
            state = Hashing.combine(
                    tickKey, predictable && !invocation.isSystem() ? predictableCallKey() : invocation.randomKey());
            invocation.keepAwake();
        }
        state += Hashing.STEP;
        return Hashing.mix(state);
    }

    /** A client does not see the calls for other players, so this key does not count them. */
    private long predictableCallKey() {
        if (calls == null) calls = new LongMap();
        if (callsRound != invocation.rounds()) {
            callsRound = invocation.rounds();
            calls.clear();
        }
        long key = Hashing.combine(Hashing.mix(invocation.entity()), invocation.player());
        calls.put(key, calls.get(key) + 1);
        return Hashing.combine(key, calls.get(key));
    }

    @Override
    public long nextLong(long bound) {
        if (bound <= 0) {
            throw emptyRange(0, bound);
        }
        // Draws from the last, partial run of the bound's multiples are rejected: they would favour small results.
        while (true) {
            long draw = nextLong() >>> 1;
            long value = draw % bound;
            if (draw - value + (bound - 1) >= 0) {
                return value;
            }
        }
    }

    @Override
    public int nextInt() {
        return (int) (nextLong() >>> 32);
    }

    @Override
    public int nextInt(int bound) {
        return nextInt(0, bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        if (bound <= origin) {
            throw emptyRange(origin, bound);
        }
        return (int) (origin + nextLong((long) bound - origin));
    }

    @Override
    public float nextFloat() {
        return (nextLong() >>> 40) * 0x1p-24f;
    }

    @Override
    public float nextFloat(float bound) {
        return nextFloat(0, bound);
    }

    @Override
    public float nextFloat(float origin, float bound) {
        if (!(origin <= bound) || Float.isInfinite(origin) || Float.isInfinite(bound)) {
            throw new IllegalArgumentException("Rng cannot draw from " + origin + " up to " + bound
                    + ". Give a finite origin, and a finite bound that is no less.");
        }
        // It draws even for no spread, so that tuning one range does not shift the draws after it.
        float value = (float) (origin + nextFloat() * ((double) bound - origin));
        if (origin == bound) {
            return origin;
        }
        return value < bound ? value : Math.nextDown(bound);
    }

    @Override
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1p-53;
    }

    @Override
    public boolean nextBoolean() {
        return nextLong() < 0;
    }

    private static IllegalArgumentException emptyRange(long origin, long bound) {
        return new IllegalArgumentException("Rng cannot draw from " + origin + " up to " + bound
                + ". Give a bound that is greater than " + origin + ".");
    }
}
