package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Fuzzer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Whatever a client sends, the room goes on and the operator is not even warned. */
public final class PacketFuzzer extends Fuzzer {
    private static final int AS_PLAYER = 0;
    private static final int BEFORE_THE_HELLO = 1;

    public static void main(String[] args) throws Exception {
        new PacketFuzzer().writeSeeds(args[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        new PacketFuzzer().feed(input);
    }

    @Override
    protected List<byte[]> seeds() {
        Stranger stranger = new Stranger(new SimulatedNetwork(1).transport());
        Script play = new Script()
                .record(RecordKind.INPUT, stranger.frame(1, new Bazaar.Call(1)))
                .add(Script.DATAGRAM, new byte[] {0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2})
                .add(Script.DATAGRAM, new byte[] {2, 3, 0, 1, 2, 3})
                .record(RecordKind.INPUT, stranger.frame(1, new Bazaar.Bid(1, 2, "noté")))
                .add(Script.DATAGRAM, new byte[] {0, 2, 2, 0, 0, 0, 0, 1, 1, 0, 0, 0})
                .record(RecordKind.NUMBERED_INPUT, stranger.numbered(1, new Bazaar.Call(2)))
                // A receipt that reports a broken chain.
                .add(Script.DATAGRAM, new byte[] {0, 4, 2, 0, 0, 0, 0, 1, 1, 2, 0, 0});
        // Its terms are too long for a step, so it is cut into several.
        Script greet = new Script();
        ByteWriter hello = Stranger.hello("main", false, Stranger.manifest()).encode();
        greet.add(
                Script.STREAM,
                ByteBuffer.allocate(5)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(hello.size())
                        .array());
        for (int at = 0; at < hello.size(); at += 255) {
            greet.add(Script.STREAM, Arrays.copyOfRange(hello.array(), at, Math.min(hello.size(), at + 255)));
        }
        return List.of(play.toBytes(AS_PLAYER), greet.toBytes(BEFORE_THE_HELLO));
    }

    @Override
    protected boolean feed(byte[] input) throws Exception {
        Events events = new Events();
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            Room room = network.start(Server.builder(Bazaar.builder()).listener(events))
                    .open("main");
            // Enough for a state of several fragments.
            new Random(1).ints(500).forEach(x -> room.simulation().edit().spawn(new Bazaar.Spot(x)));
            Stranger stranger = new Stranger(network.transport());
            if (input.length > 0 && (input[0] & 1) == AS_PLAYER) {
                stranger.say(
                        RecordKind.HELLO,
                        Stranger.hello("main", false, Stranger.manifest()).encode());
                network.until(stranger::isWelcome);
            }
            Script.play(input, stranger.connection, () -> network.frames(1));
            long tick = room.simulation().tickNumber();
            network.frames(3);

            assertThat(events.warnings).isEmpty();
            assertThat(room.simulation().tickNumber()).isGreaterThan(tick);
            return !room.players().isEmpty();
        }
    }
}
