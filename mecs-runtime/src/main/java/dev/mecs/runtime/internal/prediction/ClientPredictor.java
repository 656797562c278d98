package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.history.History;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.input.InputRecord;
import dev.mecs.runtime.internal.replication.DeltaHeader;
import dev.mecs.runtime.internal.schedule.setup.Resources;
import dev.mecs.runtime.internal.view.Predictor;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a client's {@link PredictedWorld} ahead of the server, and has the view show it. Each delta resets that world
 * and runs it up to the present again, with the input that the server has not applied yet. Each frame runs the ticks
 * that the clock has reached. Whenever that cannot be done, the view falls back to confirmed state until it can. It
 * keeps the spawns and the ends that it has been shown, so that none is shown twice.
 */
public final class ClientPredictor implements Predictor {
    /** Why nothing is predicted at first. */
    public static final String NO_CLOCK = "The client is measuring when its input reaches the server.";

    /** Why nothing is predicted after a reload of the server. */
    public static final String SERVER_RELOADED =
            "The server has reloaded its game, so this client's rules may be old. Call client.reload.";

    private static final int MIN_TICKS_AHEAD = 8;

    /** If the clock goes back by no more than this, the prediction waits for it instead of jumping. */
    private static final int MAX_TICKS_TO_WAIT = 8;

    private final PredictionPlan plan;
    private final boolean readsAsSeen;
    private final Map<Class<?>, Object> resources;
    private final long memoryLimit;
    private final PredictionStatistics statistics;
    private final ConfirmedState state;
    private final CorrectionFinder corrections;
    private final PredictedMessages messages;
    private final FrameBuffer frames = new FrameBuffer();
    private SentInput input;
    private Runnable beginFrame;
    private Target view;
    private PredictedEntities entities;
    private Overlay overlay;
    private Easing easing;
    private @Nullable PredictedWorld world;
    // Why it has stopped for good: because of the server's code, or of the connection.
    private volatile @Nullable String outdated;
    private @Nullable String disconnected;
    // The ticks that the server has sent, if a predicted method reads what was seen.
    private @Nullable History history;

    private boolean running;
    // Whether the last delta may have moved what was guessed to later ticks. During a fallback no input has a tick.
    private boolean inputIsLate;
    // Whether input had missed its tick by then, and was still on its way.
    private boolean inputIsMissing;
    private float speed = 1;
    private long lateCount;
    // The last tick that has been predicted, and how far the frame is from the one before it to that.
    private long tick;
    private double share;
    private double secondsUntilRetry;

    /**
     * Checks that a game can be predicted with these resources. {@link #connect} and {@link #start} complete it.
     *
     * @throws IllegalArgumentException if the game has no predicted method
     * @throws IllegalStateException if a predicted method lacks a resource
     */
    @SuppressWarnings("NullAway.Init")
    public ClientPredictor(
            GameDescriptor game, Map<Class<?>, Object> resources, long memoryLimit, PredictionStatistics statistics) {
        this.statistics = statistics;
        plan = new PredictionPlan(game);
        if (plan.methods.isEmpty()) {
            throw new IllegalArgumentException(
                    game.name() + " has nothing to predict. Mark a component that a system writes"
                            + " @Predicted, or leave predict out.");
        }
        GameDescriptor narrow = NotPredicted.narrow(plan);
        Resources.of(narrow, PredictedWorld.settings(narrow, resources));
        this.resources = resources;
        this.memoryLimit = memoryLimit;
        readsAsSeen = plan.readsAsSeen();
        state = new ConfirmedState(plan);
        corrections = new CorrectionFinder(plan, statistics);
        messages = new PredictedMessages(plan, this::setDeadline, entity -> world().idOf(entity));
    }

    /**
     * Gives it the network, and returns what numbers the player's input.
     *
     * @param onFrame is run in each frame. It sends a {@link SentInput#probe} if one is due, or calls
     *     {@link #disconnected}
     */
    public SentInput connect(LongSupplier nanos, Runnable onFrame) {
        input = new SentInput(plan, nanos);
        beginFrame = onFrame;
        return input;
    }

    /** Stops predicting for good, since the server runs other code now. Any thread may call this. */
    public void markOutdated(String reason) {
        outdated = reason;
    }

    public boolean isOutdated() {
        return outdated != null;
    }

    /** Says how the predicted set differs from the server's, which has those methods and types. */
    public String describeMismatch(List<String> serversNames) {
        List<String> own = plan.names();
        return "This client and the server predict other methods or types."
                + " Call client.reload once both have the same code."
                + onlyIn("the client", own, serversNames) + onlyIn("the server", serversNames, own);
    }

    private static String onlyIn(String side, List<String> names, List<String> others) {
        List<String> extra =
                names.stream().filter(name -> !others.contains(name)).toList();
        return extra.isEmpty() ? "" : " Only " + side + " has " + String.join(", ", extra) + ".";
    }

    /** Stops predicting for good, and takes back the guesses, which nothing can confirm now. */
    public void disconnected(String reason) {
        if (disconnected != null) return;
        disconnected = "The client is disconnected. " + reason;
        fallBack(disconnected);
        dropGuesses();
    }

    @Override
    public void start(Target target, @Nullable Predictor earlier) {
        view = target;
        easing = new Easing(plan, target.world(), target.interpolators());
        entities = new PredictedEntities(plan, target, corrections, easing, this::setDeadline);
        overlay = new Overlay(plan, target, state, entities);
        if (earlier instanceof ClientPredictor old) {
            entities.takeOver(old.entities);
            messages.takeOver(old.messages);
        }
    }

    /** Sets that of a guess which the predicted world's last tick has made, or still holds. */
    private void setDeadline(GuessDeadline deadline) {
        deadline.set(input.lastInput(), world().world.finishedTick() - state.tick + plan.graceTicks());
    }

    private PredictedWorld world() {
        if (world == null) {
            world = new PredictedWorld(plan, resources, memoryLimit, view.world(), view.player(), history);
        }
        return world;
    }

    @Override
    public void beginDelta(DeltaHeader header) {
        overlay.beginDelta();
        state.read(header);
        if (state.isReset) {
            fallBack(NO_CLOCK);
            entities.forgetHandles();
            messages.dropFresh();
            dropWorld();
        }
        speed = header.speed();
        // The count starts again when the server does.
        long late = state.isPresent ? Math.max(0, state.lateCount - lateCount) : 0;
        lateCount = state.isPresent ? state.lateCount : 0;
        statistics.addLateInputs(late);
        boolean wasMissing = inputIsMissing;
        inputIsMissing = input.confirm(header, state);
        inputIsLate = wasMissing || inputIsMissing || late > 0 || !running;
        if (inputIsLate) entities.holdGuesses();
    }

    @Override
    public void lostSightOf(long entity) {
        for (PredictedEntity each : entities.all()) each.outOfSight |= each.handle == entity;
        if (history != null) history.forget(entity);
    }

    @Override
    public void endDelta() {
        overlay.endDelta();
        if (readsAsSeen) rememberTick();
        entities.follow(state, inputIsLate, overlay::drop);
        if (state.isPresent) messages.follow(state, inputIsLate);
        if (!state.canRun || state.paused) {
            fallBack(Objects.requireNonNull(obstacleTo(Double.NaN)));
        } else if (running) {
            guarded(() -> runAgain(Math.max(tick, state.tick)));
        }
    }

    /** The view's store holds the server's tick, with the prediction hidden. */
    private void rememberTick() {
        if (history != null && !state.isReset) {
            history.catchUp(state.tick);
            return;
        }
        if (history == null) history = new History(view.world().store(), state.tick);
        history.restore(HistoryData.NONE, state.tick);
    }

    /** Resets the world, and runs it up to that tick. */
    private void runAgain(long target) {
        PredictedWorld predicted = world();
        boolean repeated = running && target == tick;
        input.closeUpTo(target);
        predicted.reset(state);
        for (long next = state.tick + 1; next < target; next++) runTick(next);
        entities.takeEarlier(predicted);
        if (target > state.tick) runTick(target);
        tick = target;
        running = true;
        takePresent(repeated);
    }

    private void runTick(long number) {
        frames.clear();
        input.take(number, number == state.tick + 1, frames);
        world().tick(frames, messages);
    }

    private void takePresent(boolean repeated) {
        corrections.begin(state.tick);
        entities.takePresent(world(), repeated, overlay::drop);
        corrections.end();
        overlay.outdate();
    }

    @Override
    public void advance(double frameSeconds, FrameBuffer delivered) {
        beginFrame.run();
        secondsUntilRetry -= frameSeconds;
        double now = Math.max(input.advanceClock(frameSeconds), (double) state.tick);
        String obstacle = obstacleTo(now);
        if (obstacle != null) {
            fallBack(obstacle);
        } else if (!running || now < (double) (tick - MAX_TICKS_TO_WAIT)) {
            fallBack(NO_CLOCK);
            guarded(() -> runAgain((long) now));
        }
        deliverMessages(delivered);
        while (running && tick < (long) now) {
            guarded(() -> {
                runTick(++tick);
                takePresent(false);
            });
            // At once, since a later tick may destroy a recipient.
            deliverMessages(delivered);
        }
        show();
        if (running) statistics.predicting((int) (tick - state.tick));
        share = Math.max(0, Math.min(1, now - (double) tick));
        for (PredictedEntity entity : entities.all()) easing.decay(entity, frameSeconds);
    }

    /** Why that tick cannot be predicted, or null. */
    private @Nullable String obstacleTo(double now) {
        if (disconnected != null) return disconnected;
        if (outdated != null) return outdated;
        if (state.isPresent && state.paused) return "The room is paused.";
        if (!state.canRun || Double.isNaN(now)) return NO_CLOCK;
        if (secondsUntilRetry > 0) return failureReason();
        double limit =
                Math.max(MIN_TICKS_AHEAD, Math.min(InputRecord.MAX_TICKS_AHEAD, plan.game.ticksPerSecond() * speed));
        return now - (double) state.tick > limit ? "The server's last update is too old to run ahead of." : null;
    }

    private String failureReason() {
        return "Predicting failed: " + statistics.lastFailure().orElseThrow().getMessage();
    }

    private void deliverMessages(FrameBuffer delivered) {
        if (!messages.hasFresh()) return;
        show();
        view.schedule().observe();
        messages.takeFresh(overlay::handleOf, frames);
        delivered.append(frames);
        view.schedule().messages().deliverEarly(frames);
    }

    /**
     * Runs predicted methods, and none of the view's. A guess may be a state that the game never has, so a throw is not
     * fatal.
     */
    private void guarded(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException failure) {
            statistics.failed(failure);
            secondsUntilRetry = 1;
            dropWorld();
            fallBack(failureReason());
        }
    }

    private void dropGuesses() {
        entities.all().forEach(overlay::drop);
        entities.clear();
    }

    private void fallBack(String reason) {
        overlay.hide();
        entities.fallBack();
        input.stopTargeting();
        running = false;
        statistics.fellBack(reason);
    }

    private void dropWorld() {
        if (world != null) world.close();
        world = null;
    }

    @Override
    public void hide() {
        overlay.hide();
    }

    @Override
    public void show() {
        int ticksAhead = running ? (int) Math.max(0, tick - state.tick) : 0;
        view.ticksAhead().accept(ticksAhead);
        overlay.show(ticksAhead);
    }

    @Override
    public boolean wasHeard(long id) {
        return messages.wasHeard(id);
    }

    @Override
    public void fillCopies() {
        for (PredictedEntity entity : entities.all()) {
            if (entity.alive && !entity.held && (entity.covers || entity.provisional != 0)) easing.blend(entity, share);
        }
        view.schedule().confirmed().forEach(overlay::fillConfirmed);
    }

    @Override
    public void withdraw() {
        fallBack(NO_CLOCK);
        messages.dropFresh();
        show();
    }

    @Override
    public double blend() {
        return share;
    }

    @Override
    public void close() {
        dropWorld();
        statistics.fellBack("The view was closed, or has just been reloaded.");
    }
}
