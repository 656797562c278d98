package dev.mecs.behaviour.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.market.Market;
import dev.mecs.laws.Dice;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Damages files behind their CRCs, and uses whatever is accepted. It ends with an exception if anything but a refusal
 * comes of that. Its arguments are a file to use, a seed and a number of tries.
 */
final class DamageProbe {
    private static final List<byte[]> LARGE_VARINTS = List.of(
            new byte[] {-1, -1, 3}, new byte[] {-128, -128, -128, 32}, new byte[] {-1, -1, -1, -1, 7}, new byte[] {
                -1, -1, -1, -1, -1, -1, -1, -1, -1, 1
            });

    private final Path file;
    private final Path original;
    private final Simulation sim = market().build();
    private final Snapshot source = Market.busy().snapshot();
    private final Dice dice;
    private int accepted;
    private int refused;

    DamageProbe(Path file, long seed) throws IOException {
        this.file = file;
        original = file.resolveSibling("original");
        Market.record(original, 10);
        dice = new Dice(seed);
    }

    public static void main(String[] args) throws IOException {
        DamageProbe probe = new DamageProbe(Path.of(args[0]), Long.parseLong(args[1]));
        int tries = Integer.parseInt(args[2]);
        probe.claimMoreThanTheHeap();
        probe.damageSnapshots(tries);
        probe.damageRecordings(tries / 2);
        boolean bothOften = Math.min(probe.accepted, probe.refused) > tries / 10;
        System.out.print(bothOften ? "survived" : probe.accepted + " accepted, " + probe.refused + " refused");
    }

    private static Simulation.Builder market() {
        return Market.builder().memoryLimit(1 << 20);
    }

    /** The file is as long as the block claims, so only the CRC can tell. */
    private void claimMoreThanTheHeap() throws IOException {
        Market.record(file, 1);
        try (RandomAccessFile damaged = new RandomAccessFile(file.toFile(), "rw")) {
            damaged.seek(Blocks.HEADER_SIZE + 4);
            damaged.write(2);
            damaged.setLength(40 << 20);
        }
        assertNames(assertThrows(IOException.class, () -> Replay.open(file, market())), "damaged");
    }

    private void damageSnapshots(int tries) throws IOException {
        source.writeTo(file);
        byte[] good = Files.readAllBytes(file);
        for (int i = 0; i < tries; i++) {
            useSnapshot(damage(good));
        }
    }

    void useSnapshot(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        attempt(() -> {
            Snapshot snapshot = Snapshot.read(file);
            snapshot.differences(source, 3);
            sim.restore(snapshot, Migration.none().allowAnyLoss());
            sim.advance(6);
            sim.entities().with().forEach(sim.edit()::destroy);
            sim.tick();
            sim.restore(SnapshotEditor.of(sim.snapshot()).toSnapshot());
        });
    }

    private void damageRecordings(int tries) throws IOException {
        byte[] good = Files.readAllBytes(original);
        for (int i = 0; i < tries; i++) {
            useRecording(damage(good));
        }
    }

    void useRecording(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        attempt(() -> {
            try (Replay replay = Replay.open(file, market(), Migration.none().allowAnyLoss())) {
                replay.verify();
                replay.seek(replay.lastTick());
                if (replay.firstTick() == 0) Desync.between(original, file, market());
            }
        });
    }

    private interface Use {
        void run() throws IOException;
    }

    private void attempt(Use use) {
        try {
            use.run();
            accepted++;
        } catch (IOException | UncheckedIOException | MigrationException refusal) {
            // A small file that fills the heap has had a false length believed.
            assertThat(refusal).hasMessageThat().doesNotContain("-Xmx");
            refused++;
        } catch (TickException e) {
            // The game's own refusals of values that a host could have given it.
            assertThat(e).hasMessageThat().containsMatch("theft|loopback's delay");
        } catch (IllegalStateException e) {
            assertThat(e).hasMessageThat().containsMatch("memoryLimit|holds at most");
        }
    }

    private byte[] damage(byte[] good) {
        Blocks parsed = Blocks.of(good);
        List<Blocks.Block> blocks = parsed.blocks();
        for (int left = 1 + dice.below(2); left > 0; left--) {
            int at = dice.below(blocks.size() - 1);
            Blocks.Block block = blocks.get(at);
            switch (dice.below(24)) {
                case 0 -> blocks.remove(at);
                case 1 -> blocks.add(dice.below(blocks.size()), block);
                case 2 -> blocks.set(at, new Blocks.Block(dice.below(10), block.payload()));
                default -> blocks.set(at, new Blocks.Block(block.kind(), damagePayload(block.payload())));
            }
        }
        return parsed.toBytes();
    }

    private byte[] damagePayload(byte[] payload) {
        if (payload.length == 0) return new byte[1];
        int at = dice.below(payload.length);
        byte[] replacement = switch (dice.below(8)) {
            case 0 -> new byte[0];
            case 1 -> dice.pick(LARGE_VARINTS);
            case 2, 3 -> new byte[] {(byte) dice.below(256)};
            case 4, 5 -> new byte[] {(byte) dice.below(14)};
            default -> new byte[] {(byte) (payload[at] + dice.pick(List.of(1, -1)))};
        };
        return ByteBuffer.allocate(payload.length - 1 + replacement.length)
                .put(payload, 0, at)
                .put(replacement)
                .put(payload, at + 1, payload.length - at - 1)
                .array();
    }
}
