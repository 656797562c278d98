package dev.mecs.sample.bench.bytes;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.RecordSerializer;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import dev.mecs.runtime.bytes.RecordBytes;
import dev.mecs.sample.bench.Measured;
import dev.mecs.sample.bench.bytes.Range.Shot;
import dev.mecs.sample.bench.bytes.Range.Weapon;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import net.openhft.chronicle.bytes.Bytes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Writes one message with its type into a reused buffer, and reads it back without being told the type. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class BytesBenchmark extends Measured {
    private static final int BUFFER_SIZE = 256;

    /** The message is in a field, so that the JIT cannot fold its values. */
    public abstract static class RoundTrip {
        Object message = new Shot(123_456, 12.5f, -3.25f, (short) 40, Weapon.SLING, true);

        abstract Object run() throws IOException;

        @TearDown
        public void checkResult() throws IOException {
            check(run().equals(message), "the message");
        }
    }

    /** Through Chronicle Bytes, with a checksum. */
    @State(Scope.Thread)
    public static class InMecs extends RoundTrip {
        @Param({"native", "heap"})
        public String memory;

        private final RecordBytes records = RecordBytes.of(RangeRegistry.get());
        private Bytes<?> bytes;

        @Setup
        public void start() {
            bytes = memory.equals("native")
                    ? Bytes.allocateElasticDirect(BUFFER_SIZE)
                    : Bytes.allocateElasticOnHeap(BUFFER_SIZE);
        }

        @Override
        Object run() throws IOException {
            bytes.clear();
            records.write(bytes, message);
            return records.read(bytes);
        }
    }

    /** Through Kryo, with registered classes, no tracking of references, and no checksum. */
    @State(Scope.Thread)
    public static class InKryo extends RoundTrip {
        @Param({"unsafe", "plain"})
        public String buffers;

        /** Kryo's own serializer of records, or one that its user has written for this type. */
        @Param({"record", "handWritten"})
        public String serializer;

        private final Kryo kryo = new Kryo();
        private Output output;
        private Input input;

        @Setup
        public void start() {
            kryo.setReferences(false);
            kryo.register(Weapon.class);
            RecordSerializer<Shot> own = new RecordSerializer<>(Shot.class);
            own.setFixedFieldTypes(true);
            kryo.register(Shot.class, serializer.equals("record") ? own : new ShotSerializer());
            byte[] buffer = new byte[BUFFER_SIZE];
            output = buffers.equals("unsafe") ? new UnsafeOutput(buffer) : new Output(buffer);
            input = buffers.equals("unsafe") ? new UnsafeInput(buffer) : new Input(buffer);
            output.setVariableLengthEncoding(false);
            input.setVariableLengthEncoding(false);
        }

        @Override
        Object run() {
            output.reset();
            kryo.writeClassAndObject(output, message);
            input.reset();
            return kryo.readClassAndObject(input);
        }
    }

    private static final class ShotSerializer extends Serializer<Shot> {
        private static final Weapon[] WEAPONS = Weapon.values();

        @Override
        @SuppressWarnings("EnumOrdinal")
        public void write(Kryo kryo, Output out, Shot shot) {
            out.writeLong(shot.tick());
            out.writeFloat(shot.x());
            out.writeFloat(shot.y());
            out.writeShort(shot.damage());
            out.writeByte(shot.weapon().ordinal());
            out.writeBoolean(shot.charged());
        }

        @Override
        public Shot read(Kryo kryo, Input in, Class<? extends Shot> type) {
            return new Shot(
                    in.readLong(),
                    in.readFloat(),
                    in.readFloat(),
                    in.readShort(),
                    WEAPONS[in.readByte()],
                    in.readBoolean());
        }
    }

    @Benchmark
    public Object mecs(InMecs trip) throws IOException {
        return trip.run();
    }

    @Benchmark
    public Object kryo(InKryo trip) {
        return trip.run();
    }
}
