package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.internal.view.Publisher;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Checks and collects a view's options, and connects it. */
final class ViewBuilder implements View.Builder {
    private final ViewDescriptor view;
    private final Map<Class<?>, Object> resources = new HashMap<>();
    private long memoryLimit = Options.DEFAULT_MEMORY_LIMIT;

    ViewBuilder(ViewDescriptor view) {
        this.view = view;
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
        return this;
    }

    @Override
    public View.Builder memoryLimit(long bytes) {
        memoryLimit = Options.memoryLimit(bytes);
        return this;
    }

    @Override
    public View join(Simulation simulation) {
        return connect(simulation, Publisher::freePlayer);
    }

    @Override
    public View join(Simulation simulation, int player) {
        FrameWriter.checkPlayer(player, 1);
        return connect(simulation, publisher -> player);
    }

    @Override
    public View watch(Simulation simulation) {
        return connect(simulation, publisher -> 0);
    }

    private View connect(Simulation simulation, ToIntFunction<Publisher> player) {
        LocalSimulation local = Options.own(simulation, LocalSimulation.class);
        view.contents().checkCurrent();
        checkSameGame(local.catalog().game());
        return new LocalView(view, resources, memoryLimit, () -> local.connect(player));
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
