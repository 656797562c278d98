package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.view.Feed;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.internal.view.Publisher;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Checks and collects a view's options, and connects it. */
public final class ViewBuilder implements View.Builder {
    private final ViewDescriptor view;
    private final Map<Class<?>, Object> resources = new HashMap<>();
    private final Map<String, String> fingerprints = new TreeMap<>();
    private long memoryLimit = Options.DEFAULT_MEMORY_LIMIT;

    ViewBuilder(ViewDescriptor view) {
        this.view = view;
    }

    /** A builder that a user gave, whose generated code is current. */
    public static ViewBuilder of(View.Builder builder) {
        ViewBuilder own = Options.own(Options.given(builder, "The view's builder"), ViewBuilder.class);
        own.view.contents().checkCurrent();
        return own;
    }

    public ViewDescriptor descriptor() {
        return view;
    }

    /** The fingerprints of its resources, by class name. */
    public Map<String, String> fingerprints() {
        return fingerprints;
    }

    @Override
    public <T> View.Builder resource(Class<T> type, T value) {
        Options.putResource(resources, type, value);
        if (value instanceof Simulation
                || value instanceof Runner
                || value instanceof Replay
                || value instanceof Mirror) {
            resources.remove(type);
            throw new IllegalArgumentException("The resource " + type.getSimpleName()
                    + " would let the view reach the simulation. Send it an input message with ViewInput instead.");
        }
        fingerprints.remove(type.getName());
        return this;
    }

    @Override
    public <T> View.Builder resource(Class<T> type, T value, String fingerprint) {
        Options.given(fingerprint, "The fingerprint");
        resource(type, value);
        fingerprints.put(type.getName(), fingerprint);
        return this;
    }

    @Override
    public View.Builder memoryLimit(long bytes) {
        memoryLimit = Options.memoryLimit(bytes);
        return this;
    }

    @Override
    public View join(Simulation simulation) {
        return connectAs(simulation, ViewBuilder::freePlayer);
    }

    private static int freePlayer(Publisher publisher) {
        int player = publisher.freePlayer();
        if (player == 0) {
            throw new IllegalStateException(
                    "All " + FrameWriter.MAX_PLAYERS + " players are taken. Close a view, or use watch.");
        }
        return player;
    }

    @Override
    public View join(Simulation simulation, int player) {
        FrameWriter.checkPlayer(player, 1);
        return connectAs(simulation, publisher -> player);
    }

    @Override
    public View watch(Simulation simulation) {
        return connectAs(simulation, publisher -> 0);
    }

    @Override
    public View watchAll(Simulation simulation) {
        return connect(simulation, Publisher::linkToAll);
    }

    private View connectAs(Simulation simulation, ToIntFunction<Publisher> player) {
        return connect(
                simulation, (publisher, tick) -> publisher.link(publisher.claim(player.applyAsInt(publisher)), tick));
    }

    private View connect(Simulation simulation, BiFunction<Publisher, Long, Feed> link) {
        LocalSimulation local = Options.own(simulation, LocalSimulation.class);
        checkFits(local);
        AtomicReference<Feed> feed = new AtomicReference<>();
        try {
            return build(() -> {
                feed.set(local.connect(link));
                return feed.get();
            });
        } catch (RuntimeException | Error e) {
            withdraw(local, feed.get(), e);
            throw e;
        }
    }

    private static void withdraw(LocalSimulation simulation, @Nullable Feed feed, Throwable failure) {
        try {
            if (feed != null)
                simulation.betweenTicks(() -> simulation.publisher().withdraw(feed));
        } catch (IllegalStateException closedMeanwhile) {
            failure.addSuppressed(closedMeanwhile);
        }
    }

    /** Sets the view up, and only then asks for its feed. */
    public View build(Supplier<Feed> connect) {
        return new LocalView(view, resources, memoryLimit, connect);
    }

    /** Refuses a simulation of another game, version or level. */
    public void checkFits(Hosted simulation) {
        view.contents().checkCurrent();
        checkSameGame(simulation.catalog().game());
        fingerprints.forEach((resource, own) -> {
            String other = simulation.fingerprints().getOrDefault(resource, own);
            if (!other.equals(own)) {
                throw new IllegalArgumentException(resource + " has the fingerprint \"" + own + "\" in the view, but \""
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
