package dev.mecs.sample.bench.save;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.sample.bench.Measured;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Saving and restoring 102,400 sprites, in memory and on disk. The plain ways move as many bytes as the file has. */
@State(Scope.Thread)
public class SnapshotBenchmark extends Measured {
    private Simulation sim;
    private Snapshot snapshot;
    private long checksum;
    private Path folder;
    private Path file;
    private Path plainFile;
    private byte[] bytes;
    private byte[] target;

    @Setup
    public void populate() throws IOException {
        sim = Sprites.bouncing(102_400);
        snapshot = sim.snapshot();
        checksum = sim.checksum();
        folder = Files.createTempDirectory("mecs-bench");
        file = folder.resolve("sprites.snapshot");
        snapshot.writeTo(file);
        bytes = Files.readAllBytes(file);
        target = new byte[bytes.length];
        plainFile = Files.write(folder.resolve("plain"), bytes);
    }

    @Benchmark
    public Snapshot snapshot() {
        return sim.snapshot();
    }

    @Benchmark
    public byte[] plainCopyToNewArray() {
        return bytes.clone();
    }

    @Benchmark
    public void restore() {
        sim.restore(snapshot);
    }

    @Benchmark
    public void plainCopyInPlace() {
        System.arraycopy(bytes, 0, target, 0, bytes.length);
    }

    @Benchmark
    public void save() throws IOException {
        snapshot.writeTo(file);
    }

    @Benchmark
    public void plainWrite() throws IOException {
        Files.write(plainFile, bytes);
    }

    /** Like a save, this waits for the disk. */
    @Benchmark
    public void plainWriteToDisk() throws IOException {
        try (FileChannel channel =
                FileChannel.open(plainFile, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            Channels.newOutputStream(channel).write(bytes);
            channel.force(false);
        }
    }

    @Benchmark
    public Snapshot load() throws IOException {
        return Snapshot.read(file);
    }

    @Benchmark
    public byte[] plainRead() throws IOException {
        return Files.readAllBytes(plainFile);
    }

    @TearDown
    public void checkState() throws IOException {
        check(sim.checksum() == checksum, "the restored state");
        sim.tick();
        sim.restore(Snapshot.read(file));
        check(sim.checksum() == checksum, "the saved state");
        sim.close();
        for (Path path : List.of(file, plainFile, folder)) {
            Files.delete(path);
        }
    }
}
