package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.schema.Moment;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts between queued frames and the {@link Pending} values that tools see. Decoding trusts nothing, so it is also
 * how frames from a file or the network are checked.
 */
public final class PendingFrames {
    /** The queue that frames are in, which decides what they may be and what a message means. */
    public enum Queue {
        COMMANDS(
                Pending.Kind.LOOPBACK,
                Pending.Kind.SPAWN,
                Pending.Kind.SET,
                Pending.Kind.SET_FOR,
                Pending.Kind.REMOVE,
                Pending.Kind.DESTROY),
        INPUT(Pending.Kind.INPUT),
        SENT(Pending.Kind.SENT),
        OBSERVED(Pending.Kind.ADDED, Pending.Kind.CHANGED, Pending.Kind.REMOVED);

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<Pending.Kind> kinds;

        Queue(Pending.Kind... kinds) {
            this.kinds = List.of(kinds);
        }
    }

    private final SchemaCodec schemaCodec;
    private final FrameBuffer frames;
    private final FrameRef frameRef = new FrameRef();
    private int position;

    private PendingFrames(SchemaCodec schemaCodec, FrameBuffer frames) {
        this.schemaCodec = schemaCodec;
        this.frames = frames;
    }

    public static List<Pending> decode(SchemaCodec schemaCodec, FrameBuffer frames, Queue queue) {
        return stream(schemaCodec, frames, queue).toList();
    }

    /** Decodes each when it is asked for. A decoded frame takes many times the room, so a long queue needs this. */
    public static Stream<Pending> stream(SchemaCodec schemaCodec, FrameBuffer frames, Queue queue) {
        PendingFrames reader = new PendingFrames(schemaCodec, frames);
        return Stream.iterate(reader.nextOrNull(queue), Objects::nonNull, last -> reader.nextOrNull(queue));
    }

    /** How many values {@link #decode} would give, for frames that have been checked. */
    public static int count(FrameBuffer frames) {
        FrameRef frame = new FrameRef();
        int count = 0;
        for (int at = 0; at < frames.size(); at = frame.end()) {
            FrameKind kind = frame.at(frames, at).kind();
            // A delay belongs to the frame after it. A spawn's components and children follow it, and belong to it.
            if (kind != FrameKind.DELAY) count++;
            if (kind == FrameKind.SPAWN) count -= (int) frame.operand() + frame.children();
        }
        return count;
    }

    /** Refuses frames from outside that the queue could not hold. */
    public static void check(SchemaCodec schemaCodec, FrameBuffer frames, Queue queue) {
        PendingFrames reader = new PendingFrames(schemaCodec, frames);
        while (reader.position < frames.size()) {
            reader.nextOrNull(queue);
        }
    }

    private @Nullable Pending nextOrNull(Queue queue) {
        if (position == frames.size()) {
            return null;
        }
        Pending next = next(queue.kinds.get(0));
        ByteReader.require(queue.kinds.contains(next.kind()), "A frame is in the wrong queue.");
        return next;
    }

    /** Refuses an edit from outside unless it is one command, applied at least once. */
    public static FrameBuffer checkedEdit(SchemaCodec schemaCodec, FrameBuffer command, int times) {
        List<Pending> decoded = decode(schemaCodec, command, Queue.COMMANDS);
        ByteReader.require(
                times > 0 && decoded.size() == 1 && decoded.get(0).kind() != Pending.Kind.LOOPBACK,
                "An edit is not one command.");
        return command;
    }

    private Pending next(Pending.Kind messageKind) {
        FrameKind kind = advance();
        int player = frameRef.player();
        long operand = kind.operandSize() == 0 ? 0 : frameRef.operand();
        Entity entity = Entity.fromBits(operand);
        return switch (kind) {
            case MESSAGE -> new Pending(messageKind, player, 1, Entity.NONE, value());
            case MESSAGE_SEEN -> {
                Moment seen = MomentBits.toMoment(operand, frameRef.momentBits());
                yield new Pending(Pending.Kind.INPUT, player, 1, Entity.NONE, value(), List.of(), 0, seen);
            }
            case MESSAGE_ABOUT -> {
                ByteReader.require(operand != 0, "A message is about no entity.");
                yield new Pending(Pending.Kind.SENT, player, 1, entity, value());
            }
            case DELAY -> {
                ByteReader.require(
                        operand > 1 && operand <= Integer.MAX_VALUE && advance() == FrameKind.MESSAGE,
                        "A delay is malformed.");
                yield new Pending(messageKind, frameRef.player(), (int) operand, Entity.NONE, value());
            }
            case SPAWN -> spawn(1);
            case ORIGIN -> throw new IllegalArgumentException("A frame is in the wrong queue.");
            case COMPONENT, SET -> {
                List<Value> value = value();
                boolean singleton = value.get(0).type().kind() == TypeSchema.Kind.SINGLETON;
                ByteReader.require(singleton == (kind == FrameKind.COMPONENT), "A frame holds the wrong kind of type.");
                yield new Pending(Pending.Kind.SET, player, 1, entity, value);
            }
            case SET_FOR ->
                new Pending(Pending.Kind.SET_FOR, player, 1, entity, value(), List.of(), frameRef.ticks(), null);
            case DESTROY -> new Pending(Pending.Kind.DESTROY, player, 1, entity, List.of());
            case REMOVE, ADDED ->
                new Pending(
                        kind == FrameKind.REMOVE ? Pending.Kind.REMOVE : Pending.Kind.ADDED,
                        player,
                        1,
                        entity,
                        List.of(new Value(layout().type(), Map.of())));
            case CHANGED -> new Pending(Pending.Kind.CHANGED, player, 1, entity, value());
            case REMOVED -> new Pending(Pending.Kind.REMOVED, player, 1, entity, value());
        };
    }

    private Pending spawn(int depth) {
        int player = frameRef.player();
        int childCount = frameRef.children();
        List<Value> components = new ArrayList<>();
        for (long left = frameRef.operand(); left != 0; left--) {
            ByteReader.require(advance() == FrameKind.COMPONENT, "A spawn lacks a component.");
            components.addAll(value());
        }
        List<Pending> children = new ArrayList<>();
        for (int left = childCount; left != 0; left--) {
            ByteReader.require(depth < Prefab.MAX_DEPTH && advance() == FrameKind.SPAWN, "A spawn lacks a child.");
            children.add(spawn(depth + 1));
        }
        return new Pending(Pending.Kind.SPAWN, player, 1, Entity.NONE, components, children, 0, null);
    }

    private FrameKind advance() {
        ByteReader.require(frames.size() - position >= FrameRef.HEADER_SIZE, "A frame is cut short.");
        FrameKind kind = frameRef.at(frames, position).kind();
        int length = FrameRef.HEADER_SIZE + kind.operandSize() + (kind.hasRecord() ? layout().size() : 0);
        ByteReader.require(
                frameRef.end() - position == length && frameRef.end() <= frames.size(),
                "A frame has the wrong length.");
        position = frameRef.end();
        return kind;
    }

    private Layout layout() {
        ByteReader.require(
                frameRef.type() >= 0 && frameRef.type() < schemaCodec.size(), "A frame names an unknown type.");
        return schemaCodec.layout(frameRef.type());
    }

    private List<Value> value() {
        layout().check(frameRef);
        return List.of(layout().read(frameRef));
    }

    /** The frames of those that belong in the queue. */
    public static FrameBuffer encode(SchemaCodec schemaCodec, List<Pending> all, Queue queue) {
        PendingFrames writer = new PendingFrames(schemaCodec, new FrameBuffer());
        all.stream().filter(pending -> queue.kinds.contains(pending.kind())).forEach(writer::write);
        return writer.frames;
    }

    private void write(Pending pending) {
        if (pending.delay() > 1) {
            frameRef.append(frames, FrameKind.DELAY, 0, 0, pending.delay(), 0);
        } else if (pending.kind() == Pending.Kind.SPAWN) {
            frameRef.append(
                    frames,
                    FrameKind.SPAWN,
                    0,
                    pending.children().size(),
                    pending.values().size(),
                    0);
        } else if (pending.kind() == Pending.Kind.DESTROY) {
            frameRef.append(frames, FrameKind.DESTROY, 0, 0, pending.entity().toBits(), 0);
        }
        Moment seen = pending.seen();
        for (Value value : pending.values()) {
            FrameKind kind = switch (pending.kind()) {
                case INPUT -> seen == null ? FrameKind.MESSAGE : FrameKind.MESSAGE_SEEN;
                case LOOPBACK, SENT -> pending.entity().isNone() ? FrameKind.MESSAGE : FrameKind.MESSAGE_ABOUT;
                case SPAWN -> FrameKind.COMPONENT;
                case SET -> value.type().kind() == TypeSchema.Kind.SINGLETON ? FrameKind.COMPONENT : FrameKind.SET;
                case SET_FOR -> FrameKind.SET_FOR;
                case REMOVE -> FrameKind.REMOVE;
                case DESTROY -> FrameKind.DESTROY;
                case ADDED -> FrameKind.ADDED;
                case CHANGED -> FrameKind.CHANGED;
                case REMOVED -> FrameKind.REMOVED;
            };
            int type = schemaCodec.schema().indexOf(value.type());
            byte[] record = kind.hasRecord() ? schemaCodec.layout(type).write(value) : new byte[0];
            long operand = seen == null ? pending.entity().toBits() : seen.tick();
            frameRef.append(frames, kind, pending.player(), type, operand, record.length);
            if (seen != null) frameRef.putMomentBits(MomentBits.of(seen));
            if (kind == FrameKind.SET_FOR) frameRef.putTicks(pending.ticks());
            System.arraycopy(record, 0, frames.array(), frameRef.end() - record.length, record.length);
        }
        pending.children().forEach(this::write);
    }
}
