package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/**
 * Sees to it that a view hears each predicted message once: when it is first predicted, not when its tick is run again,
 * and not when the server's copy comes. A message that was not predicted has no entry here, so the server's copy goes
 * through.
 */
final class PredictedMessages implements Lineage.MessageListener {
    /** How long the server's copy is waited for. A reconnection may hold it up. */
    private static final int MAX_WAIT_SECONDS = 60;

    private static final class Heard {
        final long source;
        final long counter;
        final long ordinal;
        // The last predicted tick that sent it.
        long tick;

        Heard(long source, long counter, long ordinal) {
            this.source = source;
            this.counter = counter;
            this.ordinal = ordinal;
        }
    }

    private final PredictionPlan plan;
    private final LongSupplier runningTick;
    private final LongUnaryOperator idOf;
    private final Map<Long, Heard> heard = new HashMap<>();
    // The messages that the view has yet to hear. Each Entity in them is an id.
    private final FrameBuffer fresh = new FrameBuffer();
    private final FrameRef frame = new FrameRef();

    PredictedMessages(PredictionPlan plan, LongSupplier runningTick, LongUnaryOperator idOf) {
        this.plan = plan;
        this.runningTick = runningTick;
        this.idOf = idOf;
    }

    @Override
    public void sent(FrameRef message, long id, long source, long counter, long ordinal) {
        Heard entry = heard.get(id);
        if (entry == null) {
            entry = new Heard(source, counter, ordinal);
            heard.put(id, entry);
            int start = fresh.size();
            message.appendAsMessage(fresh);
            plan.replaceEntities(frame.at(fresh, start), idOf);
        }
        entry.tick = runningTick.getAsLong();
    }

    boolean hasFresh() {
        return !fresh.isEmpty();
    }

    /** Moves the messages that the view has yet to hear to {@code out}, with the view's handles. */
    void takeFresh(LongUnaryOperator handleOf, FrameBuffer out) {
        for (int at = 0; at < fresh.size(); at = frame.end()) plan.replaceEntities(frame.at(fresh, at), handleOf);
        out.clear();
        out.takeFrom(fresh);
    }

    boolean takeHeard(long id) {
        return heard.remove(id) != null;
    }

    /**
     * Forgets the wrong guesses, so that a later message which gets the same id is heard. A guess is known to be wrong
     * when the server is well past its tick, and its source has still not sent it.
     */
    void forgetWrong(ConfirmedState state) {
        long settled = state.tick - PredictedEntities.graceTicks(plan);
        long overdue = state.tick - (long) MAX_WAIT_SECONDS * plan.game.ticksPerSecond();
        heard.values()
                .removeIf(entry -> entry.tick < overdue
                        || (entry.tick < settled
                                && (entry.source == 0 || state.members.contains(state.handles.get(entry.source)))
                                && state.counters.get(entry.counter) <= entry.ordinal));
    }

    void clear() {
        heard.clear();
        fresh.clear();
    }
}
