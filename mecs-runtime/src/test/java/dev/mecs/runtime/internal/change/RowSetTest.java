package dev.mecs.runtime.internal.change;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A set changes its form as it grows past one word, which a game's tables seldom do while they have dirty rows. */
class RowSetTest {
    private static final int PAGE = 1 << RowSet.PAGE_SHIFT;
    private static final int[] SIZES = {1, 20, 64, 65, PAGE, 3 * PAGE, 12 * PAGE, 70 * PAGE};

    @Test
    void agreesWithABitSetWhileItGrows() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            RowSet set = new RowSet();
            BitSet model = new BitSet();
            for (int size : SIZES) {
                set.ensureRows(size);
                for (int step = 0; step < 12; step++) {
                    change(set, model, size, random);
                    assertSame(set, model, size);
                }
            }
        }
    }

    private static void change(RowSet set, BitSet model, int size, Random random) {
        int row = random.nextInt(size);
        int page = row / PAGE;
        int inPage = Math.min(PAGE, size - page * PAGE);
        switch (random.nextInt(8)) {
            case 0 -> {
                set.add(row);
                model.set(row);
            }
            case 1 -> {
                int end = Math.min(size, row + random.nextInt(100));
                set.addRange(row, end);
                model.set(row, end);
            }
            case 2 -> {
                set.exclude(row);
                model.clear(row);
            }
            case 3 -> {
                int rows = 1 + random.nextInt(inPage);
                set.addPage(page, rows);
                model.set(page * PAGE, page * PAGE + rows);
            }
            case 4 -> {
                RowSet other = new RowSet();
                random.ints(random.nextInt(random.nextBoolean() ? 40 : 200), 0, row + 1)
                        .forEach(each -> {
                            other.include(each);
                            model.set(each);
                        });
                set.addAll(other);
            }
            case 5 -> {
                set.clear();
                model.clear();
            }
            default -> take(set, model, page, size, random);
        }
    }

    /** Takes a page and some of those after it. The last may have more rows in the set than are asked for. */
    private static void take(RowSet set, BitSet model, int first, int size, Random random) {
        int span = RowSet.ONE_PAGE | (set.spanAt(first) & random.nextInt());
        int last = first + Integer.SIZE - 1 - Integer.numberOfLeadingZeros(span);
        int rowsOfLast = 1 + random.nextInt(Math.min(PAGE, size - last * PAGE));
        IntPredicate inSpan =
                row -> row / PAGE >= first && row / PAGE <= last && (span >> (row / PAGE - first) & 1) != 0;
        int[] expected = model.stream()
                .filter(inSpan)
                .filter(row -> row < last * PAGE + rowsOfLast)
                .toArray();
        int[] listed = new int[1 + expected.length];

        assertThat(set.count(last, rowsOfLast))
                .isEqualTo(model.get(last * PAGE, last * PAGE + rowsOfLast).cardinality());
        long filled = 0;
        for (int page = first; page <= last; page++) {
            long counts = set.wordCounts(page);
            assertThat(PackedBytes.sum(counts))
                    .isEqualTo(model.get(page * PAGE, (page + 1) * PAGE).cardinality());
            if (inSpan.test(page * PAGE)) filled |= PackedBytes.nonZero(counts) << ((page - first) * Byte.SIZE);
        }
        set.takeUnsummarised(first, filled, expected.length, first * PAGE, listed, 1);
        assertThat(Arrays.copyOfRange(listed, 1, listed.length)).isEqualTo(expected);
        IntStream.range(0, size).filter(inSpan).forEach(model::clear);

        byte[] again = new byte[expected.length];
        boolean any = false;
        for (int i = 0; i < again.length; i++) {
            again[i] = (byte) (random.nextInt(20) == 0 ? 1 : 0);
            any |= again[i] == 1;
            model.set(expected[i], again[i] == 1);
        }
        set.addFlaggedUnsummarised(listed, 1, again.length, again);
        assertThat(set.updateSummary(first, span)).isEqualTo(any);
    }

    private static void assertSame(RowSet set, BitSet model, int size) {
        BitSet found = new BitSet();
        for (int row = set.next(0); row >= 0; row = set.next(row + 1)) found.set(row);
        assertThat(found).isEqualTo(model);
        assertThat(set.contains(size + PAGE)).isFalse();
        RowSet copy = new RowSet();
        copy.addAll(set);
        for (int row = 0; row < size; row += Long.SIZE) {
            assertThat(BitSet.valueOf(new long[] {copy.word(row)})).isEqualTo(model.get(row, row + Long.SIZE));
        }
    }
}
