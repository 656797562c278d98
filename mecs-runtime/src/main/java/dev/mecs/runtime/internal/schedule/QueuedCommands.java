package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.RecordFactory;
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

    @Override
    public void spawn(Object first) {
        FrameBuffer out = beginSpawn(first, 1);
        writer.commit(out);
    }

    @Override
    public void spawn(Object first, Object second) {
        FrameBuffer out = beginSpawn(first, 2);
        second(out, second);
        writer.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third) {
        FrameBuffer out = beginSpawn(first, 3);
        second(out, second);
        third(out, third);
        writer.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth) {
        FrameBuffer out = beginSpawn(first, 4);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        writer.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth, Object fifth) {
        FrameBuffer out = beginSpawn(first, 5);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        writer.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        FrameBuffer out = beginSpawn(first, 6);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        writer.commit(out);
    }

    @Override
    public void spawn(
            Object first, Object second, Object third, Object fourth, Object fifth, Object sixth, Object seventh) {
        FrameBuffer out = beginSpawn(first, 7);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        seventh(out, seventh);
        writer.commit(out);
    }

    @Override
    public void spawn(
            Object first,
            Object second,
            Object third,
            Object fourth,
            Object fifth,
            Object sixth,
            Object seventh,
            Object eighth) {
        FrameBuffer out = beginSpawn(first, 8);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        seventh(out, seventh);
        eighth(out, eighth);
        writer.commit(out);
    }

    @Override
    public void spawn(Object... components) {
        writer.spawn(invocation.queueSpawn(), components);
    }

    @Override
    public void spawn(Prefab prefab, Object... overrides) {
        writer.spawn(invocation.queueSpawn(), prefab, overrides);
    }

    /** A prefab with a few overrides comes here too, since javac prefers a method that takes no array. */
    private FrameBuffer beginSpawn(Object first, int parts) {
        FrameBuffer out = invocation.queueSpawn();
        if (first instanceof Prefab prefab) {
            writer.beginPrefab(out, prefab);
        } else {
            writer.begin(out, FrameKind.SPAWN, Object.class, parts);
            first(out, first);
        }
        return out;
    }

    // Each place in a spawn has a method of its own, so that each call of write meets few types.

    private void first(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void second(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void third(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void fourth(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void fifth(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void sixth(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void seventh(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private void eighth(FrameBuffer out, Object part) {
        beginPart(out, part).write(part, out.array(), writer.record());
    }

    private RecordFactory<Object> beginPart(FrameBuffer out, Object part) {
        return writer.begin(out, FrameKind.COMPONENT, TypeRegistry.classOf(part), 0);
    }

    @Override
    public void destroy(Entity entity) {
        writer.destroy(invocation.queue(), entity);
    }

    @Override
    public void set(Entity entity, Object component) {
        set(invocation.queue(), Values.bitsOf(entity), component);
    }

    private void set(FrameBuffer out, long entity, Object component) {
        writer.begin(out, FrameKind.SET, TypeRegistry.classOf(component), entity)
                .write(component, out.array(), writer.record());
        writer.commit(out);
    }

    @Override
    public void setFor(Entity entity, Object component, int ticks) {
        FrameBuffer out = invocation.queue();
        writer.begin(out, FrameKind.SET_FOR, TypeRegistry.classOf(component), Values.bitsOf(entity))
                .write(component, out.array(), writer.record());
        writer.commitFor(out, ticks);
    }

    @Override
    public void remove(Entity entity, Class<?> component) {
        writer.remove(invocation.queue(), entity, component);
    }

    @Override
    public void loopback(Object message) {
        loopback(message, 1);
    }

    @Override
    public void loopback(Object message, int delayTicks) {
        FrameBuffer out = invocation.queue();
        writer.begin(out, FrameKind.DELAY, TypeRegistry.classOf(message), delayTicks)
                .write(message, out.array(), writer.record());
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
        sent();
        for (long left = players.players(); left != 0; left &= left - 1) {
            sendTo(sent(), Long.numberOfTrailingZeros(left) + 1, message);
        }
    }

    @Override
    public void sendAbout(Entity entity, Object message) {
        FrameBuffer out = sent();
        writer.begin(out, FrameKind.MESSAGE_ABOUT, TypeRegistry.classOf(message), Values.bitsOf(entity))
                .write(message, out.array(), writer.record());
        writer.commit(out);
    }

    private void sendTo(FrameBuffer out, int player, Object message) {
        writer.begin(out, FrameKind.MESSAGE, TypeRegistry.classOf(message), player)
                .write(message, out.array(), writer.record());
        writer.commit(out);
    }

    private FrameBuffer sent() {
        if (inView) {
            throw new IllegalStateException(
                    "Commands.send is for the simulation. In a view, take ViewInput and use its send.");
        }
        return invocation.send();
    }
}
