package dev.mecs.runtime.bytes;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.SchemaFormat;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecordFactory;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferOverflowException;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesOut;

/**
 * Writes and reads the components and messages of one game, with its generated serializers. Each is the frame that a
 * snapshot or a recording would hold, followed by its type's signature and a checksum.
 *
 * <p>A call that throws leaves the position of the bytes where it was. A later version of the game reads every record
 * whose type has the same id and fields, whatever other types have come or gone. Any number of threads may share an
 * instance.
 */
@SuppressWarnings("exports") // A transitive requirement would make every modular game compile against Chronicle Bytes.
public final class RecordBytes {
    private static final ThreadLocal<CheckedFrame> FRAMES = ThreadLocal.withInitial(CheckedFrame::new);

    private final TypeRegistry types;
    private final SchemaCodec schemaCodec;
    private final int[] signatures;

    private RecordBytes(GameDescriptor game) {
        types = TypeRegistry.of(game);
        schemaCodec = types.schemaCodec();
        signatures = schemaCodec.schema().types().stream()
                .mapToInt(SchemaFormat::signature)
                .toArray();
    }

    /** Makes the codec of a game. That takes time for each of its types, so keep the result. */
    public static RecordBytes of(GameRegistry game) {
        return new RecordBytes(GameDescriptor.of(game));
    }

    /**
     * Appends a component or a message.
     *
     * @throws IllegalArgumentException if it is not of this game, or a field is null or past its capacity
     * @throws BufferOverflowException if the bytes have no room for all of it
     */
    public void write(BytesOut<?> out, Object record) {
        int type = types.indexOf(TypeRegistry.classOf(record));
        @SuppressWarnings("unchecked") // It was found by the record's class.
        RecordFactory<Object> factory = (RecordFactory<Object>) types.factory(type);
        FRAMES.get().write(out, kindOf(factory), type, signatures[type], factory, record);
    }

    /**
     * Reads the next component or message.
     *
     * @throws EOFException if the bytes end before it does. Read again when more have come
     * @throws IOException with the cause, if it is damaged, its type has changed or is not in this game, or its
     *     constructor refuses it
     */
    public Object read(BytesIn<?> in) throws IOException {
        return read(in, Object.class);
    }

    /**
     * Like {@link #read(BytesIn)}, for a record that must be of that class or interface.
     *
     * @throws IOException also if it is of another
     */
    public <T> T read(BytesIn<?> in, Class<T> expected) throws IOException {
        long start = in.readPosition();
        CheckedFrame frame = FRAMES.get();
        frame.read(in);
        try {
            return expected.cast(decode(frame, expected));
        } catch (IllegalArgumentException refusal) {
            in.readPosition(start);
            throw new IOException("The record at byte " + start + " cannot be read. " + refusal.getMessage(), refusal);
        }
    }

    /**
     * Passes over the next record, which may be one that {@link #read} has refused for its type or its values.
     *
     * @throws IOException if it is cut short or damaged, since its end is then unknown
     */
    public static void skip(BytesIn<?> in) throws IOException {
        FRAMES.get().read(in);
    }

    private Object decode(CheckedFrame frame, Class<?> expected) {
        int type = typeOf(frame);
        RecordFactory<?> factory = types.factory(type);
        if (!expected.isAssignableFrom(factory.type())) {
            throw new IllegalArgumentException(
                    "It is a " + factory.name() + ", not a " + expected.getSimpleName() + ".");
        }
        if (!frame.holds(kindOf(factory), factory.size())) {
            throw new IllegalArgumentException("Its header is not that of a " + factory.name() + ".");
        }
        schemaCodec.layout(type).check(frame.ref());
        return TypeRegistry.construct(factory, frame.ref());
    }

    /** The frame's number is right unless another version of the game wrote it. The signature decides. */
    private int typeOf(CheckedFrame frame) {
        int signature = frame.signature();
        int written = frame.ref().type();
        if (written >= 0 && written < signatures.length && signatures[written] == signature) {
            return written;
        }
        for (int type = 0; type < signatures.length; type++) {
            if (signatures[type] == signature) return type;
        }
        throw new IllegalArgumentException("Its type is not in " + types.game().name()
                + ", or has other fields or another id now. Read it with the version that wrote it, or skip it.");
    }

    private static FrameKind kindOf(RecordFactory<?> factory) {
        return factory instanceof MessageFactory ? FrameKind.MESSAGE : FrameKind.COMPONENT;
    }
}
