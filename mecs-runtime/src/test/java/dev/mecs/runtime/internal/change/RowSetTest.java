package dev.mecs.runtime.internal.change;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A set changes its form as it grows past one word, which a game's tables seldom do while they have dirty rows. */
class RowSetTest {
    private static final int PAGE = 1 << RowSet.PAGE_SHIFT;
    private static final int[] SIZES = {1, 20, 64, 65, PAGE, 3 * PAGE};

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
                random.ints(random.nextInt(40), 0, row + 1).forEach(each -> {
                    other.include(each);
                    model.set(each);
                });
                set.addAll(other);
            }
            case 5 -> {
                set.clear();
                model.clear();
            }
            default -> take(set, model, page, 1 + random.nextInt(inPage), random.nextInt(3));
        }
    }

    /** The page may have more rows in the set than are asked for, and the array may have no room to spare. */
    private static void take(RowSet set, BitSet model, int page, int rows, int spare) {
        int[] expected = model.get(page * PAGE, page * PAGE + rows).stream().toArray();
        int[] listed = new int[1 + expected.length + spare];

        assertThat(set.count(page, rows)).isEqualTo(expected.length);
        set.unsummarise(page);
        set.takeUnsummarised(page, expected.length, 0, listed, 1);
        assertThat(Arrays.copyOfRange(listed, 1, 1 + expected.length)).isEqualTo(expected);
        model.clear(page * PAGE, (page + 1) * PAGE);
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
