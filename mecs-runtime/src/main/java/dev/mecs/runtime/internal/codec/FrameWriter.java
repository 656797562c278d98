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

    private final Catalog catalog;
    private final Packet packet = new Packet();

    // The types that were last accepted. Code tends to write the same again, which then needs no lookup.
    private int lastMessage = NO_TYPE;
    private int lastComponent = NO_TYPE;
    private int[] lastSpawned = {};
    private int lastSpawnSize;

    public FrameWriter(Catalog catalog) {
        this.catalog = catalog;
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
            packet.append(out, FrameKind.DELAY, 0, 0, delayTicks, 0);
        }
        record(out, start, FrameKind.MESSAGE, 0, type, 0, message);
    }

    public void spawn(FrameBuffer out, Object[] components) {
        Values.checkPresent(components, "The list of components");
        if (!isLikeLastSpawn(components)) {
            acceptSpawn(components);
        }
        int start = out.size();
        packet.append(out, FrameKind.SPAWN, 0, 0, components.length, 0);
        try {
            for (int i = 0; i < components.length; i++) {
                RecordFactory<?> factory = catalog.factory(lastSpawned[i]);
                write(
                        factory,
                        components[i],
                        packet.append(out, FrameKind.COMPONENT, 0, lastSpawned[i], 0, factory.size()));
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
            if (component == null || catalog.factory(lastSpawned[i]).type() != component.getClass()) return false;
        }
        return true;
    }

    private void acceptSpawn(Object[] components) {
        lastSpawnSize = 0;
        if (components.length > lastSpawned.length) {
            lastSpawned = new int[components.length];
        }
        for (int i = 0; i < components.length; i++) {
            Class<?> type = Catalog.classOf(components[i]);
            for (int earlier = 0; earlier < i; earlier++) {
                if (components[earlier].getClass() == type) {
                    throw new IllegalArgumentException(type.getSimpleName()
                            + " is given twice, but an entity has one component of a type. Leave one out.");
                }
            }
            lastSpawned[i] = writable(catalog.component(type));
        }
        lastSpawnSize = components.length;
    }

    public void set(FrameBuffer out, Entity entity, Object component) {
        record(
                out,
                out.size(),
                FrameKind.SET,
                0,
                componentType(Catalog.classOf(component)),
                Catalog.bitsOf(entity),
                component);
    }

    public void singleton(FrameBuffer out, Object component) {
        record(
                out,
                out.size(),
                FrameKind.COMPONENT,
                0,
                writable(catalog.singleton(Catalog.classOf(component))),
                0,
                component);
    }

    public void remove(FrameBuffer out, Entity entity, Class<?> component) {
        packet.append(out, FrameKind.REMOVE, 0, componentType(component), Catalog.bitsOf(entity), 0);
    }

    public void destroy(FrameBuffer out, Entity entity) {
        long handle = Catalog.bitsOf(entity);
        if (catalog.isView() && handle != 0 && entity.index() >= 0) {
            throw new IllegalArgumentException(
                    entity + " is the simulation's, so a view cannot destroy it. Send an input message instead.");
        }
        packet.append(out, FrameKind.DESTROY, 0, 0, handle, 0);
    }

    private int messageType(Object message) {
        Class<?> type = Catalog.classOf(message);
        if (!is(lastMessage, type)) {
            lastMessage = catalog.message(type);
        }
        return lastMessage;
    }

    private int componentType(Class<?> type) {
        if (!is(lastComponent, type)) {
            lastComponent = writable(catalog.component(type));
        }
        return lastComponent;
    }

    private boolean is(int number, Class<?> type) {
        return number != NO_TYPE && catalog.factory(number).type() == type;
    }

    private int writable(int type) {
        if (catalog.isReplicated(type)) {
            throw new IllegalArgumentException(catalog.factory(type).name()
                    + " is the simulation's, so a view cannot change it. Use a component with"
                    + " scope = VIEW, or send an input message.");
        }
        return type;
    }

    private void record(
            FrameBuffer out, int rollback, FrameKind kind, int player, int type, long operand, Object value) {
        RecordFactory<?> factory = catalog.factory(type);
        boolean written = false;
        try {
            write(factory, value, packet.append(out, kind, player, type, operand, factory.size()));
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
