package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.memory.LongList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/**
 * Sees to it that a view hears each predicted message once: when it is first predicted, not when its tick is run again,
 * and not when the server's copy comes. A message that was not predicted has no entry here, so the server's copy goes
 * through. The entries outlast a fallback, a restore and a reload, as the ids do.
 */
final class PredictedMessages implements Lineage.MessageListener {
    /** How long the server's copy is waited for. A reconnection may hold it up. */
    private static final int MAX_WAIT_SECONDS = 60;

    private static final class Heard {
        final long source;
        final GuessDeadline deadline = new GuessDeadline();
        boolean hasCopyCome;

        Heard(long source) {
            this.source = source;
        }
    }

    private final PredictionPlan plan;
    private final Consumer<GuessDeadline> setDeadline;
    private final LongUnaryOperator idOf;
    private final Map<Long, Heard> heard = new HashMap<>();
    // The messages that the view has yet to hear. Each Entity in them is an id.
    private final FrameBuffer fresh = new FrameBuffer();
    private final LongList freshIds = new LongList();
    private final FrameRef frame = new FrameRef();

    PredictedMessages(PredictionPlan plan, Consumer<GuessDeadline> setDeadline, LongUnaryOperator idOf) {
        this.plan = plan;
        this.setDeadline = setDeadline;
        this.idOf = idOf;
    }

    @Override
    public void sent(FrameRef message, long id, long source) {
        Heard entry = heard.get(id);
        if (entry == null) {
            entry = new Heard(source);
            heard.put(id, entry);
            freshIds.add(id);
            int start = fresh.size();
            message.appendAsMessage(fresh);
            plan.replaceEntities(frame.at(fresh, start), idOf);
        }
        setDeadline.accept(entry.deadline);
    }

    boolean hasFresh() {
        return !fresh.isEmpty();
    }

    /** Moves the messages that the view has yet to hear to {@code out}, with the view's handles. */
    void takeFresh(LongUnaryOperator handleOf, FrameBuffer out) {
        for (int at = 0; at < fresh.size(); at = frame.end()) plan.replaceEntities(frame.at(fresh, at), handleOf);
        out.clear();
        out.takeFrom(fresh);
        freshIds.clear();
    }

    /** Drops the messages that the view has yet to hear, so that it hears the server's copies instead. */
    void dropFresh() {
        while (freshIds.size() > 0) heard.remove(freshIds.removeLast());
        fresh.clear();
    }

    /** Notes that the server's copy of a message has come, and says whether that was predicted. */
    boolean wasHeard(long id) {
        Heard entry = heard.get(id);
        if (entry != null) entry.hasCopyCome = true;
        return entry != null;
    }

    /** Takes in a delta, and forgets the messages whose ids will not come again or would then mean later ones. */
    void follow(ConfirmedState state, boolean inputIsLate) {
        heard.values().forEach(entry -> entry.deadline.follow(state, inputIsLate));
        heard.entrySet().removeIf(entry -> isSettled(entry.getKey(), entry.getValue(), state));
    }

    /**
     * A guess is known to be wrong when its deadline has passed, and its source has still not sent it. One whose copy
     * has come is kept until a state has that too, since a server that crashes before then gives its id out again.
     */
    private boolean isSettled(long id, Heard entry, ConfirmedState state) {
        boolean hasSource = entry.source == 0 || state.isMember(entry.source);
        boolean isOwed = hasSource && !Lineage.isIssued(id, state.counters);
        long overdue = entry.deadline.ticksOverdue();
        return isOwed
                ? overdue > 0
                : entry.hasCopyCome || overdue > (long) MAX_WAIT_SECONDS * plan.game.ticksPerSecond();
    }

    /** Takes over what the view heard before it was reloaded. */
    void takeOver(PredictedMessages earlier) {
        heard.putAll(earlier.heard);
        heard.values().forEach(entry -> entry.deadline.takeOver(entry.deadline));
    }
}
