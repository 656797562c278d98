package dev.mecs.processor.dev.game;

import dev.mecs.processor.dev.classes.ClassChanges;
import dev.mecs.processor.dev.classes.ClassSet;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the simulations and views that main builds, and gives them each new compilation, all of them or none. */
final class RunningGame extends DevHooks {
    /** How long a reload waits for a frame to run it. */
    private static final long FRAME_WAIT_MILLIS = 100;

    private final GameClassLoader first;
    private final String mainClass;
    private final Messages messages;
    private final RunningViews views;
    private final Set<HostedSimulation> simulations = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable FutureTask<?>> waiting = new AtomicReference<>();
    private volatile CodeVersion code;
    private volatile boolean reloading;
    private volatile boolean hasReplay;

    RunningGame(GameClassLoader first, String mainClass, Messages messages) {
        this.first = first;
        this.mainClass = mainClass.replace('.', '/');
        this.messages = messages;
        views = new RunningViews(messages);
        code = new CodeVersion(first);
    }

    /**
     * Reloads with these classes, and says how that went.
     *
     * @param files the changed files that are no code, in words, or nothing
     * @return false if it was refused
     */
    boolean reload(ClassSet classes, String files, Migration migration) throws InterruptedException {
        ClassChanges changes = new ClassChanges(first.classes(), classes, mainClass, first.loaded());
        CodeVersion before = code;
        try {
            Set<String> split = changes.splitStatics(true);
            if (!split.isEmpty()) {
                throw new CodeVersion.NeedsRestart("Main shares the static " + String.join(", ", split)
                        + " with the game, and the new class would start without its value.");
            }
            CodeVersion next = new CodeVersion(new GameClassLoader(classes, changes.replaced()::contains, first));
            views.check(next);
            List<String> old = oldCode(changes, files);
            runBetweenFrames(() -> {
                install(next, migration);
                // Here, so that it is said before whatever the new code's first tick has to say.
                reportSuccess(old);
            });
        } catch (RuntimeException | LinkageError refusal) {
            // Every simulation is checked first, but one can still fail after another has been reloaded.
            String outcome = code.equals(before)
                    ? "Not reloaded: the game goes on with its old code. "
                    : "Not reloaded in full: a simulation goes on with its old code. ";
            messages.report(Messages.Topic.RELOAD, outcome + explain(refusal));
            return false;
        }
        return true;
    }

    private static String explain(Throwable refusal) {
        return refusal instanceof MigrationException loss
                ? "Data would be lost: " + String.join("; ", loss.causes())
                        + ". Mark what was renamed with @Formerly, enter l to allow the loss, or r to start afresh."
                : Messages.describe(refusal) + " " + Messages.RESTART;
    }

    private List<String> oldCode(ClassChanges changes, String files) {
        List<String> old = new ArrayList<>(changes.outdatedHostCode());
        changes.splitStatics(false).forEach(field -> old.add("its own object in the static " + field));
        if (hasReplay) old.add("the code of its replay");
        if (!files.isEmpty()) old.add("what it has read of " + files);
        return old;
    }

    private void reportSuccess(List<String> old) {
        messages.clear(Messages.Topic.RELOAD);
        if (old.isEmpty()) {
            messages.clear(Messages.Topic.OLD_CODE);
        } else {
            messages.report(
                    Messages.Topic.OLD_CODE,
                    "Main cannot be reloaded, and keeps the old version of: " + String.join(", ", old) + ". "
                            + Messages.RESTART);
        }
        messages.say("Reloaded.");
    }

    /** Main may be halfway through a query at any other moment. Without frames, this thread runs the task. */
    private void runBetweenFrames(Runnable action) throws InterruptedException {
        FutureTask<?> task = new FutureTask<>(action, null);
        waiting.set(task);
        try {
            try {
                task.get(views.isEmpty() ? 0 : FRAME_WAIT_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException noFrameYet) {
                runWaiting();
                task.get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) throw error;
            throw (RuntimeException) Objects.requireNonNull(e.getCause());
        }
    }

    private void runWaiting() {
        FutureTask<?> task = waiting.getAndSet(null);
        if (task != null) task.run();
    }

    private void install(CodeVersion next, Migration migration) {
        forEachOutdated(next, (simulation, builder) -> simulation.checkReload(builder, migration));
        reloading = true;
        try {
            code = next;
            views.markAllDue();
            messages.clear(Messages.Topic.TICK);
            forEachOutdated(next, (simulation, builder) -> simulation.reload(builder, migration));
            simulations.forEach(HostedSimulation::retryFailedTick);
        } finally {
            reloading = false;
        }
    }

    private void forEachOutdated(CodeVersion next, BiConsumer<HostedSimulation, SimulationBuilder> action) {
        for (HostedSimulation simulation : simulations) {
            SimulationBuilder builder = next.update(simulation.builder());
            try {
                if (builder.descriptor() != simulation.game()) action.accept(simulation, builder);
            } catch (IllegalStateException refusal) {
                // One that has closed meanwhile needs no code.
                if (simulations.contains(simulation)) throw refusal;
            }
        }
    }

    @Override
    public boolean isActive() {
        return true;
    }

    @Override
    public Simulation.Builder newest(Simulation.Builder builder) {
        return code.update((SimulationBuilder) builder);
    }

    @Override
    public View.Builder newest(View.Builder builder) {
        return code.update((ViewBuilder) builder);
    }

    @Override
    public Object toGame(Object value, GameDescriptor game) {
        return value instanceof Record || value instanceof Class
                ? Objects.requireNonNull(HostAdapter.inward(value, game))
                : value;
    }

    @Override
    public <T> T toHost(Object value, Class<T> type) {
        return type.cast(Objects.requireNonNull(ValueConverter.convert(value, type)));
    }

    @Override
    public <E extends Entities> E adapt(Class<E> api, E entities, Supplier<GameDescriptor> running) {
        return new HostAdapter(running).adapt(api, entities);
    }

    @Override
    public Optional<String> fingerprintOf(GameDescriptor game) {
        return code.fingerprintOf(game);
    }

    @Override
    public void started(Simulation simulation) {
        simulations.add((HostedSimulation) simulation);
    }

    @Override
    public void startedReplay() {
        hasReplay = true;
    }

    @Override
    public void runs(View view, View.Builder builder) {
        views.runs(view, (ViewBuilder) builder);
    }

    @Override
    public void belongsTo(View view, RemoteClient client) {
        views.belongsTo(view, client);
    }

    @Override
    public void closed(Object simulationOrView) {
        simulations.remove(simulationOrView);
        views.closed(simulationOrView);
    }

    @Override
    public void beforeFrame(View view) {
        runWaiting();
        if (!reloading) views.reloadIfDue(view);
    }

    @Override
    public boolean awaitsReload(View view) {
        return views.awaitsReload(view);
    }

    @Override
    public void tickFailed(TickException failure) {
        messages.report(
                Messages.Topic.TICK,
                "Paused just before tick " + failure.tickNumber() + ". Mend the code and save, and it goes on. "
                        + Messages.describe(failure));
    }

    @Override
    public List<String> problems() {
        return messages.problems();
    }
}
