package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.command.CommandBuffer;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.spi.Values;

/**
 * Implements {@link Commands} by encoding each call into a command buffer. A method that issues anything is not skipped
 * in the next tick, since it would do so again.
 */
final class QueuedCommands implements Commands {
    private final Invocation invocation;
    private final AccessScope scope;
    private final FrameWriter writer;

    QueuedCommands(Invocation invocation, AccessScope scope) {
        this.invocation = invocation;
        this.scope = scope;
        writer = new FrameWriter(scope.store().typeRegistry());
    }

    @Override
    public void spawn(Object... components) {
        writer.spawn(emit().queued(), components);
    }

    @Override
    public void destroy(Entity entity) {
        writer.destroy(emit().queued(), entity);
    }

    @Override
    public void set(Entity entity, Object component) {
        writer.set(emit().queued(), entity, component);
    }

    @Override
    public void remove(Entity entity, Class<?> component) {
        writer.remove(emit().queued(), entity, component);
    }

    @Override
    public void loopback(Object message) {
        loopback(message, 1);
    }

    @Override
    public void loopback(Object message, int delayTicks) {
        writer.loopback(emit().queued(), message, delayTicks);
    }

    @Override
    public void send(Object message) {
        writer.message(sent(), 0, 0, message);
    }

    @Override
    public void send(int player, Object message) {
        writer.message(sent(), player, 1, message);
    }

    @Override
    public void send(VisibleTo players, Object message) {
        Values.checkPresent(players, "VisibleTo");
        FrameBuffer out = sent();
        for (long left = players.players(); left != 0; left &= left - 1) {
            writer.message(out, Long.numberOfTrailingZeros(left) + 1, 1, message);
        }
    }

    private FrameBuffer sent() {
        if (scope.store().typeRegistry().isView()) {
            throw new IllegalStateException(
                    "Commands.send is for the simulation. In a view, take ViewInput and use its send.");
        }
        return emit().sent();
    }

    private CommandBuffer emit() {
        scope.enter();
        invocation.keepAwake();
        return invocation.commandBuffer();
    }
}
