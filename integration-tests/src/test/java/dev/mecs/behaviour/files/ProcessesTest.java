package dev.mecs.behaviour.files;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Position;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.behaviour.market.Market;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ProcessesTest {
    private Path folder;
    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path temporary) {
        folder = temporary;
        file = folder.resolve("file");
    }

    private List<Path> otherFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(other -> !other.equals(file)).toList();
        }
    }

    private static Snapshot small() {
        try (Simulation sim = Market.busy()) {
            return sim.snapshot();
        }
    }

    @Test
    void everyInstalledJdkContinuesToTheSameBytes() throws Exception {
        Path expected = folder.resolve("expected");
        try (Simulation sim = Market.busy()) {
            sim.record(folder.resolve("expected run"));
            Market.play(sim, 40);
            sim.snapshot().writeTo(expected);
        }
        for (Jvm jvm : Jvm.installed()) {
            small().writeTo(file);
            assertThat(jvm.with("-Duser.language=tr", "-Dfile.encoding=ISO-8859-1")
                            .run(Host.class, "continue", file.toString()))
                    .isEmpty();
            assertWithMessage("%s", jvm).that(Files.mismatch(file, expected)).isEqualTo(-1);
            assertThat(Desync.between(folder.resolve("run"), folder.resolve("expected run")))
                    .isEmpty();
            try (Replay replay = Replay.open(folder.resolve("run"), Market.builder())) {
                assertThat(replay.verify()).isEmpty();
                assertThat(replay.lastTick()).isEqualTo(46);
            }
        }
    }

    @Test
    void aProcessKilledWhileItSavesLeavesAWholeFile() throws Exception {
        // The unfinished file that stays behind shows that the kill came during a save.
        do {
            Files.deleteIfExists(file);
            Process process = Jvm.current().start(Host.class, "save", file.toString());
            try {
                while (Files.notExists(file)
                        || otherFiles().stream()
                                .allMatch(other -> other.toFile().length() == 0)) {
                    assertThat(process.isAlive()).isTrue();
                    Thread.sleep(1);
                }
            } finally {
                process.destroyForcibly().waitFor();
            }
            try (Simulation sim = DriftGame.builder(Quirk.NONE).build()) {
                sim.restore(Snapshot.read(file));
                Entity last = sim.entities().with().get(Host.CROWD - 1);
                assertThat(sim.entities().get(last, Position.class).x()).isEqualTo((float) sim.tickNumber());
            }
        } while (otherFiles().isEmpty());
        assertThat(otherFiles().get(0).getFileName().toString()).matches("mecs-[0-9a-f]{16}\\.tmp");

        small().writeTo(file);
        assertThat(otherFiles().stream().filter(other -> other.toFile().length() > 0))
                .isEmpty();
    }

    @Test
    void aSaveLeavesAloneWhatAnotherProcessIsWriting() throws Exception {
        Process process = Jvm.current().start(Host.class, "save", file.toString());
        try {
            Snapshot small = small();
            Set<Path> unfinished = new HashSet<>();
            while (unfinished.size() < 4) {
                small.writeTo(folder.resolve("other"));
                unfinished.addAll(otherFiles());
                assertThat(process.isAlive()).isTrue();
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void anEmptyUnfinishedFileIsDeletedOnceItIsOld() throws IOException {
        Path recent = Files.createFile(folder.resolve("mecs-0123456789abcdef.tmp"));
        Path abandoned = Files.createFile(folder.resolve("mecs-fedcba9876543210.tmp"));
        Path foreign = Files.createFile(folder.resolve("mecs-notes.tmp"));
        for (Path old : List.of(abandoned, foreign)) {
            Files.setLastModifiedTime(old, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
        }

        small().writeTo(file);

        assertThat(otherFiles()).containsExactly(recent, foreign);
    }

    @Test
    void theRecordingsOfAKilledLockstepPeerAreDeletedToo() throws IOException {
        Files.write(folder.resolve("mecs-0123456789abcdef.tmp"), new byte[1]);
        Files.createFile(folder.resolve("mecs-0123456789abcdef-7.tmp"));

        small().writeTo(file);

        assertThat(otherFiles()).isEmpty();
    }

    @Test
    void aShutdownHookCanCloseARunnerWhoseActionExits() throws Exception {
        assertThat(Jvm.current().run(Host.class, "exit", file.toString())).isEqualTo("closed");
    }

    @Test
    void aProcessKilledWhileItRecordsLeavesAllThatWasFlushed() throws Exception {
        Process process = Jvm.current().start(Host.class, "record", file.toString());
        try (BufferedReader output = process.inputReader()) {
            assertThat(output.lines().anyMatch("flushed 400"::equals)).isTrue();
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertCutShortAfter(400);
    }

    private void assertCutShortAfter(long tick) throws IOException {
        try (Replay replay = Replay.open(file, Market.builder())) {
            assertThat(replay.isComplete()).isFalse();
            assertThat(replay.lastTick()).isAtLeast(tick);
            assertThat(replay.verify()).isEmpty();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no ulimit to limit a file's size.")
    void aFullDiskLeavesTheOldSaveAndNothingElse() throws Exception {
        small().writeTo(file);
        byte[] old = Files.readAllBytes(file);
        assertThat(Jvm.current().withLittleDisk().run(Host.class, "save", file.toString()))
                .startsWith(file + " could not be saved, and is as it was");
        assertThat(Files.readAllBytes(file)).isEqualTo(old);
        assertThat(otherFiles()).isEmpty();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no ulimit to limit a file's size.")
    void aFullDiskEndsTheRecordingButNotTheGame() throws Exception {
        assertThat(Jvm.current().withLittleDisk().run(Host.class, "record", file.toString()))
                .contains("played on after: " + file + " could not be written");
        assertCutShortAfter(50);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no ulimit to limit a file's size.")
    void closingTheSimulationReportsAFailedRecordingUnlessFlushDid() throws Exception {
        String output = Jvm.current().withLittleDisk().run(Host.class, "abandon", file.toString());
        assertThat(output).contains("\n0 bytes left after: " + file + " could not be written");
        assertThat(output).contains("reported after a reload too");
        assertThat(output).doesNotContain("is complete");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no POSIX links, permissions or signals.")
    void savingKeepsALinkAndItsFilesPermissions() throws IOException {
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        small().writeTo(link);
        assertThat(Files.isSymbolicLink(link)).isTrue();
        assertThat(Snapshot.read(file).tickNumber()).isEqualTo(6);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertNames(assertThrows(IOException.class, () -> small().writeTo(folder)), "is a folder");
    }

    @Test
    void aThreadThatWasToldToStopCanStillSaveAndEndItsRecording() throws IOException {
        try (Simulation sim = Market.busy()) {
            Recording recording = sim.record(folder.resolve("run"));
            sim.tick();
            Thread.currentThread().interrupt();
            try {
                sim.snapshot().writeTo(file);
                recording.close();
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
        }
        assertThat(Snapshot.read(file).tickNumber()).isEqualTo(7);
    }
}
