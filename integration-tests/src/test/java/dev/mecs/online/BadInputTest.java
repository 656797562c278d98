package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.GameManifest;
import dev.mecs.runtime.internal.net.protocol.Hello;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.spi.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What no honest client sends closes that connection alone, with a reason. */
class BadInputTest {
    private static final int RECORD_START = 8;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private Server server;
    private Room room;
    private Guest honest;
    private Stranger stranger;

    @BeforeEach
    void open() throws IOException {
        server = network.start(Server.builder(Bazaar.builder())
                .listener(events)
                .maxInputsPerSecond(100)
                .maxBacklog(100_000));
        room = server.open("main");
        honest = network.join();
        stranger = new Stranger(network.transport());
    }

    @AfterEach
    void theOthersGoOn() throws Exception {
        honest.call();
        network.until(honest::isAnswered, honest);
        network.until(() -> server.stats().connections() == 1, honest);
        network.converge(room, honest);
        honest.checkCalls();
        assertThat(honest.diary.essays).isEmpty();
        assertThat(events.warnings).isEmpty();
        network.close();
    }

    private void enter(boolean watching) {
        stranger.say(
                RecordKind.HELLO,
                Stranger.hello("main", watching, Stranger.manifest()).encode());
        network.until(stranger::isWelcome, honest);
    }

    private String reason() {
        network.until(() -> stranger.reason() != null, honest);
        return stranger.reason();
    }

    private String reasonAfter(FrameBuffer input) {
        enter(false);
        stranger.say(RecordKind.INPUT, input);
        String reason = reason();
        assertThat(events.leaves).containsExactly("2: " + reason);
        assertThat(server.stats().droppedClients()).isEqualTo(1);
        return reason;
    }

    @ParameterizedTest
    @CsvSource({
        "-1, false",
        "1000000000, false",
        "2147483647, false",
        "-1, true",
        "1000000000, true",
        "2147483647, true"
    })
    void aClaimedLengthIsRefusedUnread(int length, boolean seated) {
        if (seated) enter(false);
        stranger.raw(ByteBuffer.allocate(16)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(length)
                .array());
        assertThat(reason()).startsWith("A record claims " + length + " bytes, but may have ");
    }

    @Test
    void aShortRecordCannotReadTheBytesAroundIt() {
        // A hello of six bytes whose room claims 100, with enough after it in the same buffer.
        byte[] bytes = Arrays.copyOf(new byte[] {6, 0, 0, 0, 0, Hello.PROTOCOL, 100, 'm', 'a', 'i', 'n'}, 200);
        stranger.raw(bytes);
        assertThat(reason()).isEqualTo("A length claims more bytes than there are.");
    }

    @Test
    void aShortFrameCannotReadTheOneBefore() {
        enter(false);
        FrameBuffer essay = stranger.frame(2, new Bazaar.Essay("earlier".repeat(20)));
        stranger.say(RecordKind.INPUT, essay);
        essay.truncate(RECORD_START + 6);
        stranger.say(RecordKind.INPUT, essay);
        assertThat(reason()).isEqualTo("A frame has the wrong length.");
    }

    @Test
    void aTextLongerThanItsCapacity() {
        FrameBuffer bid = stranger.frame(2, new Bazaar.Bid(1, 1, ""));
        bid.array()[RECORD_START + Float.BYTES + Double.BYTES] = 101;
        assertThat(reasonAfter(bid)).isEqualTo("A Bid holds an impossible length, constant or text.");
    }

    @ParameterizedTest
    @CsvSource({"NaN, 0, Bid.price is NaN", "Infinity, 0, Bid.price is Infinity", "0, -Infinity, Bid.tip is -Infinity"})
    void aFloatThatIsNotFinite(float price, double tip, String start) {
        assertThat(reasonAfter(stranger.frame(2, new Bazaar.Bid(price, tip, ""))))
                .isEqualTo(start + ", but input must be finite.");
    }

    @Test
    void whatTheConstructorRefuses() {
        FrameBuffer bid = stranger.frame(2, new Bazaar.Bid(1, 1, ""));
        LittleEndian.putInt(bid.array(), RECORD_START, Float.floatToIntBits(-1));
        assertThat(reasonAfter(bid)).isEqualTo("Bid refuses that: no negative prices");
    }

    @Test
    void aMessageThatIsNoInput() {
        assertThat(reasonAfter(stranger.frame(2, new PlayerLeft(1)))).contains("may not send PlayerLeft");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void inputInAnothersName(int player) {
        assertThat(reasonAfter(stranger.frame(player, new Bazaar.Call(9))))
                .isEqualTo("An input claims to be another player's.");
    }

    @Test
    void aSecondFrameBehindAnHonestOne() {
        FrameBuffer frames = stranger.frame(2, new Bazaar.Call(1));
        frames.append(stranger.frame(0, new Bazaar.Flood(1, 1)));
        assertThat(reasonAfter(frames)).isEqualTo("An input is not one frame.");
    }

    @Test
    void aCommand() {
        FrameBuffer destroy = new FrameBuffer();
        new FrameRef().append(destroy, FrameKind.DESTROY, 0, 0, 1L << 32, 0);
        assertThat(reasonAfter(destroy)).isEqualTo("A frame is in the wrong queue.");
    }

    @Test
    void inputFromAWatcher() {
        enter(true);
        stranger.say(RecordKind.INPUT, stranger.frame(0, new Bazaar.Call(1)));
        assertThat(reason()).isEqualTo("A watcher sent input.");
    }

    @Test
    void inputBeforeTheHello() {
        stranger.say(RecordKind.INPUT, stranger.frame(1, new Bazaar.Call(1)));
        assertThat(reason()).isEqualTo("A record is out of place.");
    }

    @Test
    void tooManyInputs() {
        enter(false);
        for (int i = 1; i <= 490; i++) {
            stranger.say(RecordKind.INPUT, stranger.frame(2, new Bazaar.Call(i)));
        }
        network.frames(2, honest);
        assertThat(stranger.reason()).isNull();
        for (int i = 1; i <= 20; i++) {
            stranger.say(RecordKind.INPUT, stranger.frame(2, new Bazaar.Call(i)));
        }
        assertThat(reason()).isEqualTo("The client sent more than 100 inputs a second.");
    }

    @Test
    void tooManyDatagrams() {
        enter(false);
        for (int frame = 0; frame < 100; frame++) {
            for (int i = 0; i < 200; i++) {
                stranger.channel.writeDatagram(new byte[] {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
            }
            network.frames(1, honest);
        }
        assertThat(reason()).isEqualTo("The client sent more than 2000 datagrams a second.");
    }

    @Test
    void aFloodOfBytes() {
        enter(false);
        stranger.raw(new byte[5 << 20]);
        assertThat(reason()).isAnyOf("More than 2 MiB arrived at once.", "A record is out of place.");
    }

    @Test
    void aClientThatNeverConfirmsItsMessages() {
        enter(false);
        room.simulation().submit(new Bazaar.Flood(2, 200));
        assertThat(reason()).startsWith("More than 100000 bytes were waiting for this client.");
    }

    @Test
    void aReceiptForWhatWasNeverSent() {
        enter(false);
        stranger.channel.writeDatagram(new byte[] {0, 1, 0, 0, 0, 0, 100, 0, 0, 0});
        assertThat(reason()).isEqualTo("A receipt confirms more than was sent.");
    }

    @Test
    void silenceInTheHandshakeIsNoRefusalSinceAClientsSpareConnectionsAreSilent() {
        assertThat(reason()).isEqualTo("The handshake took more than 10 s.");
        assertThat(events.refusals).isEmpty();
        assertThat(server.stats().refusedClients()).isEqualTo(0);
    }

    @Test
    void aRoomsNameThatIsAPath() {
        stranger.say(
                RecordKind.HELLO,
                Stranger.hello("../\u001b[2Jx", false, Stranger.manifest()).encode());
        assertThat(reason()).startsWith("\"../ [2Jx\" cannot name a room.");
        assertThat(events.refusals).containsExactly(stranger.reason());
    }

    @Test
    void anotherProtocol() {
        ByteWriter hello = new ByteWriter();
        hello.varint(1);
        stranger.say(RecordKind.HELLO, hello);
        assertThat(reason()).startsWith("The server speaks protocol 2, but the client 1.");
    }

    @Test
    void anotherSchemaIsToldTypeByType() {
        Map<String, String> types = new LinkedHashMap<>(Stranger.manifest().types());
        types.put("dev.mecs.online.Bazaar.Spot", "SHARED component (float x)");
        types.put("demo.Extra", "message ()");
        types.remove("dev.mecs.online.Bazaar.Shield");
        stranger.say(
                RecordKind.HELLO,
                Stranger.hello(
                                "main",
                                false,
                                new GameManifest(Stranger.manifest().game(), 30, types, Map.of()))
                        .encode());

        assertThat(reason()).contains("the tick rate is 60 on the server, but 30 on the client");
        assertThat(reason())
                .contains("Bazaar.Spot is SHARED component (int x) on the server,"
                        + " but SHARED component (float x) on the client");
        assertThat(reason()).contains("only the server has dev.mecs.online.Bazaar.Shield");
        assertThat(reason()).contains("only the client has demo.Extra");
    }

    @Test
    void damagedRecordsAndDatagramsNeverReachTheRoom() {
        Random random = new Random(1);
        stranger.channel.close();
        for (int round = 0; round < 300; round++) {
            stranger = new Stranger(network.transport());
            ByteWriter hello =
                    Stranger.hello("main", false, Stranger.manifest()).encode();
            FrameBuffer input = stranger.frame(2, new Bazaar.Bid(1, 2, "note"));
            byte[] receipt = {0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1};
            byte[] damaged = List.of(hello.array(), input.array(), receipt).get(round % 3);
            // Not the room's name or the ticket, where any letter will do.
            damaged[round % 3 == 0 ? 27 + random.nextInt(60) : random.nextInt(Math.min(24, damaged.length))] =
                    (byte) random.nextInt();
            stranger.say(RecordKind.HELLO, hello);
            network.until(() -> stranger.isWelcome() || stranger.reason() != null, honest);
            stranger.say(RecordKind.INPUT, input);
            stranger.channel.writeDatagram(receipt);
            stranger.connection.close(CloseReason.of("Done."));
            network.frames(2, honest);
        }
        assertThat(server.stats().droppedClients()).isGreaterThan(30);
        assertThat(server.stats().refusedClients()).isGreaterThan(30);
    }

    @Test
    void longIdlenessIsNoLicenceForAFlood() throws IOException {
        Guest idler = network.join();
        network.pass(100 * 60 * SimulatedNetwork.FRAME);
        network.cut();
        for (int i = 0; i < 6000; i++) {
            idler.call();
        }
        network.frames(60, idler, honest);
        assertThat(idler.reason()).isEqualTo("The client sent more than 100 inputs a second.");
    }

    @Test
    void inputThatPilesUpInAPausedRoom() throws IOException {
        Guest writer = network.join();
        room.runner().pause();
        for (int frame = 0; frame < 9000; frame++) {
            writer.view.send(new Bazaar.Essay("x".repeat(510)));
            network.frames(1, honest, writer);
        }
        room.runner().resume();
        assertThat(writer.reason()).isEqualTo("This view sent more than 4 MiB of input for one tick. Send less.");
    }
}
