package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.Values;

/**
 * Implements {@link Commands} by encoding each call into a command buffer. A method that issues anything is not skipped
 * in the next tick, since it would do so again.
 *
 * <p>Each game method gets its own copy of this class from {@link CommandClasses}, which says why. So every call of a
 * factory's {@code write} must stand here and not in a shared helper, and the class can have no lambda or nested class.
 */
final class QueuedCommands implements Commands {
    private final Invocation invocation;
    private final FrameWriter writer;
    private final boolean inView;

    QueuedCommands(Invocation invocation, TypeRegistry types) {
        this.invocation = invocation;
        writer = new FrameWriter(types);
        inView = types.isView();
    }

    /** The first few are written out, since the JIT removes an array only if all its indices are constants. */
    @Override
    public void spawn(Object... parts) {
        FrameBuffer out = invocation.emit().queued();
        FrameWriter frames = writer;
        int count = frames.beginSpawn(out, parts);
        if (count > 0) frames.beginPart(out, parts[0]).write(parts[0], out.array(), frames.record());
        if (count > 1) frames.beginPart(out, parts[1]).write(parts[1], out.array(), frames.record());
        if (count > 2) frames.beginPart(out, parts[2]).write(parts[2], out.array(), frames.record());
        if (count > 3) frames.beginPart(out, parts[3]).write(parts[3], out.array(), frames.record());
        if (count > 4) frames.beginPart(out, parts[4]).write(parts[4], out.array(), frames.record());
        if (count > 5) frames.beginPart(out, parts[5]).write(parts[5], out.array(), frames.record());
        if (count > 6) frames.beginPart(out, parts[6]).write(parts[6], out.array(), frames.record());
        if (count > 7) frames.beginPart(out, parts[7]).write(parts[7], out.array(), frames.record());
        if (count > 8) frames.writeParts(out, parts, 8);
        frames.commit(out);
    }

    @Override
    public void destroy(Entity entity) {
        writer.destroy(invocation.emit().queued(), entity);
    }

    @Override
    public void set(Entity entity, Object component) {
        FrameBuffer out = invocation.emit().queued();
        writer.beginSet(out, entity, component).write(component, out.array(), writer.record());
        writer.commit(out);
    }

    @Override
    public void remove(Entity entity, Class<?> component) {
        writer.remove(invocation.emit().queued(), entity, component);
    }

    @Override
    public void loopback(Object message) {
        FrameBuffer out = invocation.emit().queued();
        writer.beginMessage(out, 0, message).write(message, out.array(), writer.record());
        writer.commit(out);
    }

    @Override
    public void loopback(Object message, int delayTicks) {
        FrameBuffer out = invocation.emit().queued();
        writer.beginDelayed(out, delayTicks, message).write(message, out.array(), writer.record());
        writer.commit(out);
    }

    @Override
    public void send(Object message) {
        sendTo(sent(), 0, message);
    }

    @Override
    public void send(int player, Object message) {
        FrameBuffer out = sent();
        FrameWriter.checkPlayer(player, 1);
        sendTo(out, player, message);
    }

    @Override
    public void send(VisibleTo players, Object message) {
        Values.checkPresent(players, "VisibleTo");
        FrameBuffer out = sent();
        for (long left = players.players(); left != 0; left &= left - 1) {
            sendTo(out, Long.numberOfTrailingZeros(left) + 1, message);
        }
    }

    private void sendTo(FrameBuffer out, int player, Object message) {
        writer.beginMessage(out, player, message).write(message, out.array(), writer.record());
        writer.commit(out);
    }

    private FrameBuffer sent() {
        if (inView) {
            throw new IllegalStateException(
                    "Commands.send is for the simulation. In a view, take ViewInput and use its send.");
        }
        return invocation.emit().sent();
    }
}
