package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;
import java.util.Arrays;

/**
 * Checks what users give and encodes it as frames. A call that throws leaves the buffer as it was.
 *
 * <p>A command is written past the buffer's end, and added by {@link #commit}. Each {@code begin} method writes a
 * frame's header, and gives the factory that must then write the value at {@link #record}. They are small and pass on
 * only the value's class, so that the JIT can see that the value goes nowhere else.
 */
public final class FrameWriter {
    /** The highest player number. */
    public static final int MAX_PLAYERS = 64;

    private static final int NO_TYPE = -1;

    private final TypeRegistry typeRegistry;

    // The types that were last accepted. Code tends to write the same again, which then needs no lookup.
    private int lastMessage = NO_TYPE;
    private int lastComponent = NO_TYPE;
    private int[] lastSpawned = {};
    private int lastSpawnSize;

    // Of the command being written: how many of a spawn's parts it has, where its last record starts, and its end.
    private int parts;
    private int record;
    private int end;

    public FrameWriter(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
    }

    public static void checkPlayer(int player, int lowest) {
        if (player < lowest || player > MAX_PLAYERS) {
            throw new IllegalArgumentException(
                    "There is no player " + player + ". Players are 1 to " + MAX_PLAYERS + ".");
        }
    }

    /** Writes a message from, or for, a player from {@code lowestPlayer} up. */
    public void message(FrameBuffer out, int player, int lowestPlayer, Object message) {
        checkPlayer(player, lowestPlayer);
        finish(out, beginMessage(out, player, message), message);
    }

    public void spawn(FrameBuffer out, Object[] components) {
        beginSpawn(out, components);
        writeParts(out, components, 0);
        commit(out);
    }

    /** Writes the components of a spawn that has begun, from one on. */
    public void writeParts(FrameBuffer out, Object[] components, int from) {
        for (int i = from; i < components.length; i++) {
            beginPart(out, components[i]).write(components[i], out.array(), record);
        }
    }

    public void set(FrameBuffer out, Entity entity, Object component) {
        finish(out, beginSet(out, entity, component), component);
    }

    public void singleton(FrameBuffer out, Object component) {
        int type = writable(typeRegistry.singleton(TypeRegistry.classOf(component)));
        finish(out, begin(out, out.size, FrameKind.COMPONENT, 0, type), component);
    }

    public void remove(FrameBuffer out, Entity entity, Class<?> component) {
        out.size = withOperand(out, FrameKind.REMOVE, componentType(component), Values.bitsOf(entity), 0);
    }

    public void destroy(FrameBuffer out, Entity entity) {
        long handle = Values.bitsOf(entity);
        if (typeRegistry.isView() && handle != 0 && (int) handle >= 0) {
            throw notTheViews(handle);
        }
        out.size = withOperand(out, FrameKind.DESTROY, 0, handle, 0);
    }

    private static IllegalArgumentException notTheViews(long entity) {
        return new IllegalArgumentException(Entity.fromBits(entity)
                + " is the simulation's, so a view cannot destroy it. Send an input message instead.");
    }

    public RecordFactory<Object> beginMessage(FrameBuffer out, int player, Object message) {
        return begin(out, out.size, FrameKind.MESSAGE, player, messageType(TypeRegistry.classOf(message)));
    }

    public RecordFactory<Object> beginDelayed(FrameBuffer out, int delayTicks, Object message) {
        return begin(out, delay(out, delayTicks), FrameKind.MESSAGE, 0, messageType(TypeRegistry.classOf(message)));
    }

    private int delay(FrameBuffer out, int ticks) {
        if (ticks < 1) {
            throw new IllegalArgumentException(
                    "A loopback's delay is " + ticks + " ticks. Give at least 1, which is the next tick.");
        }
        return ticks == 1 ? out.size : withOperand(out, FrameKind.DELAY, 0, ticks, 0);
    }

    public RecordFactory<Object> beginSet(FrameBuffer out, Entity entity, Object component) {
        return beginSet(out, componentType(TypeRegistry.classOf(component)), Values.bitsOf(entity));
    }

    private RecordFactory<Object> beginSet(FrameBuffer out, int type, long entity) {
        RecordFactory<Object> factory = factory(type);
        record = withOperand(out, FrameKind.SET, type, entity, factory.size());
        end = record + factory.size();
        return factory;
    }

    /** Begins a spawn, and gives the number of its parts. */
    public int beginSpawn(FrameBuffer out, Object[] components) {
        Values.checkPresent(components, "The list of components");
        beginSpawn(out, components.length);
        return components.length;
    }

    private void beginSpawn(FrameBuffer out, int count) {
        parts = 0;
        end = withOperand(out, FrameKind.SPAWN, 0, count, 0);
    }

    /** Begins the next component of a spawn. */
    public RecordFactory<Object> beginPart(FrameBuffer out, Object component) {
        return begin(out, end, FrameKind.COMPONENT, 0, partType(TypeRegistry.classOf(component)));
    }

    /** Where the record of the frame that was last begun goes. */
    public int record() {
        return record;
    }

    public void commit(FrameBuffer out) {
        out.size = end;
    }

    private void finish(FrameBuffer out, RecordFactory<Object> factory, Object value) {
        factory.write(value, out.array(), record);
        commit(out);
    }

    /** Begins a frame that has a record and no operand. */
    private RecordFactory<Object> begin(FrameBuffer out, int at, FrameKind kind, int player, int type) {
        RecordFactory<Object> factory = factory(type);
        record = at + FrameRef.HEADER_SIZE;
        end = record + factory.size();
        out.reserve(end);
        LittleEndian.putLong(out.bytes, at, FrameRef.header(kind, player, type, factory.size()));
        return factory;
    }

    /** Writes a header and an operand past the buffer's end, and gives the position after them. */
    private static int withOperand(FrameBuffer out, FrameKind kind, int type, long operand, int recordSize) {
        int at = out.size;
        out.reserve(at + FrameRef.HEADER_SIZE + Long.BYTES + recordSize);
        byte[] bytes = out.bytes;
        LittleEndian.putLong(bytes, at, FrameRef.header(kind, 0, type, Long.BYTES + recordSize));
        LittleEndian.putLong(bytes, at + FrameRef.HEADER_SIZE, operand);
        return at + FrameRef.HEADER_SIZE + Long.BYTES;
    }

    @SuppressWarnings("unchecked") // It is only given a value of the class by which its number was found.
    private RecordFactory<Object> factory(int type) {
        return (RecordFactory<Object>) typeRegistry.factory(type);
    }

    private int partType(Class<?> type) {
        if (parts >= lastSpawnSize || !is(lastSpawned[parts], type)) {
            acceptPart(type);
        }
        return lastSpawned[parts++];
    }

    private void acceptPart(Class<?> type) {
        for (int earlier = 0; earlier < parts; earlier++) {
            if (is(lastSpawned[earlier], type)) {
                throw new IllegalArgumentException(type.getSimpleName()
                        + " is given twice, but an entity has one component of a type. Leave one out.");
            }
        }
        if (parts == lastSpawned.length) {
            lastSpawned = Arrays.copyOf(lastSpawned, parts * 2 + 4);
        }
        lastSpawned[parts] = writable(typeRegistry.component(type));
        lastSpawnSize = parts + 1;
    }

    private int messageType(Class<?> type) {
        if (!is(lastMessage, type)) {
            lastMessage = typeRegistry.message(type);
        }
        return lastMessage;
    }

    private int componentType(Class<?> type) {
        if (!is(lastComponent, type)) {
            lastComponent = writable(typeRegistry.component(type));
        }
        return lastComponent;
    }

    private boolean is(int number, Class<?> type) {
        return number != NO_TYPE && typeRegistry.factory(number).type() == type;
    }

    private int writable(int type) {
        if (typeRegistry.isReplicated(type)) {
            throw new IllegalArgumentException(typeRegistry.factory(type).name()
                    + " is the simulation's, so a view cannot change it. Use a component with"
                    + " scope = VIEW, or send an input message.");
        }
        return type;
    }
}
