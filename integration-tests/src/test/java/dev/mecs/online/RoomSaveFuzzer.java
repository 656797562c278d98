package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.files.Blocks;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.testing.Fuzzer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Starts a server on a room's save whose checksums are made right. It either refuses the file, or resumes a room in
 * which a client returns, another joins, and the next save resumes too. An input is a whole file, or only its seats.
 */
public final class RoomSaveFuzzer extends Fuzzer {
    private static final String TICKET = "ticket of ada";
    private static final byte[] SEATS_MAGIC = "MECSSEAT".getBytes(StandardCharsets.US_ASCII);

    private static RoomSaveFuzzer instance;

    private final Path folder;
    private final Path file;
    private final byte[] running;
    private final byte[] paused;

    RoomSaveFuzzer(Path folder) throws Exception {
        this.folder = folder;
        file = folder.resolve("room-main.save");
        running = play(false);
        paused = play(true);
    }

    public static void main(String[] args) throws Exception {
        new RoomSaveFuzzer(Path.of("saves")).writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (instance == null) instance = new RoomSaveFuzzer(Path.of("saves"));
        instance.feed(input);
    }

    private Server.Builder server() {
        // The game's flood is left out, since with a count from a damaged file it would run for minutes.
        return Server.builder(Bazaar.builder().only("join", "leave", "call", "move"))
                .authenticator(Login::credentials)
                .saveIn(folder);
    }

    private static Stranger ada(SimulatedNetwork network, boolean returning) {
        Stranger ada = new Stranger(network.transport());
        ada.say(
                RecordKind.HELLO,
                new Hello(
                                "main",
                                false,
                                false,
                                "ada",
                                TICKET,
                                returning ? 2 : 1,
                                returning,
                                0,
                                Stranger.manifest(),
                                Map.of())
                        .encode());
        return ada;
    }

    /**
     * The save of a room with a watcher, two players of whom one predicts and has unconfirmed messages, and one who has
     * left.
     */
    private byte[] play(boolean pause) throws Exception {
        Files.deleteIfExists(file);
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server server = network.start(server());
            Room room = server.open("main");
            Stranger ada = ada(network, false);
            network.until(ada::isWelcome);
            network.own(Guest.watch(network.client().credentials("cy")));
            network.own(Guest.join(network.client().credentials("eve")));
            Guest bob = network.own(Guest.join(network.client().credentials("bob")));
            ada.say(RecordKind.INPUT, ada.frame(1, new Bazaar.Call(1)));
            ada.say(RecordKind.NUMBERED_INPUT, ada.numbered(1, new Bazaar.Call(2)));
            network.frames(5, bob);
            if (pause) room.runner().pause();
            bob.close();
            network.frames(5);
            server.close();
        }
        return Files.readAllBytes(file);
    }

    @Override
    protected List<byte[]> seeds() throws IOException {
        return List.of(running, read(running).seats(), read(paused).seats());
    }

    private static SnapshotData read(byte[] save) throws IOException {
        return SnapshotData.read("A seed", save);
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        boolean onlySeats = ByteBuffer.wrap(input).mismatch(ByteBuffer.wrap(SEATS_MAGIC)) == SEATS_MAGIC.length;
        Files.write(
                file, onlySeats ? read(running).withSeats(withRightCrc(input)).toBytes() : Blocks.withRightCrcs(input));
        Files.write(folder.resolve("room-main.open"), new byte[0]);
        boolean resumed = resumeAndPlay();
        assertThat(!resumed || resumeAndPlay()).isTrue();
        return resumed;
    }

    private static byte[] withRightCrc(byte[] seats) {
        CRC32C crc = new CRC32C();
        crc.update(seats, 0, seats.length - Integer.BYTES);
        return ByteBuffer.wrap(seats.clone())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(seats.length - Integer.BYTES, (int) crc.getValue())
                .array();
    }

    private boolean resumeAndPlay() throws Exception {
        List<Throwable> warnings = new ArrayList<>();
        ServerListener listener = new ServerListener() {
            @Override
            public void warning(String text, Throwable cause) {
                // A save without seats is one of release 0.1.0, whose accounts are unknown.
                if (!text.contains("but not their accounts")) warnings.add(new AssertionError(text, cause));
            }
        };
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Server server = network.start(server().listener(listener));
            if (server.rooms().isEmpty()) {
                assertThat(warnings).hasSize(1);
                Throwable cause = warnings.get(0).getCause();
                if (cause instanceof IOException || cause instanceof MigrationException) return false;
                throw new AssertionError("The refusal does not name the file.", cause);
            }
            visit(network, server.rooms().get(0));
        }
        if (!warnings.isEmpty()) throw new AssertionError("The room has failed.", warnings.get(0));
        return true;
    }

    private static void visit(SimulatedNetwork network, Room room) throws IOException {
        room.runner().resume();
        Stranger ada = ada(network, true);
        network.until(() -> ada.isWelcome() || ada.reason() != null);
        try {
            Guest newcomer = network.own(Guest.join(network.client().credentials("dee")));
            network.frames(3, newcomer);
        } catch (RefusedException full) {
            assertThat(full).hasMessageThat().contains("full");
        }
    }
}
