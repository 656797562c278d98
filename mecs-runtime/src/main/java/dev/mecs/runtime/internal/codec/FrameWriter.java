package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;
import org.jspecify.annotations.Nullable;

/** Checks what users give and encodes it as frames. A call that throws leaves the buffer as it was. */
public final class FrameWriter {
    /** The highest player number. */
    public static final int MAX_PLAYERS = 64;

    private static final int NO_TYPE = -1;

    private final TypeRegistry typeRegistry;
    private final FrameRef frameRef = new FrameRef();

    // The types that were last accepted. Code tends to write the same again, which then needs no lookup.
    private int lastMessage = NO_TYPE;
    private int lastComponent = NO_TYPE;
    private int[] lastSpawned = {};
    private int lastSpawnSize;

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
        record(out, out.size(), FrameKind.MESSAGE, player, messageType(message), 0, message);
    }

    public void loopback(FrameBuffer out, Object message, int delayTicks) {
        if (delayTicks < 1) {
            throw new IllegalArgumentException(
                    "A loopback's delay is " + delayTicks + " ticks. Give at least 1, which is the next tick.");
        }
        int type = messageType(message);
        int start = out.size();
        if (delayTicks > 1) {
            frameRef.append(out, FrameKind.DELAY, 0, 0, delayTicks, 0);
        }
        record(out, start, FrameKind.MESSAGE, 0, type, 0, message);
    }

    public void spawn(FrameBuffer out, Object[] components) {
        Values.checkPresent(components, "The list of components");
        if (!isLikeLastSpawn(components)) {
            acceptSpawn(components);
        }
        int start = out.size();
        frameRef.append(out, FrameKind.SPAWN, 0, 0, components.length, 0);
        try {
            for (int i = 0; i < components.length; i++) {
                RecordFactory<?> factory = typeRegistry.factory(lastSpawned[i]);
                write(
                        factory,
                        components[i],
                        frameRef.append(out, FrameKind.COMPONENT, 0, lastSpawned[i], 0, factory.size()));
            }
        } catch (RuntimeException | Error e) {
            out.truncate(start);
            throw e;
        }
    }

    private boolean isLikeLastSpawn(@Nullable Object[] components) {
        if (components.length != lastSpawnSize) {
            return false;
        }
        for (int i = 0; i < components.length; i++) {
            Object component = components[i];
            if (component == null || typeRegistry.factory(lastSpawned[i]).type() != component.getClass()) return false;
        }
        return true;
    }

    private void acceptSpawn(Object[] components) {
        lastSpawnSize = 0;
        if (components.length > lastSpawned.length) {
            lastSpawned = new int[components.length];
        }
        for (int i = 0; i < components.length; i++) {
            Class<?> type = TypeRegistry.classOf(components[i]);
            for (int earlier = 0; earlier < i; earlier++) {
                if (components[earlier].getClass() == type) {
                    throw new IllegalArgumentException(type.getSimpleName()
                            + " is given twice, but an entity has one component of a type. Leave one out.");
                }
            }
            lastSpawned[i] = writable(typeRegistry.component(type));
        }
        lastSpawnSize = components.length;
    }

    public void set(FrameBuffer out, Entity entity, Object component) {
        record(
                out,
                out.size(),
                FrameKind.SET,
                0,
                componentType(TypeRegistry.classOf(component)),
                TypeRegistry.bitsOf(entity),
                component);
    }

    public void singleton(FrameBuffer out, Object component) {
        record(
                out,
                out.size(),
                FrameKind.COMPONENT,
                0,
                writable(typeRegistry.singleton(TypeRegistry.classOf(component))),
                0,
                component);
    }

    public void remove(FrameBuffer out, Entity entity, Class<?> component) {
        frameRef.append(out, FrameKind.REMOVE, 0, componentType(component), TypeRegistry.bitsOf(entity), 0);
    }

    public void destroy(FrameBuffer out, Entity entity) {
        long handle = TypeRegistry.bitsOf(entity);
        if (typeRegistry.isView() && handle != 0 && entity.index() >= 0) {
            throw new IllegalArgumentException(
                    entity + " is the simulation's, so a view cannot destroy it. Send an input message instead.");
        }
        frameRef.append(out, FrameKind.DESTROY, 0, 0, handle, 0);
    }

    private int messageType(Object message) {
        Class<?> type = TypeRegistry.classOf(message);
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

    private void record(
            FrameBuffer out, int rollback, FrameKind kind, int player, int type, long operand, Object value) {
        RecordFactory<?> factory = typeRegistry.factory(type);
        boolean written = false;
        try {
            write(factory, value, frameRef.append(out, kind, player, type, operand, factory.size()));
            written = true;
        } finally {
            if (!written) {
                out.truncate(rollback);
            }
        }
    }

    @SuppressWarnings("unchecked") // The factory was found by the value's class.
    private static <T> void write(RecordFactory<T> factory, Object value, Cells cells) {
        factory.write((T) value, cells);
    }
}
