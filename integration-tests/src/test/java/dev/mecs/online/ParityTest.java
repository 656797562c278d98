package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.net.fragment.Fragments;
import dev.mecs.runtime.internal.net.fragment.Parity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParityTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 1100, 1101, 2199, 20_011, Parity.MAX_DATA * Fragments.SIZE})
    void anyFragmentsThatAreEnoughGiveTheDeltaBack(int size) {
        Random random = new Random(size);
        byte[] delta = new byte[size];
        random.nextBytes(delta);
        int count = Fragments.count(size);
        int length = Fragments.length(size);
        for (int total : new int[] {count + 1, count + 3, 2 * count, Parity.MAX_TOTAL}) {
            List<Integer> indices =
                    new ArrayList<>(IntStream.range(0, total).boxed().toList());
            Collections.shuffle(indices, random);
            Map<Integer, byte[]> arrived = new HashMap<>();
            for (int index : indices.subList(0, count)) {
                arrived.put(
                        index,
                        index < count
                                ? Arrays.copyOfRange(delta, index * length, Math.min(size, (index + 1) * length))
                                : Parity.encode(delta, index));
            }

            assertThat(Parity.decode(size, arrived)).isEqualTo(delta);
        }
    }
}
