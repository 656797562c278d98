package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.PlayerLeft;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameKind;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.Origins;
import dev.mecs.runtime.internal.command.TimerQueue;
import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecipientField;
import dev.mecs.runtime.spi.Trigger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first phase of a tick. It removes the components whose time is up, applies the commands and delivers the messages
 * that earlier ticks queued, and then delivers the input from outside.
 */
public final class MessagePhase {
    private static final Handler[] NO_HANDLERS = {};

    private final Schedule schedule;
    private final Store store;
    private final InputQueue inputQueue;
    private final ColumnSet owner;
    private final @Nullable Viewpoint viewpoint;
    private final Handler[][] interpreters;
    // By message type: whether any of its interpreters has a @When or a filter.
    private final boolean[] selective;
    private final TimerQueue delayed;
    private final FrameBuffer due = new FrameBuffer();
    private final FrameRef frameRef = new FrameRef();
    private boolean deliveringInput;
    private long deliveringTick;
    private long undeliveredInput;

    MessagePhase(Schedule schedule, List<MethodInstance> instances) {
        this.schedule = schedule;
        inputQueue = schedule.world.inputQueue();
        delayed = schedule.world.delayed();
        store = schedule.store;
        viewpoint = schedule.world.viewpoint();
        owner = store.columnSets().values(store.typeRegistry().component(Owner.class));
        interpreters = new Handler[store.typeRegistry().size()][];
        Arrays.fill(interpreters, NO_HANDLERS);
        selective = new boolean[interpreters.length];
        for (MethodInstance instance : instances) {
            if (instance.method.trigger() instanceof Trigger.OnMessage trigger) {
                int type = store.typeRegistry().indexOf(trigger.message());
                interpreters[type] = Arrays.copyOf(interpreters[type], interpreters[type].length + 1);
                Handler handler = new Handler(instance);
                interpreters[type][interpreters[type].length - 1] = handler;
                selective[type] |= handler.isSelective();
            }
        }
    }

    void run() {
        deliveringInput = false;
        // An interpreter that threw has left it open.
        if (viewpoint != null) viewpoint.close();
        store.trim();
        // Both are taken first, since whatever is queued or submitted from here on waits for the next tick.
        FrameBuffer input = inputQueue.take();
        due.clear();
        delayed.take(schedule.world.tick(), due);
        deliverQueuedAnd(input, schedule.world.tick());
    }

    /** In a view, between two frames: applies what is queued, and then messages that cannot wait for the phase. */
    public void deliverEarly(FrameBuffer messages) {
        due.clear();
        deliverQueuedAnd(messages, schedule.world.tick() + 1);
    }

    /** How many messages from outside have had interpreters, of which none took them. */
    public long undeliveredInput() {
        return undeliveredInput;
    }

    private void deliverQueuedAnd(FrameBuffer input, long tick) {
        deliveringTick = tick;
        expire();
        due.takeFrom(schedule.world.commandBuffer().queued());
        deliver(due);
        schedule.world.commandBuffer().queued().recycle(due);
        deliveringInput = true;
        deliver(input);
        deliveringInput = false;
    }

    private void expire() {
        try {
            schedule.world.applier().expire();
        } catch (IllegalStateException limitReached) {
            throw new TickException("Commands", Entity.NONE, schedule.world.tick(), limitReached);
        }
    }

    /** After a tick has thrown: where the input that was being interpreted starts in the tick's input, or else -1. */
    int failedInput() {
        return deliveringInput ? frameRef.position() : -1;
    }

    private void deliver(FrameBuffer frames) {
        for (int at = 0; at < frames.size(); at = frameRef.end()) {
            if (frameRef.at(frames, at).kind().isMessage()) {
                interpretRun();
                if (viewpoint != null) schedule.statistics.clampedInputs += viewpoint.close();
            } else {
                applyCommand();
            }
        }
    }

    private void applyCommand() {
        try {
            if (frameRef.kind() == FrameKind.DELAY) {
                long dueTick = deliveringTick - 1 + frameRef.operand();
                delayed.add(dueTick, frameRef.next());
            } else if (frameRef.kind() == FrameKind.ORIGIN) {
                applySpawnAfterOrigin();
            } else {
                schedule.statistics.drop(
                        Drop.COMMAND_REFUSED, schedule.world.applier().apply(frameRef));
            }
        } catch (IllegalStateException limitReached) {
            throw new TickException("Commands", Entity.NONE, schedule.world.tick(), limitReached);
        }
    }

    private void applySpawnAfterOrigin() {
        Origins origins = schedule.world.origins();
        if (origins.precedesSpawn(frameRef)) {
            origins.open(frameRef.operand(), frameRef.type(), frameRef.player());
            frameRef.next();
            applyCommand();
            origins.close();
        }
    }

    /**
     * Delivers the messages of one type and sender that follow each other, and leaves {@link #frameRef} on the last.
     */
    private void interpretRun() {
        MessageFactory<?> message = (MessageFactory<?>) store.typeRegistry().factory(frameRef.type());
        Handler[] handlers = interpreters[frameRef.type()];
        RecipientField address = message.recipient();
        // In a view, a message's player is its receiver, and no rule applies.
        int player = store.typeRegistry().isView() ? 0 : frameRef.player();
        if (player == 0
                && frameRef.kind() == FrameKind.MESSAGE
                && handlers.length == 1
                && handlers[0].takesBatches()
                && handlers[0].isOn()) {
            openViewpoint(message);
            interpretBatch(handlers[0], address);
            return;
        }
        do {
            openViewpoint(message);
            long recipient = address == null ? 0 : frameRef.get(address.column(), 0);
            if (player != 0 && !maySend(player, message, recipient)) {
                schedule.statistics.drop(message.input() ? Drop.NOT_OWNER : Drop.NOT_INPUT, frameRef);
            } else if (handlers.length == 0 && needsInterpreter(message)) {
                schedule.statistics.drop(Drop.NO_INTERPRETER, frameRef);
            } else if (selective[frameRef.type()]) {
                interpretSelectively(handlers, recipient);
            } else {
                interpret(handlers, recipient);
            }
        } while (frameRef.nextIfLike());
    }

    private void openViewpoint(MessageFactory<?> message) {
        if (viewpoint != null && message.input()) viewpoint.open(frameRef, schedule.world.finishedTick());
    }

    /** A player's input never comes here, since each message may change who owns the next one's recipient. */
    private void interpretBatch(Handler handler, @Nullable RecipientField address) {
        int calls = handler.callForRun(frameRef);
        if (calls > 0) {
            frameRef.skipInRun(calls - 1);
        } else {
            long recipient = address == null ? 0 : frameRef.get(address.column(), 0);
            boolean filtered = handler.filtersOut(store.entities().locate(recipient));
            schedule.statistics.drop(filtered ? Drop.FILTERED : Drop.NO_RECIPIENT, frameRef);
            if (deliveringInput) undeliveredInput++;
        }
    }

    /** A view picks what it cares to hear, and every game is told who comes and goes. */
    private boolean needsInterpreter(MessageFactory<?> message) {
        return !store.typeRegistry().isView()
                && message.type() != PlayerJoined.class
                && message.type() != PlayerLeft.class;
    }

    private boolean maySend(int player, MessageFactory<?> message, long recipient) {
        RecipientField address = message.recipient();
        return message.input()
                && (address == null || address.anyOwner() || store.firstCell(recipient, owner) == player);
    }

    private void interpret(Handler[] handlers, long recipient) {
        int refusals = 0;
        for (Handler interpreter : handlers) {
            if (!tryCall(interpreter, recipient)) refusals++;
        }
        if (refusals > 0 && refusals == handlers.length && deliveringInput) {
            undeliveredInput++;
        }
    }

    /**
     * All interpreters choose before any runs. Otherwise one that pauses a game would pass the same message on to one
     * that resumes it. Passing a message over is no drop as long as another interpreter wants it.
     */
    private void interpretSelectively(Handler[] handlers, long recipient) {
        for (Handler interpreter : handlers) {
            interpreter.choose(store.entities().locate(recipient));
        }
        boolean anyOn = false;
        boolean wanted = false;
        boolean taken = false;
        for (Handler interpreter : handlers) {
            anyOn |= interpreter.wasOn();
            if (interpreter.wasOn() && interpreter.wasPassed()) {
                wanted = true;
                taken |= tryCall(interpreter, recipient);
            }
        }
        if (!wanted) schedule.statistics.drop(anyOn ? Drop.FILTERED : Drop.WRONG_STATE, frameRef);
        if (!taken && deliveringInput) undeliveredInput++;
    }

    private boolean tryCall(Handler interpreter, long recipient) {
        if (!interpreter.tryCall(recipient, frameRef)) {
            schedule.statistics.drop(Drop.NO_RECIPIENT, frameRef);
            return false;
        }
        return true;
    }
}
