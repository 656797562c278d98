package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.codec.Codebook;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.LittleEndian;
import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.message.DelayedFrames;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.store.Layer;
import dev.mecs.runtime.internal.store.Prefetch;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import dev.mecs.runtime.spi.Trigger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The first phase of a tick, up to the observers: what the simulation queued, and then outside input. */
public final class MessagePhase {
    private static final Handler[] NOBODY = {};

    private final Context context;
    private final Store store;
    private final Inbox inbox;
    private final Layer owner;
    private final Handler[][] interpreters;
    private final DelayedFrames delayed = new DelayedFrames();
    private final FrameBuffer due = new FrameBuffer();
    private final Packet packet = new Packet();
    private long[] recipients = new long[1];
    private boolean deliveringInput;
    private long deliveringTick;
    private long undeliveredInput;

    MessagePhase(Context context, List<Routine> routines, Inbox inbox) {
        this.context = context;
        this.inbox = inbox;
        store = context.store;
        owner = store.layers().values(store.catalog().component(Owner.class));
        interpreters = new Handler[store.catalog().size()][];
        Arrays.fill(interpreters, NOBODY);
        for (Routine routine : routines) {
            if (routine.method.trigger() instanceof Trigger.OnMessage trigger) {
                int type = store.catalog().indexOf(trigger.message());
                interpreters[type] = Arrays.copyOf(interpreters[type], interpreters[type].length + 1);
                interpreters[type][interpreters[type].length - 1] = new Handler(routine);
            }
        }
    }

    void run() {
        deliveringInput = false;
        store.trim();
        // Both are taken first, since whatever is queued or submitted from here on waits for the next tick.
        FrameBuffer input = inbox.take();
        due.clear();
        delayed.take(context.tick, due);
        deliverQueuedAnd(input, context.tick);
    }

    /** In a view, between two frames: applies what is queued, and then messages that cannot wait for the phase. */
    public void deliverEarly(FrameBuffer messages) {
        due.clear();
        deliverQueuedAnd(messages, context.tick + 1);
    }

    /** How many messages from outside have had interpreters, of which none took them. */
    public long undeliveredInput() {
        return undeliveredInput;
    }

    private void deliverQueuedAnd(FrameBuffer input, long tick) {
        deliveringTick = tick;
        due.takeFrom(context.outbox.queued());
        deliver(due);
        deliveringInput = true;
        deliver(input);
        deliveringInput = false;
    }

    /** After a tick has thrown: where the input that was being interpreted starts in the tick's input, or else -1. */
    int failedInput() {
        return deliveringInput ? packet.position() : -1;
    }

    /** Delayed loopbacks, and then what the last tick queued. Queued as they are, they arrive in the same order. */
    FrameBuffer save() {
        FrameBuffer frames = delayed(Integer.MAX_VALUE);
        frames.append(context.outbox.queued());
        return frames;
    }

    List<Pending> pending(int limit) {
        Codebook codebook = store.catalog().codebook();
        return Stream.of(
                        PendingFrames.stream(codebook, delayed(limit), PendingFrames.Queue.COMMANDS),
                        PendingFrames.stream(codebook, context.outbox.queued(), PendingFrames.Queue.COMMANDS),
                        PendingFrames.stream(codebook, inbox.save(), PendingFrames.Queue.INPUT))
                .flatMap(queue -> queue.limit(limit))
                .sorted(Comparator.comparingInt(Pending::delay))
                .limit(limit)
                .toList();
    }

    /** Up to that many of the delayed loopbacks, soonest first. */
    private FrameBuffer delayed(int limit) {
        FrameBuffer frames = new FrameBuffer();
        delayed.save(context.tick, limit, frames);
        return frames;
    }

    void restore(FrameBuffer frames) {
        delayed.clear();
        context.outbox.queued().clear();
        context.outbox.queued().append(frames);
    }

    private void deliver(FrameBuffer frames) {
        for (int at = 0; at < frames.size(); at = packet.end()) {
            if (packet.at(frames, at).kind() == FrameKind.MESSAGE) {
                interpretRun();
            } else {
                applyCommand();
            }
        }
    }

    private void applyCommand() {
        try {
            if (packet.kind() == FrameKind.DELAY) {
                long dueTick = deliveringTick - 1 + packet.operand();
                delayed.add(dueTick, packet.next());
            } else {
                context.tally.drop(Drop.COMMAND_REFUSED, context.world.editor().apply(packet));
            }
        } catch (IllegalStateException limitReached) {
            throw new TickException("Commands", Entity.NONE, context.tick, limitReached);
        }
    }

    /** Delivers the messages of one type and sender that follow each other, and leaves the packet on the last. */
    private void interpretRun() {
        MessageFactory<?> message = (MessageFactory<?>) store.catalog().factory(packet.type());
        Handler[] handlers = interpreters[packet.type()];
        RecipientField address = message.recipient();
        // In a view, a message's player is its receiver, and no rule applies.
        int player = store.catalog().isView() ? 0 : packet.player();
        int run = packet.runLength(Prefetch.BATCH);
        if (address != null) {
            readRecipients(address, run, handlers);
        }
        for (int i = 0; i < run; i++) {
            if (i > 0) {
                packet.nextOfRun();
            }
            long recipient = address == null ? 0 : recipients[i];
            if (player != 0 && !maySend(player, message, recipient)) {
                context.tally.drop(message.input() ? Drop.NOT_OWNER : Drop.NOT_INPUT, 1);
            } else if (handlers.length == 0 && needsInterpreter(message)) {
                context.tally.drop(Drop.NO_INTERPRETER, 1);
            } else {
                interpret(handlers, address != null, recipient);
            }
        }
    }

    /** A view picks what it cares to hear, and every game is told who comes and goes. */
    private boolean needsInterpreter(MessageFactory<?> message) {
        return !store.catalog().isView() && message.type() != PlayerJoined.class && message.type() != PlayerLeft.class;
    }

    private void readRecipients(RecipientField address, int run, Handler[] handlers) {
        if (recipients.length < run) {
            recipients = new long[Prefetch.BATCH];
        }
        int first = packet.recordStart() + address.column().offset();
        int stride = packet.end() - packet.position();
        for (int i = 0; i < run; i++) {
            recipients[i] = LittleEndian.getLong(packet.buffer().array(), first + i * stride);
        }
        for (int i = 0; run > 1 && i < handlers.length && Prefetch.isWorthIt(store); i++) {
            handlers[i].prefetch().touch(recipients, run);
        }
    }

    private boolean maySend(int player, MessageFactory<?> message, long recipient) {
        RecipientField address = message.recipient();
        return message.input()
                && (address == null || address.anyOwner() || store.firstCell(recipient, owner) == player);
    }

    private void interpret(Handler[] handlers, boolean addressed, long recipient) {
        int refusals = 0;
        for (Handler interpreter : handlers) {
            if ((addressed && !interpreter.needsComponents() && store.entities().locate(recipient) < 0)
                    || !interpreter.tryCall(recipient, packet)) {
                context.tally.drop(Drop.NO_RECIPIENT, 1);
                refusals++;
            }
        }
        if (refusals > 0 && refusals == handlers.length && deliveringInput) {
            undeliveredInput++;
        }
    }
}
