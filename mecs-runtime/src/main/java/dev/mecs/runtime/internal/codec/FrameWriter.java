package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;

/**
 * Checks what users give and encodes it as frames. A call that throws leaves the buffer as it was.
 *
 * <p>A command is written past the buffer's end, and added by {@link #commit}.
 */
public final class FrameWriter {
    /** The highest player number. */
    public static final int MAX_PLAYERS = 64;

    static final int NO_TYPE = -1;

    private static final long DESTROY = FrameRef.header(FrameKind.DESTROY, 0, 0, Long.BYTES);

    private final TypeRegistry typeRegistry;
    private final RecordFactory<?>[] factories;
    private final SpawnWriter spawns;

    // The types that were last accepted. Code tends to write the same again, which then needs no lookup.
    private int lastMessage = NO_TYPE;
    private int lastComponent = NO_TYPE;
    private long messageHeader;
    private long setHeader;
    private long removeHeader;

    // Of the command being written: where its record starts, and its end.
    private int record;
    private int end;

    public FrameWriter(TypeRegistry typeRegistry) {
        this.typeRegistry = typeRegistry;
        factories = typeRegistry.factories();
        spawns = new SpawnWriter(typeRegistry);
    }

    /**
     * Readies it for some calls of a game method, so that {@link #tryLoopback} and its like succeed if each call issues
     * one command of the usual type. The JIT leaves out the call of {@link #begin} where they have never failed, and
     * can then move all their checks out of the method's loop.
     */
    public void prepare(FrameBuffer out, int calls, CommandProfile usual) {
        if (lastMessage != usual.message || lastComponent != usual.component) share(usual);
        int longest = Math.max(Long.BYTES, Math.max(FrameRef.lengthOf(messageHeader), FrameRef.lengthOf(setHeader)));
        out.reserve(Math.min(ByteWriter.MAX_SIZE, out.size + calls * (FrameRef.HEADER_SIZE + longest)));
    }

    /** A module may be in several games, where a number means different types. */
    private void share(CommandProfile usual) {
        int message = usual.message;
        int component = usual.component;
        if (lastMessage == NO_TYPE && typeRegistry.isMessage(message)) acceptMessage(message);
        if (lastComponent == NO_TYPE && typeRegistry.isWritableComponent(component)) acceptComponent(component);
        if (message == NO_TYPE && lastMessage != NO_TYPE) usual.message = lastMessage;
        if (component == NO_TYPE && lastComponent != NO_TYPE) usual.component = lastComponent;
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

    public SpawnWriter spawns() {
        return spawns;
    }

    /** The first may be a prefab. */
    public void spawn(FrameBuffer out, Object[] components) {
        Values.checkPresent(components, "The list of components");
        Prefab prefab = components.length > 0 && components[0] instanceof Prefab first ? first : null;
        spawns.write(out, prefab, components, prefab == null ? 0 : 1);
    }

    public void spawn(FrameBuffer out, Prefab prefab, Object[] overrides) {
        Values.checkPresent(prefab, "The prefab");
        Values.checkPresent(overrides, "The list of components");
        spawns.write(out, prefab, overrides, 0);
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
        int type = typeRegistry.writable(typeRegistry.singleton(TypeRegistry.classOf(component)));
        beginRecord(out, out.size, FrameKind.COMPONENT, type).write(component, out.array(), record);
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
     * Checks any message, or any command but a spawn, and writes all but its record. It gives the factory that must
     * then write that at {@link #record}, if there is one.
     *
     * <p>This is one long method on purpose. The JIT inlines none of over 325 bytes, so a command adds only a call and
     * its serializer to a game's method, which so stays small enough to be inlined into its loop.
     *
     * @param kind a {@code DELAY} stands for its message too. A message for the next tick is a plain {@code MESSAGE}
     * @param operand the kind's own, or the player of a message
     */
    public RecordFactory<Object> begin(FrameBuffer out, FrameKind kind, Class<?> type, long operand) {
        int at = out.size;
        if (kind == FrameKind.MESSAGE) {
            if (!isLast(lastMessage, type)) acceptMessage(typeRegistry.message(type));
            RecordFactory<Object> factory = factory(lastMessage);
            long header = FrameRef.header(FrameKind.MESSAGE, (int) operand, lastMessage, factory.size());
            place(out, at + FrameRef.HEADER_SIZE, factory.size());
            LittleEndian.putLong(out.bytes, at, header);
            return factory;
        }

        int number = 0;
        if (kind == FrameKind.SET || kind == FrameKind.REMOVE || kind == FrameKind.SET_FOR) {
            if (!isLast(lastComponent, type)) acceptComponent(typeRegistry.writable(typeRegistry.component(type)));
            number = lastComponent;
        } else if (kind == FrameKind.DESTROY) {
            if (isForView() && operand != 0 && (int) operand >= 0) throw notTheViews(operand);
        } else {
            if (kind == FrameKind.DELAY && operand < 1) throw tooShortDelay(operand);
            if (!isLast(lastMessage, type)) acceptMessage(typeRegistry.message(type));
            if (kind == FrameKind.DELAY) return beginDelayed(out, operand);
            if (operand == 0) throw aboutNobody();
            number = lastMessage;
        }

        RecordFactory<Object> factory = factory(number);
        int size = kind.hasRecord() ? factory.size() : 0;
        long header = FrameRef.header(kind, 0, number, kind.operandSize() + size);
        place(out, at + FrameRef.HEADER_SIZE + kind.operandSize(), size);
        LittleEndian.putLong(out.bytes, at, header);
        LittleEndian.putLong(out.bytes, at + FrameRef.HEADER_SIZE, operand);
        return factory;
    }

    public boolean isForView() {
        return typeRegistry.isView();
    }

    private void acceptMessage(int type) {
        lastMessage = type;
        messageHeader = FrameRef.header(FrameKind.MESSAGE, 0, type, factories[type].size());
    }

    private void acceptComponent(int type) {
        lastComponent = type;
        setHeader = FrameRef.header(FrameKind.SET, 0, type, Long.BYTES + factories[type].size());
        removeHeader = FrameRef.header(FrameKind.REMOVE, 0, type, Long.BYTES);
    }

    /**
     * Does what {@link #begin} would for a loopback of the last type, in so little code that the JIT inlines it. It
     * gives where {@link #lastMessage} must write the record, or -1 if it could not.
     */
    public int tryLoopback(FrameBuffer out, Class<?> type) {
        if (!isLast(lastMessage, type) || !fits(out, messageHeader)) return -1;
        LittleEndian.putLong(out.bytes, out.size, messageHeader);
        return out.size + FrameRef.HEADER_SIZE;
    }

    public RecordFactory<Object> lastMessage() {
        return factory(lastMessage);
    }

    /** The same for a {@code SET}, whose record {@link #lastComponent} writes. */
    public int trySet(FrameBuffer out, long entity, Class<?> type) {
        return isLast(lastComponent, type) && fits(out, setHeader) ? beginEdit(out, setHeader, entity) : -1;
    }

    public RecordFactory<Object> lastComponent() {
        return factory(lastComponent);
    }

    /** The same for a {@code REMOVE}. It has no record, so this gives its end. */
    public int tryRemove(FrameBuffer out, long entity, Class<?> type) {
        return isLast(lastComponent, type) && fits(out, removeHeader) ? beginEdit(out, removeHeader, entity) : -1;
    }

    /** In a view, {@link #begin} must ask whether the entity is its own. */
    public int tryDestroy(FrameBuffer out, long entity) {
        return !isForView() && fits(out, DESTROY) ? beginEdit(out, DESTROY, entity) : -1;
    }

    private static boolean fits(FrameBuffer out, long header) {
        return out.size + FrameRef.HEADER_SIZE + FrameRef.lengthOf(header) <= out.bytes.length;
    }

    private static int beginEdit(FrameBuffer out, long header, long entity) {
        LittleEndian.putLong(out.bytes, out.size, header);
        LittleEndian.putLong(out.bytes, out.size + FrameRef.HEADER_SIZE, entity);
        return out.size + FrameRef.HEADER_SIZE + Long.BYTES;
    }

    private boolean isLast(int number, Class<?> type) {
        return number >= 0 && factories[number].type() == type;
    }

    /** Makes room for a command whose record has that start and size. */
    private void place(FrameBuffer out, int start, int size) {
        record = start;
        end = start + size;
        out.reserve(end);
    }

    private RecordFactory<Object> beginDelayed(FrameBuffer out, long ticks) {
        RecordFactory<Object> factory =
                beginRecord(out, out.size + FrameRef.HEADER_SIZE + Long.BYTES, FrameKind.MESSAGE, lastMessage);
        LittleEndian.putLong(out.bytes, out.size, FrameRef.header(FrameKind.DELAY, 0, 0, Long.BYTES));
        LittleEndian.putLong(out.bytes, out.size + FrameRef.HEADER_SIZE, ticks);
        return factory;
    }

    /** Begins a frame that has a record, and neither a player nor an operand. */
    private RecordFactory<Object> beginRecord(FrameBuffer out, int at, FrameKind kind, int type) {
        RecordFactory<Object> factory = factory(type);
        place(out, at + FrameRef.HEADER_SIZE, factory.size());
        LittleEndian.putLong(out.bytes, at, FrameRef.header(kind, 0, type, factory.size()));
        return factory;
    }

    private static IllegalArgumentException aboutNobody() {
        return new IllegalArgumentException(
                "A message cannot be about Entity.NONE, which nobody has. Use send to reach everyone.");
    }

    private static IllegalArgumentException tooShortDelay(long ticks) {
        return new IllegalArgumentException(
                "A loopback's delay is " + ticks + " ticks. Give at least 1, which is the next tick.");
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

    /** Like {@link #commit(FrameBuffer)}, for a command that ends there. */
    public static void commit(FrameBuffer out, int commandEnd) {
        out.size = commandEnd;
    }

    /** Like {@link #commit(FrameBuffer)}, for a {@code SET_FOR}. */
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

    @SuppressWarnings("unchecked") // It is only given a value of the class by which its number was found.
    private RecordFactory<Object> factory(int type) {
        return (RecordFactory<Object>) factories[type];
    }
}
