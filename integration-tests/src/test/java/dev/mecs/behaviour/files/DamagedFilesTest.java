package dev.mecs.behaviour.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.market.Market;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFilesTest {
    private Path file;
    private byte[] snapshot;
    private byte[] recording;
    private List<Long> checksums;

    @BeforeEach
    void writeGoodFiles(@TempDir Path folder) throws IOException {
        file = folder.resolve("file");
        try (Simulation sim = Market.busy()) {
            sim.snapshot().writeTo(file);
        }
        snapshot = Files.readAllBytes(file);
        checksums = Market.record(file, 9);
        recording = Files.readAllBytes(file);
    }

    private IOException asSnapshot(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        return assertThrows(IOException.class, () -> Snapshot.read(file));
    }

    private IOException asRecording(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        return assertThrows(IOException.class, () -> Replay.open(file, Market.builder()));
    }

    private static byte[] flipped(byte[] bytes, int at) {
        byte[] copy = bytes.clone();
        copy[at] ^= (byte) (1 << at % 8);
        return copy;
    }

    @Test
    void whatIsNotThisKindOfFileIsCalledWhatItIs() throws IOException {
        assertNames(asSnapshot(new byte[0]), file.toString(), "is empty");
        assertNames(asRecording(new byte[0]), "is empty");
        assertNames(asSnapshot("{\"tick\": 3}".getBytes(StandardCharsets.UTF_8)), "is not a MECS snapshot");
        assertNames(asSnapshot(recording), "is a recording", "Replay.open");
        assertNames(asRecording(snapshot), "is a snapshot", "Snapshot.read");
        assertNames(asSnapshot(Arrays.copyOf(snapshot, snapshot.length + 1)), "after its end");
        snapshot[8] = 3;
        recording[8] = 3;
        assertNames(asSnapshot(snapshot), "version 3", "newer");
        assertNames(asRecording(recording), "version 3", "newer");
        assertNames(assertThrows(IOException.class, () -> Snapshot.read(file.getParent())), "is a folder");
        assertThrows(NoSuchFileException.class, () -> Snapshot.read(file.resolveSibling("missing")));
    }

    @Test
    void aSnapshotCutAnywhereSaysSo() throws IOException {
        for (int length = 1; length < snapshot.length; length++) {
            assertNames(asSnapshot(Arrays.copyOf(snapshot, length)), "cut short");
        }
    }

    @Test
    void aFlippedBitAnywhereIsRefused() throws IOException {
        for (int at = Blocks.HEADER_SIZE; at < snapshot.length; at++) {
            assertThat(asSnapshot(flipped(snapshot, at))).hasMessageThat().containsMatch("damaged|cut short");
        }
        // With a broken end mark it is a recording that was cut short there.
        for (int at = Blocks.HEADER_SIZE; at < recording.length - Blocks.OVERHEAD; at++) {
            assertNames(asRecording(flipped(recording, at)), "damaged");
        }
    }

    @Test
    void aRecordingCutAnywherePlaysItsWholeTicks() throws IOException {
        int start = Blocks.HEADER_SIZE;
        int ticks = 0;
        boolean hasKeyframe = false;
        for (Blocks.Block block : Blocks.of(recording).blocks()) {
            int end = start + Blocks.OVERHEAD + block.payload().length;
            for (int length = start; length < end; length++) {
                if (hasKeyframe) {
                    assertPlays(Arrays.copyOf(recording, length), ticks);
                } else {
                    assertNames(asRecording(Arrays.copyOf(recording, length)), "cut short");
                }
            }
            hasKeyframe |= block.kind() == Blocks.DATA;
            ticks += block.kind() == Blocks.TICK ? 1 : 0;
            start = end;
        }
        assertThat(ticks).isEqualTo(9);
    }

    @Test
    void zerosAfterAPowerCutAreACutButDamageFurtherInIsNot() throws IOException {
        byte[] unfinished = Arrays.copyOf(recording, recording.length - Blocks.OVERHEAD);
        assertPlays(Arrays.copyOf(unfinished, unfinished.length + 4096), 9);
        List<Blocks.Block> blocks = Blocks.of(recording).blocks();
        int insideTheFirstTick = Blocks.HEADER_SIZE
                + Blocks.OVERHEAD
                + blocks.stream()
                        .takeWhile(block -> block.kind() != Blocks.TICK)
                        .mapToInt(block -> block.payload().length + Blocks.OVERHEAD)
                        .sum();
        assertNames(asRecording(flipped(unfinished, insideTheFirstTick)), "damaged");
    }

    private void assertPlays(byte[] bytes, int ticks) throws IOException {
        Files.write(file, bytes);
        try (Replay replay = Replay.open(file, Market.builder())) {
            assertThat(replay.isComplete()).isFalse();
            assertThat(replay.lastTick()).isEqualTo(ticks);
            for (int tick = 1; tick <= ticks; tick++) {
                assertThat(replay.tick()).isTrue();
                assertThat(replay.simulation().checksum()).isEqualTo(checksums.get(tick));
            }
            assertThat(replay.tick()).isFalse();
        }
    }

    @Test
    void falseLengthsAndImpossibleContentsNeverCrashOrFillASmallHeap() throws Exception {
        assertThat(Jvm.current().with("-Xmx24m").run(DamageProbe.class, file.toString(), "1", "2500"))
                .isEqualTo("survived");
    }
}
