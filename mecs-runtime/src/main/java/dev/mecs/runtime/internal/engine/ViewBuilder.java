package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.GameVersion;
import dev.mecs.runtime.internal.codec.TypeDescriptions;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.replication.LocalSubscriber;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.setup.Resources;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.internal.view.Predictor;
import dev.mecs.runtime.internal.view.ViewSetup;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Checks and collects a view's options, and connects it. */
public final class ViewBuilder implements View.Builder {
    private final ViewDescriptor view;
    private final GivenResources resources;
    private long memoryLimit = Preconditions.DEFAULT_MEMORY_LIMIT;

    ViewBuilder(ViewDescriptor view) {
        this.view = view;
        resources = new GivenResources(view.contents());
    }

    /** Casts a builder that a user gave, and checks that its generated code is current. */
    public static ViewBuilder of(View.Builder builder) {
        Preconditions.checkInstance(Preconditions.checkNotNull(builder, "The view's builder"), ViewBuilder.class);
        ViewBuilder own = (ViewBuilder) DevHooks.get().newest(builder);
        own.view.contents().checkCurrent();
        return own;
    }

    public ViewDescriptor descriptor() {
        return view;
    }

    /** The fingerprints of its resources, by class name. */
    public Map<String, String> fingerprints() {
        return resources.fingerprints();
    }

    public Set<Class<?>> resourceTypes() {
        return resources.values().keySet();
    }

    @Override
    public <T> View.Builder resource(Class<T> type, T value) {
        return put(type, value, null);
    }

    @Override
    public <T> View.Builder resource(Class<T> type, T value, String fingerprint) {
        return put(type, value, Preconditions.checkNotNull(fingerprint, "The fingerprint"));
    }

    private <T> View.Builder put(Class<T> type, T value, @Nullable String fingerprint) {
        if (value instanceof Simulation
                || value instanceof Runner
                || value instanceof Replay
                || value instanceof Mirror) {
            throw new IllegalArgumentException("The resource " + type.getSimpleName()
                    + " would let the view reach the simulation. Send it an input message with ViewInput instead.");
        }
        resources.put(type, value, fingerprint);
        return this;
    }

    @Override
    public View.Builder memoryLimit(long bytes) {
        memoryLimit = Preconditions.memoryLimit(bytes);
        return this;
    }

    @Override
    public View join(Simulation simulation) {
        return of(this).connect(simulation, ViewBuilder::freePlayer, false);
    }

    private static int freePlayer(HostedSimulation simulation) {
        int player = simulation.playerSlots().freePlayer(StoreSummary.playersWithEntities(simulation.store()));
        if (player == 0) {
            throw new IllegalStateException("All " + FrameWriter.MAX_PLAYERS
                    + " players are taken, or have only just left. Close a view, let two ticks pass, or use watch.");
        }
        return player;
    }

    @Override
    public View join(Simulation simulation, int player) {
        FrameWriter.checkPlayer(player, 1);
        return of(this).connect(simulation, local -> player, false);
    }

    @Override
    public View watch(Simulation simulation) {
        return of(this).connect(simulation, local -> 0, false);
    }

    @Override
    public View watchAll(Simulation simulation) {
        return of(this).connect(simulation, local -> 0, true);
    }

    private View connect(Simulation simulation, ToIntFunction<LocalSimulation> player, boolean seesAll) {
        LocalSimulation local = Preconditions.checkInstance(simulation, LocalSimulation.class);
        checkFits(local);
        AtomicReference<LocalSubscriber> source = new AtomicReference<>();
        Consumer<GameVersion> check = followCheck();
        Supplier<UpdateSource> subscribe = () -> local.betweenTicks(() -> {
            LocalSubscriber subscribed = local.subscribe(player.applyAsInt(local), seesAll);
            source.set(subscribed);
            subscribed.require(check);
            return subscribed;
        });
        try {
            return new LocalView(setup(null, subscribe, false), reloadsOf(source));
        } catch (RuntimeException | Error e) {
            withdraw(local, source.get(), e);
            throw e;
        }
    }

    private static void withdraw(LocalSimulation simulation, @Nullable UpdateSource source, Throwable failure) {
        try {
            if (source != null) {
                simulation.betweenTicks(() -> simulation.publisher().withdraw(source));
            }
        } catch (IllegalStateException closedMeanwhile) {
            failure.addSuppressed(closedMeanwhile);
        }
    }

    /** It is static, since a view must keep neither its first builder's classes nor its simulation alive. */
    private static Function<View.Builder, ViewSetup> reloadsOf(AtomicReference<LocalSubscriber> subscription) {
        return builder -> {
            LocalSubscriber source = Objects.requireNonNull(subscription.get());
            ViewBuilder next = of(builder);
            if (!next.hasTypesOf(source.latest())) {
                throw new IllegalStateException(next.view.name() + " was compiled against other types than the"
                        + " simulation that it shows. Reload that first. A replay keeps its types, so open it again.");
            }
            next.checkFingerprints(source.latest());
            Consumer<GameVersion> check = next.followCheck();
            Supplier<UpdateSource> follow = () -> {
                source.require(check);
                return source;
            };
            return next.setup(null, follow, !source.isBehind());
        };
    }

    /** This builder's view, with what feeds it. */
    public ViewSetup setup(@Nullable Predictor predictor, Supplier<UpdateSource> connect, boolean sameUpdates) {
        return new ViewSetup(copy(), view, resources.values(), memoryLimit, predictor, connect, sameUpdates);
    }

    /** A builder with the same options, which later calls on this one do not change. */
    public ViewBuilder copy() {
        return withCode(view, Map::entry);
    }

    /** Refuses a view that lacks a resource, without building it. */
    public void checkResources() {
        view.contents().checkCurrent();
        // Only the keys matter, and the view brings these two itself.
        Map<Class<?>, Object> given = new HashMap<>(resources.values());
        given.put(Frame.class, this);
        given.put(ViewInput.class, this);
        Resources.of(view.contents(), Settings.ofView(view.contents(), given));
    }

    /** A builder with the same options for another version of the view, and with each resource as that needs it. */
    public ViewBuilder withCode(
            ViewDescriptor other, BiFunction<Class<?>, Object, Map.Entry<Class<?>, Object>> resource) {
        ViewBuilder copy = new ViewBuilder(other);
        copy.resources.putAllConverted(resources, resource);
        copy.memoryLimit = memoryLimit;
        return copy;
    }

    /** Refuses a reloaded game that this view cannot follow. Unlike at a join, the classes need not be the same. */
    private Consumer<GameVersion> followCheck() {
        ViewBuilder copy = copy();
        return game -> {
            if (!copy.hasTypesOf(game)) {
                throw new IllegalStateException(copy.view.name() + " was compiled against other types than "
                        + game.game().name() + " has now.");
            }
            copy.checkFingerprints(game);
        };
    }

    private boolean hasTypesOf(GameVersion game) {
        return TypeDescriptions.agree(
                        game.game().records(), view.contents().records().subList(0, view.gameRecords()))
                && game.game().ticksPerSecond() == view.contents().ticksPerSecond();
    }

    /** Refuses a simulation of another game, version or level. */
    public void checkFits(HostedSimulation simulation) {
        checkFits(simulation.gameVersion());
    }

    /** Refuses a simulation that this view cannot be reloaded for. */
    public void checkFollows(HostedSimulation simulation) {
        followCheck().accept(simulation.gameVersion());
    }

    void checkFits(GameVersion game) {
        view.contents().checkCurrent();
        checkSameGame(game.game());
        checkFingerprints(game);
    }

    private void checkFingerprints(GameVersion game) {
        Map<String, String> fingerprints = fingerprints();
        resources.values().forEach((type, value) -> {
            String name = view.resourceName(type);
            String own = fingerprints.get(name);
            String other = game.fingerprints().get(name);
            if (other != null && !(own == null ? value.equals(game.resources().get(type)) : own.equals(other))) {
                throw new IllegalArgumentException(name + " has "
                        + (own == null ? "no fingerprint" : "the fingerprint \"" + own + '"') + " in the view, but \""
                        + other + "\" in the simulation. Give both the same.");
            }
        });
    }

    private void checkSameGame(GameDescriptor game) {
        if (!game.name().equals(view.game())) {
            throw new IllegalArgumentException(
                    view.name() + " is a view of " + view.game() + ", but the simulation runs " + game.name() + ".");
        }
        if (!game.records().equals(view.contents().records().subList(0, view.gameRecords()))
                || game.ticksPerSecond() != view.contents().ticksPerSecond()) {
            throw new IllegalStateException(
                    view.name() + " was compiled against another version of " + game.name() + ". Rebuild both.");
        }
    }
}
