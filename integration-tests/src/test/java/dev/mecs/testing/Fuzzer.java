package dev.mecs.testing;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/**
 * A parser under attack. {@code tools/fuzz} drives one with Jazzer, and the build with a few seeded mutations. A
 * subclass has Jazzer's {@code fuzzerTestOneInput}, and a {@code main} that calls {@link #writeSeeds}.
 */
public abstract class Fuzzer {
    /** Good inputs to start from. */
    protected abstract List<byte[]> seeds() throws Exception;

    /** Gives whether the input was accepted, and throws for anything but that or a clear refusal. */
    protected abstract boolean feed(byte[] input) throws Exception;

    protected final void writeSeeds(String folder) throws Exception {
        int number = 0;
        for (byte[] seed : seeds()) {
            Files.write(Path.of(folder, "seed-" + number++), seed);
        }
    }

    /** Feeds the seeds, which must be accepted, and that many mutations, of which some must not be. */
    public final void runSeeded(int count) throws Exception {
        List<byte[]> seeds = seeds();
        for (byte[] seed : seeds) {
            assertWithMessage("Seed %s is accepted", HexFormat.of().formatHex(seed))
                    .that(feed(seed))
                    .isTrue();
        }
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < count; i++) {
            byte[] input = seeds.get(random.nextInt(seeds.size())).clone();
            for (int left = 1 + random.nextInt(2); left > 0; left--) {
                input[random.nextInt(input.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(12));
            }
            try {
                refused += feed(input) ? 0 : 1;
            } catch (Exception | AssertionError e) {
                throw new AssertionError("The input was " + HexFormat.of().formatHex(input), e);
            }
        }
        assertThat(refused).isGreaterThan(count / 10);
    }
}
