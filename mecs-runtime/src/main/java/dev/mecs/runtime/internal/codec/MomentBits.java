package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.schema.Moment;

/** Packs all of a {@link Moment} but its tick into one number, as four parts of 16 bits from the lowest. */
public final class MomentBits {
    private static final int WHOLE_BLEND = 1 << 15;
    private static final int PART = 0xFFFF;

    /** Nothing is blended or predicted. */
    public static final long PLAIN = of(1, 1, 0, 1);

    private MomentBits() {}

    public static long of(long span, double blend, long ticksAhead, double aheadBlend) {
        return Math.min(span, Moment.MAX_TICKS)
                | Math.round(blend * WHOLE_BLEND) << 16
                | Math.min(ticksAhead, Moment.MAX_TICKS) << 32
                | Math.round(aheadBlend * WHOLE_BLEND) << 48;
    }

    static long of(Moment moment) {
        return of(moment.span(), moment.blend(), moment.ticksAhead(), moment.aheadBlend());
    }

    /** It refuses bits that no view writes. */
    static Moment toMoment(long tick, long bits) {
        return new Moment(tick, span(bits), blend(bits), ticksAhead(bits), aheadBlend(bits));
    }

    public static int span(long bits) {
        return (int) bits & PART;
    }

    public static float blend(long bits) {
        return (float) (bits >>> 16 & PART) / WHOLE_BLEND;
    }

    public static int ticksAhead(long bits) {
        return (int) (bits >>> 32) & PART;
    }

    public static float aheadBlend(long bits) {
        return (float) (bits >>> 48) / WHOLE_BLEND;
    }
}
