package dev.mecs.runtime.schema;

/**
 * What a view showed when it sent an input, which is what {@code @AsSeen} reads give. A blend is stored in steps of
 * 1/32768.
 *
 * @param tick the last tick that the view had
 * @param span how many ticks before that lay the one from which it blended
 * @param blend how far it was from the earlier tick (0) to {@code tick} (1)
 * @param ticksAhead how many ticks after {@code tick} lay the one of its predicted entities, or 0 if it predicted none
 * @param aheadBlend how far those were from the tick before theirs (0) to theirs (1)
 */
public record Moment(long tick, int span, float blend, int ticksAhead, float aheadBlend) {
    /** The longest span, and the most ticks ahead. */
    public static final int MAX_TICKS = 0xFFFF;

    private static final long MAX_TICK = 1L << 62;

    /**
     * Checks the ranges.
     *
     * @throws IllegalArgumentException if a number is outside its own
     */
    public Moment {
        require(tick >= 0 && tick < MAX_TICK, "the tick " + tick);
        require(span >= 1 && span <= MAX_TICKS, "a span of " + span + " ticks");
        require(ticksAhead >= 0 && ticksAhead <= MAX_TICKS, ticksAhead + " ticks ahead");
        require(blend >= 0 && blend <= 1 && aheadBlend >= 0 && aheadBlend <= 1, "a blend outside 0 to 1");
    }

    /** One tick, with nothing blended or predicted. */
    public Moment(long tick) {
        this(tick, 1, 1, 0, 1);
    }

    private static void require(boolean holds, String what) {
        if (!holds) throw new IllegalArgumentException("A moment cannot have " + what + ".");
    }
}
