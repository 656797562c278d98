package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.delta.BitWriter;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.delta.WholeRecords;
import dev.mecs.runtime.internal.net.protocol.Connection;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What no honest server sends ends the client with a reason, and never reaches its view. */
class BadServerTest {
    private static final int RESET = 2;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final TypeRegistry typeRegistry = TypeRegistry.of((GameDescriptor) BazaarRegistry.get());

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    /** Why a client fails to join a server that welcomes it and then does this. */
    private String failure(Consumer<Connection> script) throws IOException {
        network.impersonateServer(script);
        return assertThrows(Exception.class, () -> Guest.join(network.client().reconnectFor(Duration.ZERO)))
                .getMessage();
    }

    private static void fragment(Connection connection, long count, ByteWriter bytes) {
        ByteWriter out = connection.beginFragment();
        out.varint(1);
        out.varint(count);
        out.varint(0);
        out.flag(true);
        out.append(bytes);
        connection.writeDatagram();
    }

    /** A whole state of one entity with one component. */
    private Consumer<Connection> state(int index, Class<?> component, long value) {
        int type = typeRegistry.indexOf(component);
        ByteWriter delta = new ByteWriter();
        LongStream.of(RESET, 0).forEach(delta::varint);
        BitWriter bits = new BitWriter().into(delta);
        IntStream.of(index + 1, 0, 1, 0, type + 1, 0).forEach(bits::number);
        WholeRecords records = new WholeRecords(typeRegistry.size());
        RecordLanes record = RecordLanes.byNumber(typeRegistry, typeRegistry.size())[type];
        for (int lane = 0; record != null && lane < record.count(); lane++) {
            records.write(bits, record, lane, (int) (value >>> lane * Integer.SIZE));
        }
        bits.number(0);
        bits.finish();
        return connection -> fragment(connection, 1, delta);
    }

    @Test
    void anIndexThatWouldTakeGigabytes() throws IOException {
        assertThat(failure(state(1 << 29, Bazaar.Spot.class, 0)))
                .isEqualTo("A room may have at most 4194304 entities.");
    }

    @Test
    void aLinkThatWouldTakeGigabytes() throws IOException {
        assertThat(failure(state(0, Bazaar.Aim.class, 1L << 32 | 1 << 29)))
                .isEqualTo("A room may have at most 4194304 entities.");
    }

    @Test
    void aMessageAsAComponent() throws IOException {
        assertThat(failure(state(0, Bazaar.Echo.class, 0))).isEqualTo("A delta holds a type that is never sent.");
    }

    @Test
    void aDeltaOfTerabytes() throws IOException {
        assertThat(failure(connection -> fragment(connection, 1L << 30, new ByteWriter())))
                .endsWith("A number is out of range.");
    }

    @Test
    void aRecordOfGigabytes() throws IOException {
        assertThat(failure(connection -> connection.channel().write(new byte[] {-1, -1, -1, 127, 4})))
                .contains("A record claims 2147483647 bytes");
    }

    @Test
    void noStateAtAll() throws IOException {
        assertThat(failure(connection -> {})).endsWith("Nothing arrived for 10 s.");
    }
}
