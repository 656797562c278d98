package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks what users give and encodes it as frames. A call that throws leaves the buffer as it was.
 *
 * <p>A command is written past the buffer's end, and added by {@link #commit}.
 */
public final class FrameWriter {
    /** The highest player number. */
    public static final int MAX_PLAYERS = 64;

    private static final int NO_TYPE = -1;

    private final TypeRegistry typeRegistry;
    private final RecordFactory<?>[] factories;

    // The types that were last accepted. Code tends to write the same again, which then needs no lookup.
    private int lastMessage = NO_TYPE;
    private int lastComponent = NO_TYPE;
    private int[] lastSpawned = {};
    private int lastSpawnSize;

    // Of the command being written: how many of a spawn's parts it has, where its last record starts, and its end.
    private int parts;
    private int record;
    private int end;

    // If it is a prefab's spawn: the prefab as given and as frames, and where the components of its root end.
    private @Nullable Prefab requested;
    private @Nullable EncodedPrefab prefab;
    private int rootEnd;

    public FrameWriter(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
        factories = typeRegistry.factories();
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
        write(out, FrameKind.MESSAGE, player, message);
        commit(out);
    }

    /** The first may be a prefab. */
    public void spawn(FrameBuffer out, Object[] components) {
        Values.checkPresent(components, "The list of components");
        if (components.length > 0 && components[0] instanceof Prefab first) {
            beginPrefab(out, first);
            finishSpawn(out, components, 1);
        } else {
            begin(out, FrameKind.SPAWN, Object.class, components.length);
            finishSpawn(out, components, 0);
        }
    }

    public void spawn(FrameBuffer out, Prefab spawned, Object[] overrides) {
        Values.checkPresent(spawned, "The prefab");
        Values.checkPresent(overrides, "The list of components");
        beginPrefab(out, spawned);
        finishSpawn(out, overrides, 0);
    }

    private void finishSpawn(FrameBuffer out, Object[] components, int first) {
        for (int i = first; i < components.length; i++) {
            write(out, FrameKind.COMPONENT, 0, components[i]);
        }
        commit(out);
    }

    /** Begins a spawn with a copy of a prefab's frames. The components that follow replace its root's, or join them. */
    public void beginPrefab(FrameBuffer out, Prefab spawned) {
        // The work goes through begin, so that the JIT keeps it out of the game's method.
        requested = spawned;
        begin(out, FrameKind.SPAWN, Prefab.class, 0);
    }

    private void copyPrefab(FrameBuffer out) {
        EncodedPrefab encoded = EncodedPrefab.of(Objects.requireNonNull(requested), typeRegistry);
        // Storing a reference costs a GC barrier.
        if (prefab != encoded) prefab = encoded;
        rootEnd = out.size + encoded.rootLength;
        end = out.size + encoded.frames.length;
        out.reserve(end);
        System.arraycopy(encoded.frames, 0, out.bytes, out.size, encoded.frames.length);
    }

    private RecordFactory<Object> beginOverride(FrameBuffer out, EncodedPrefab encoded, int type) {
        RecordFactory<Object> factory = factory(type);
        int replaced = encoded.recordOf(type);
        if (replaced >= 0) {
            record = out.size + replaced;
        } else {
            insertComponent(out, type, factory.size());
        }
        return factory;
    }

    /** Makes room after the root's last component, which is before its children. */
    private void insertComponent(FrameBuffer out, int type, int size) {
        int length = FrameRef.HEADER_SIZE + size;
        out.reserve(end + length);
        byte[] bytes = out.bytes;
        if (end > rootEnd) System.arraycopy(bytes, rootEnd, bytes, rootEnd + length, end - rootEnd);
        int count = out.size + FrameRef.HEADER_SIZE;
        LittleEndian.putLong(bytes, count, LittleEndian.getLong(bytes, count) + 1);
        LittleEndian.putLong(bytes, rootEnd, FrameRef.header(FrameKind.COMPONENT, 0, type, size));
        record = rootEnd + FrameRef.HEADER_SIZE;
        rootEnd += length;
        end += length;
    }

    public void set(FrameBuffer out, Entity entity, Object component) {
        write(out, FrameKind.SET, Values.bitsOf(entity), component);
        commit(out);
    }

    public void setFor(FrameBuffer out, Entity entity, Object component, int ticks) {
        write(out, FrameKind.SET_FOR, Values.bitsOf(entity), component);
        commitFor(out, ticks);
    }

    public void singleton(FrameBuffer out, Object component) {
        int type = writable(typeRegistry.singleton(TypeRegistry.classOf(component)));
        beginRecord(out, out.size, FrameKind.COMPONENT, 0, type).write(component, out.array(), record);
        commit(out);
    }

    public void remove(FrameBuffer out, Entity entity, Class<?> component) {
        begin(out, FrameKind.REMOVE, component, Values.bitsOf(entity));
        commit(out);
    }

    public void destroy(FrameBuffer out, Entity entity) {
        begin(out, FrameKind.DESTROY, Object.class, Values.bitsOf(entity));
        commit(out);
    }

    private void write(FrameBuffer out, FrameKind kind, long operand, Object value) {
        begin(out, kind, TypeRegistry.classOf(value), operand).write(value, out.array(), record);
    }

    /**
     * Checks a command or a message, and writes all but its record. It gives the factory that must then write that at
     * {@link #record}, if there is one.
     *
     * <p>This is one long method on purpose. The JIT inlines none of over 325 bytes, so a command adds only a call and
     * its serializer to a game's method, which so stays small enough to be inlined into its loop.
     *
     * @param kind a {@code COMPONENT} continues the spawn that has begun, and a {@code DELAY} stands for its message
     *     too
     * @param operand the kind's own, or the player of a message
     */
    public RecordFactory<Object> begin(FrameBuffer out, FrameKind kind, Class<?> type, long operand) {
        if (kind == FrameKind.SET || kind == FrameKind.REMOVE || kind == FrameKind.SET_FOR) {
            int number = lastComponent;
            if (number == NO_TYPE || factory(number).type() != type) {
                number = writable(typeRegistry.component(type));
                lastComponent = number;
            }
            RecordFactory<Object> factory = factory(number);
            int ticks = kind == FrameKind.SET_FOR ? Integer.BYTES : 0;
            int size = kind == FrameKind.REMOVE ? 0 : factory.size();
            int start = withOperand(out, kind, number, operand, ticks + size) + ticks;
            record = start;
            end = start + size;
            return factory;
        }
        if (kind == FrameKind.DELAY || kind == FrameKind.MESSAGE || kind == FrameKind.MESSAGE_ABOUT) {
            int at = out.size;
            if (kind == FrameKind.DELAY && operand != 1) {
                checkDelay(operand);
                at = withOperand(out, kind, 0, operand, 0);
            }
            int number = lastMessage;
            if (number == NO_TYPE || factory(number).type() != type) {
                number = typeRegistry.message(type);
                lastMessage = number;
            }
            if (kind == FrameKind.MESSAGE_ABOUT) return beginAbout(out, operand);
            return beginRecord(out, at, FrameKind.MESSAGE, kind == FrameKind.DELAY ? 0 : (int) operand, number);
        }
        if (kind == FrameKind.COMPONENT) {
            if (parts >= lastSpawnSize || factory(lastSpawned[parts]).type() != type) {
                acceptPart(type);
            }
            int part = lastSpawned[parts++];
            return prefab == null ? beginRecord(out, end, kind, 0, part) : beginOverride(out, prefab, part);
        }
        if (kind == FrameKind.DESTROY && isTheSimulations(operand)) {
            throw notTheViews(operand);
        }
        parts = 0;
        if (type == Prefab.class) {
            copyPrefab(out);
        } else {
            if (prefab != null) prefab = null;
            end = withOperand(out, kind, 0, operand, 0);
        }
        return factory(0);
    }

    private RecordFactory<Object> beginAbout(FrameBuffer out, long entity) {
        if (entity == 0) {
            throw new IllegalArgumentException(
                    "A message cannot be about Entity.NONE, which nobody has. Use send to reach everyone.");
        }
        RecordFactory<Object> factory = factory(lastMessage);
        record = withOperand(out, FrameKind.MESSAGE_ABOUT, lastMessage, entity, factory.size());
        end = record + factory.size();
        return factory;
    }

    private boolean isTheSimulations(long entity) {
        return typeRegistry.isView() && entity != 0 && (int) entity >= 0;
    }

    private static void checkDelay(long ticks) {
        if (ticks < 1) {
            throw new IllegalArgumentException(
                    "A loopback's delay is " + ticks + " ticks. Give at least 1, which is the next tick.");
        }
    }

    private static IllegalArgumentException notTheViews(long entity) {
        return new IllegalArgumentException(Entity.fromBits(entity)
                + " is the simulation's, so a view cannot destroy it. Send an input message instead.");
    }

    /** Where the record of the frame that was last begun goes. */
    public int record() {
        return record;
    }

    public void commit(FrameBuffer out) {
        out.size = end;
    }

    /** Like {@link #commit}, for a {@code SET_FOR}. */
    public void commitFor(FrameBuffer out, int ticks) {
        if (ticks < 1) {
            throw tooFewTicks(ticks);
        }
        LittleEndian.putInt(out.bytes, record - Integer.BYTES, ticks);
        out.size = end;
    }

    private IllegalArgumentException tooFewTicks(int ticks) {
        return new IllegalArgumentException(typeRegistry.factory(lastComponent).name() + " cannot be set for " + ticks
                + " ticks. Give at least 1, or use set to keep it and remove to end it.");
    }

    /** Continues the command with a frame that has a record and no operand. */
    private RecordFactory<Object> beginRecord(FrameBuffer out, int at, FrameKind kind, int player, int type) {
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
        return (RecordFactory<Object>) factories[type];
    }

    private void acceptPart(Class<?> type) {
        for (int earlier = 0; earlier < parts; earlier++) {
            if (typeRegistry.factory(lastSpawned[earlier]).type() == type) {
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

    private int writable(int type) {
        if (typeRegistry.isReplicated(type)) {
            throw new IllegalArgumentException(typeRegistry.factory(type).name()
                    + " is the simulation's, so a view cannot change it. Use a component with"
                    + " scope = VIEW, or send an input message.");
        }
        return type;
    }
}
