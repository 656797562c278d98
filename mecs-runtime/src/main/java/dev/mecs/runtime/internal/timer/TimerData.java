package dev.mecs.runtime.internal.timer;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The running timers of a saved state, by type and then by entity index. Nobody changes the array.
 *
 * @param fields three for each timer: the component's type, its entity's index, and the ticks that it has left
 */
@SuppressWarnings("ArrayRecordComponent")
public record TimerData(int[] fields) {
    public static final int FIELDS = 3;
    public static final TimerData NONE = new TimerData(new int[0]);

    /** Timers that are given in any order. */
    public static TimerData sorted(int[] fields) {
        TimerData given = new TimerData(fields);
        return new TimerData(IntStream.range(0, given.size())
                .boxed()
                .sorted(Comparator.comparingLong(given::order))
                .flatMapToInt(timer -> Arrays.stream(fields, timer * FIELDS, (timer + 1) * FIELDS))
                .toArray());
    }

    public int size() {
        return fields.length / FIELDS;
    }

    public int type(int timer) {
        return fields[timer * FIELDS];
    }

    public int entityIndex(int timer) {
        return fields[timer * FIELDS + 1];
    }

    public int ticksLeft(int timer) {
        return fields[timer * FIELDS + 2];
    }

    /** A number that rises from each timer to the next. */
    public long order(int timer) {
        return (long) type(timer) << 32 | Integer.toUnsignedLong(entityIndex(timer));
    }

    /** The same timers in a game that numbers their types differently. */
    public TimerData renumbered(IntUnaryOperator types) {
        int[] copy = fields.clone();
        for (int at = 0; at < copy.length; at += FIELDS) {
            copy[at] = types.applyAsInt(copy[at]);
        }
        return sorted(copy);
    }
}
