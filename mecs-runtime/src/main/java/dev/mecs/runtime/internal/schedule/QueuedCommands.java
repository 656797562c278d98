package dev.mecs.runtime.internal.schedule;

import static dev.mecs.runtime.internal.codec.TypeRegistry.classOf;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.codec.CommandProfile;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.SpawnWriter;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Commands} by encoding each call into a command buffer. A method that issues anything is not skipped
 * in the next tick, since it would do so again.
 *
 * <p>Each game method gets its own copy of this class from {@link CommandClass}, which says why. So every call of a
 * factory's {@code write}, and every choice between a {@code try} method and {@code begin}, must stand here and not in
 * a shared helper, and the class can have no lambda or nested class.
 */
final class QueuedCommands implements Commands {
    private final Invocation invocation;
    private final CommandProfile profile;
    private final FrameWriter writer;
    private final SpawnWriter spawns;
    private final boolean inView;

    /** It takes an {@link Invocation}. To cast one by reflection, JDK 25 would first spend 3 ms on making classes. */
    QueuedCommands(Object owner) {
        invocation = (Invocation) owner;
        profile = invocation.profile();
        writer = invocation.writer();
        spawns = writer.spawns();
        inView = writer.isForView();
    }

    @Override
    public void spawn(Object first) {
        FrameBuffer out = beginSpawn(1, first, null, null, null, null, null, null, null);
        spawns.commit(out);
    }

    @Override
    public void spawn(Object first, Object second) {
        FrameBuffer out = beginSpawn(2, first, classOf(second), null, null, null, null, null, null);
        second(out, second);
        spawns.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third) {
        FrameBuffer out = beginSpawn(3, first, classOf(second), classOf(third), null, null, null, null, null);
        second(out, second);
        third(out, third);
        spawns.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth) {
        FrameBuffer out =
                beginSpawn(4, first, classOf(second), classOf(third), classOf(fourth), null, null, null, null);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        spawns.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth, Object fifth) {
        FrameBuffer out = beginSpawn(
                5, first, classOf(second), classOf(third), classOf(fourth), classOf(fifth), null, null, null);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        spawns.commit(out);
    }

    @Override
    public void spawn(Object first, Object second, Object third, Object fourth, Object fifth, Object sixth) {
        FrameBuffer out = beginSpawn(
                6, first, classOf(second), classOf(third), classOf(fourth), classOf(fifth), classOf(sixth), null, null);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        spawns.commit(out);
    }

    @Override
    public void spawn(
            Object first, Object second, Object third, Object fourth, Object fifth, Object sixth, Object seventh) {
        FrameBuffer out = beginSpawn(
                7,
                first,
                classOf(second),
                classOf(third),
                classOf(fourth),
                classOf(fifth),
                classOf(sixth),
                classOf(seventh),
                null);
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        seventh(out, seventh);
        spawns.commit(out);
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
        FrameBuffer out = beginSpawn(
                8,
                first,
                classOf(second),
                classOf(third),
                classOf(fourth),
                classOf(fifth),
                classOf(sixth),
                classOf(seventh),
                classOf(eighth));
        second(out, second);
        third(out, third);
        fourth(out, fourth);
        fifth(out, fifth);
        sixth(out, sixth);
        seventh(out, seventh);
        eighth(out, eighth);
        spawns.commit(out);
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
    private FrameBuffer beginSpawn(
            int parts,
            Object first,
            @Nullable Class<?> second,
            @Nullable Class<?> third,
            @Nullable Class<?> fourth,
            @Nullable Class<?> fifth,
            @Nullable Class<?> sixth,
            @Nullable Class<?> seventh,
            @Nullable Class<?> eighth) {
        FrameBuffer out = invocation.queueSpawn();
        Prefab prefab = first instanceof Prefab given ? given : null;
        Class<?> type = prefab == null ? classOf(first) : null;
        spawns.begin(out, prefab, parts, type, second, third, fourth, fifth, sixth, seventh, eighth);
        if (prefab == null) first(out, first);
        return out;
    }

    // Each place in a spawn has a method of its own, so that each call of write meets few types.

    private void first(FrameBuffer out, Object part) {
        spawns.factory(0).write(part, out.array(), spawns.record(0));
    }

    private void second(FrameBuffer out, Object part) {
        spawns.factory(1).write(part, out.array(), spawns.record(1));
    }

    private void third(FrameBuffer out, Object part) {
        spawns.factory(2).write(part, out.array(), spawns.record(2));
    }

    private void fourth(FrameBuffer out, Object part) {
        spawns.factory(3).write(part, out.array(), spawns.record(3));
    }

    private void fifth(FrameBuffer out, Object part) {
        spawns.factory(4).write(part, out.array(), spawns.record(4));
    }

    private void sixth(FrameBuffer out, Object part) {
        spawns.factory(5).write(part, out.array(), spawns.record(5));
    }

    private void seventh(FrameBuffer out, Object part) {
        spawns.factory(6).write(part, out.array(), spawns.record(6));
    }

    private void eighth(FrameBuffer out, Object part) {
        spawns.factory(7).write(part, out.array(), spawns.record(7));
    }

    @Override
    public void destroy(Entity entity) {
        destroy(invocation.queue(), Values.bitsOf(entity));
    }

    private void destroy(FrameBuffer out, long entity) {
        int end = profile.isBusy() ? writer.tryDestroy(out, entity) : -1;
        if (end < 0) {
            writer.begin(out, FrameKind.DESTROY, Object.class, entity);
            end = writer.record();
        }
        FrameWriter.commit(out, end);
    }

    @Override
    public void set(Entity entity, Object component) {
        set(invocation.queue(), Values.bitsOf(entity), component);
    }

    private void set(FrameBuffer out, long entity, Object component) {
        Class<?> type = classOf(component);
        int record = profile.isBusy() ? writer.trySet(out, entity, type) : -1;
        RecordFactory<Object> factory;
        if (record < 0) {
            factory = writer.begin(out, FrameKind.SET, type, entity);
            record = writer.record();
        } else {
            factory = writer.lastComponent();
        }
        factory.write(component, out.array(), record);
        FrameWriter.commit(out, record + factory.size());
    }

    @Override
    public void setFor(Entity entity, Object component, int ticks) {
        FrameBuffer out = invocation.queue();
        writer.begin(out, FrameKind.SET_FOR, classOf(component), Values.bitsOf(entity))
                .write(component, out.array(), writer.record());
        writer.commitFor(out, ticks);
    }

    @Override
    public void remove(Entity entity, Class<?> component) {
        remove(invocation.queue(), Values.bitsOf(entity), component);
    }

    private void remove(FrameBuffer out, long entity, Class<?> component) {
        int end = profile.isBusy() ? writer.tryRemove(out, entity, component) : -1;
        if (end < 0) {
            writer.begin(out, FrameKind.REMOVE, component, entity);
            end = writer.record();
        }
        FrameWriter.commit(out, end);
    }

    @Override
    public void loopback(Object message) {
        loopback(message, 1);
    }

    @Override
    public void loopback(Object message, int delayTicks) {
        loopback(invocation.queue(), message, delayTicks);
    }

    private void loopback(FrameBuffer out, Object message, int delayTicks) {
        Class<?> type = classOf(message);
        boolean due = delayTicks == 1;
        int record = due && profile.isBusy() ? writer.tryLoopback(out, type) : -1;
        RecordFactory<Object> factory;
        if (record < 0) {
            factory = writer.begin(out, due ? FrameKind.MESSAGE : FrameKind.DELAY, type, due ? 0 : delayTicks);
            record = writer.record();
        } else {
            factory = writer.lastMessage();
        }
        factory.write(message, out.array(), record);
        FrameWriter.commit(out, record + factory.size());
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
        writer.begin(out, FrameKind.MESSAGE_ABOUT, classOf(message), Values.bitsOf(entity))
                .write(message, out.array(), writer.record());
        writer.commit(out);
    }

    private void sendTo(FrameBuffer out, int player, Object message) {
        writer.begin(out, FrameKind.MESSAGE, classOf(message), player).write(message, out.array(), writer.record());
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
