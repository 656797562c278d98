package dev.mecs.behaviour.bytes;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mecs.behaviour.bytes.first.Post;
import dev.mecs.behaviour.bytes.first.PostRegistry;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Bell;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.bytes.RecordBytes;
import dev.mecs.runtime.bytes.SnapshotBytes;
import dev.mecs.testing.Jvm;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.MappedBytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What needs a fresh JVM: which of Chronicle's classes are loaded, which flags it needs, and what is allocated. */
class FreshJvmTest {
    @TempDir
    Path folder;

    static final class PlainHost {
        public static void main(String[] args) throws IOException {
            Path file = Path.of(args[0], "file");
            Market.record(file, 10);
            try (Replay replay = Replay.open(file, Market.builder());
                    Simulation sim = Market.busy()) {
                System.out.print(replay.verify());
                sim.snapshot().writeTo(Path.of(args[0], "save"));
                sim.restore(Snapshot.read(Path.of(args[0], "save")));
            }
        }
    }

    static final class HostWithBytes {
        private static final int TRIPS = 1000;
        private static final int MAX_ROUNDS = 200_000;
        private static final int LETTER_SIZE = 24;

        public static void main(String[] args) throws IOException {
            RecordBytes records = RecordBytes.of(PostRegistry.get());
            Post.Letter letter = new Post.Letter(20, true);
            for (Bytes<?> bytes : Stores.all().toList()) {
                SnapshotBytes.write(bytes, SnapshotBytesTest.small());
                records.write(bytes, letter);
                System.out.print("[" + SnapshotBytes.read(bytes).tickNumber() + " " + records.read(bytes));
                System.out.print(" " + leastAllocated(records, bytes, letter) + "]");
                bytes.releaseLast();
            }
        }

        /** The bytes for each round trip, once the JIT has removed the serializer's own object. */
        private static long leastAllocated(RecordBytes records, Bytes<?> bytes, Object record) throws IOException {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long least = Long.MAX_VALUE;
            for (int round = 0; least > LETTER_SIZE && round < MAX_ROUNDS; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int trip = 0; trip < TRIPS; trip++) {
                    records.write(bytes.clear(), record);
                    records.read(bytes);
                }
                least = Math.min(least, (threads.getCurrentThreadAllocatedBytes() - before) / TRIPS);
            }
            return Math.max(least, LETTER_SIZE);
        }
    }

    static final class HostWithMappedFile {
        private static final int CHUNK_SIZE = 64 << 10;
        private static final int BELLS = 20_000;

        public static void main(String[] args) throws IOException {
            try (MappedBytes file = MappedBytes.mappedBytes(new File(args[0], "mapped"), CHUNK_SIZE, 0);
                    Simulation sim = Market.busy()) {
                sim.edit().spawnMany(30_000, new Purse(1));
                SnapshotBytes.write(file, sim.snapshot());
                for (int rings = 0; rings < BELLS; rings++) {
                    Stores.MARKET.write(file.writeByte((byte) 0), new Bell(rings));
                }
                long differences =
                        SnapshotBytes.read(file).differences(sim.snapshot(), 1).size();
                for (int rings = 0; rings < BELLS; rings++) {
                    differences +=
                            Stores.MARKET.read(file.readSkip(1), Bell.class).rings() == rings ? 0 : 1;
                }
                System.out.print(differences + " differences");
            }
        }
    }

    static List<Jvm> jvms() throws IOException {
        return Jvm.installed();
    }

    private Jvm logging(Jvm jvm) {
        return jvm.with("-Xlog:class+load:file=\"" + folder.resolve("classes") + "\":none");
    }

    private List<String> loadedOfChronicle() throws IOException {
        return Files.readAllLines(folder.resolve("classes")).stream()
                .map(line -> line.split(" ", -1)[0])
                .filter(name -> name.startsWith("net.openhft"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void aGameThatDoesNotUseThePackageNeitherLoadsNorNeedsChronicleBytes(Jvm jvm) throws Exception {
        String all = System.getProperty("java.class.path");
        String without = Arrays.stream(all.split(File.pathSeparator))
                .filter(entry -> !entry.contains("chronicle-bytes") && !entry.contains("slf4j"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(all).contains("chronicle-bytes");

        assertThat(jvm.withClassPath(without).run(PlainHost.class, folder.toString()))
                .isEqualTo("Optional.empty");
        assertThat(logging(jvm).run(PlainHost.class, folder.toString())).isEqualTo("Optional.empty");
        assertThat(loadedOfChronicle().toString()).doesNotContainMatch("chronicle\\.bytes|core\\.Jvm");
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void aRoundTripNeedsNoFlagOrAnalyticsAndAllocatesOnlyItsRecord(Jvm jvm) throws Exception {
        // Chronicle prints notices first.
        assertThat(logging(jvm).run(HostWithBytes.class)).endsWith("[6 Letter[grams=20, urgent=true] 24]".repeat(4));
        assertThat(loadedOfChronicle()).contains("net.openhft.chronicle.bytes.Bytes");
        assertThat(loadedOfChronicle().toString()).ignoringCase().doesNotContain("analytics");
    }

    @Test
    void recordsAndSnapshotsMayCrossTheChunksOfAMappedFile() throws Exception {
        String[] flags = Stream.of(
                        "java.lang", "java.lang.reflect", "java.nio", "java.io", "sun.nio.ch", "jdk.internal.ref")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toArray(String[]::new);

        assertThat(Jvm.current().with(flags).run(HostWithMappedFile.class, folder.toString()))
                .endsWith("\n0 differences");
    }
}
