package dev.mecs.runtime.internal.delta;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists of rows that change at random arrive as they were. That tests the extrapolation and its codes too. */
class EntityRowsTest {
    private static final int MAX_ROWS = 400;
    private static final int MAX_LENGTH = 5;
    private static final int[] EXTREMES = {0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};

    private record Row(long entity, List<Integer> words) {}

    private final EntityRows writer = new EntityRows();
    private final List<Row> rows = new ArrayList<>();
    private int spawned;

    private static int word(Random random) {
        return random.nextInt(4) == 0
                ? EXTREMES[random.nextInt(EXTREMES.length)]
                : random.nextInt() >> random.nextInt(Integer.SIZE);
    }

    private static List<Integer> words(Random random) {
        return new ArrayList<>(IntStream.range(0, random.nextInt(MAX_LENGTH + 1))
                .mapToObj(place -> word(random))
                .toList());
    }

    private ByteWriter changeAndWrite(Random random, int spread, boolean chained, long tick) {
        rows.removeIf(row -> random.nextInt(25) == 0);
        for (int left = random.nextInt(16); left > 0; left--) {
            long entity = (long) ++spawned << 32 | random.nextInt(spread);
            rows.add(random.nextInt(rows.size() + 1), new Row(entity, words(random)));
        }
        if (rows.size() > 1 && random.nextInt(10) == 0) Collections.swap(rows, 0, random.nextInt(rows.size()));
        rows.replaceAll(row -> random.nextInt(100) == 0 ? new Row(row.entity, words(random)) : row);
        int wildness = 1 << random.nextInt(9);
        writer.begin();
        for (Row row : rows) {
            row.words.replaceAll(word -> word + (random.nextInt(wildness) == 0 ? word(random) : (int) row.entity % 5));
            writer.addRow(row.entity);
            row.words.forEach(writer::addWord);
        }
        ByteWriter out = new ByteWriter();
        writer.write(out, chained, tick);
        return out;
    }

    /** With the wider spread, the estimates outgrow their limit. */
    @ParameterizedTest
    @ValueSource(ints = {300, 1 << 24})
    void eachListArrivesAsItWas(int spread) {
        Random random = new Random(spread);
        EntityRows reader = new EntityRows();
        long tick = 0;
        for (int list = 0; list < 1500; list++) {
            tick += random.nextInt(20) == 0 ? random.nextInt(1000) : 2;
            ByteWriter out = changeAndWrite(random, spread, list > 500 || list % 7 != 0, tick);
            ByteReader in = new ByteReader(out.array(), 0, out.size());
            reader.read(in, tick, MAX_ROWS, MAX_LENGTH);
            in.requireEnd();

            assertThat(IntStream.range(0, reader.size())
                            .mapToObj(row -> new Row(
                                    reader.entity(row),
                                    IntStream.range(0, reader.length(row))
                                            .mapToObj(place -> reader.word(row, place))
                                            .toList()))
                            .toList())
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void damagedBytesAreRefusedOrStayWithinTheLimits(int seed) {
        Random random = new Random(seed);
        EntityRows reader = new EntityRows();
        int refused = 0;
        for (int list = 0; list < 600; list++) {
            ByteWriter out = changeAndWrite(random, 300, list % 3 != 0, list);
            if (list % 3 == 2) out.array()[random.nextInt(Math.min(40, out.size()))] ^= (byte) (1 << random.nextInt(8));
            try {
                reader.read(new ByteReader(out.array(), 0, out.size()), list, MAX_ROWS, MAX_LENGTH);
                assertThat(reader.size()).isAtMost(MAX_ROWS);
            } catch (IllegalArgumentException refusal) {
                assertThat(list % 3).isEqualTo(2);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(20);
    }
}
