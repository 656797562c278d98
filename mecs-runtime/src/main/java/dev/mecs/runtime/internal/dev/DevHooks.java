package dev.mecs.runtime.internal.dev;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.spi.GameDescriptor;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the engine tells and asks dev mode. Unless that has installed its own, each call does nothing. */
public class DevHooks {
    /** The client that a view belongs to. */
    public interface RemoteClient {
        /** What it predicts or runs in lockstep, if it does either. */
        Simulation.@Nullable Builder game();

        /** Whether a reload of the server has disconnected it, or stopped its prediction. */
        boolean isLeftBehind();

        void reload(View.Builder view, Simulation.Builder game, Migration migration) throws IOException;
    }

    // They are set before the game's main, and so before any other thread can ask.
    private static DevHooks installed = new DevHooks();

    protected DevHooks() {}

    public static DevHooks get() {
        return installed;
    }

    public static void install(DevHooks hooks) {
        installed = hooks;
    }

    public boolean isActive() {
        return false;
    }

    /** The same options with the newest code, since main goes on making builders of the code that it started with. */
    public Simulation.Builder newest(Simulation.Builder builder) {
        return builder;
    }

    public View.Builder newest(View.Builder builder) {
        return builder;
    }

    /** A message or a class that main gives, in that game's own version. */
    public Object toGame(Object value, GameDescriptor game) {
        return value;
    }

    /** A record of a game, in the version of its class that main has asked for. */
    public <T> T toHost(Object value, Class<T> type) {
        return type.cast(value);
    }

    /** Entities that do those conversions for each call. */
    public <E extends Entities> E adapt(Class<E> api, E entities, Supplier<GameDescriptor> running) {
        return entities;
    }

    /** A hash of that game's newest code, so that a lockstep peer is refused while its rules are not the server's. */
    public Optional<String> fingerprintOf(GameDescriptor game) {
        return Optional.empty();
    }

    /** A simulation that can be reloaded has been built. */
    public void started(Simulation simulation) {}

    public void startedReplay() {}

    /** A view has been built or reloaded with that builder. */
    public void runs(View view, View.Builder builder) {}

    public void belongsTo(View view, RemoteClient client) {}

    public void closed(Object simulationOrView) {}

    public void beforeFrame(View view) {}

    /** Whether a view is about to be reloaded, so that main should not take it for disconnected. */
    public boolean awaitsReload(View view) {
        return false;
    }

    /** A tick has thrown and been undone. The simulation runs none until it is reloaded, restored or edited. */
    public void tickFailed(TickException failure) {}

    /** What keeps the game from running its newest code, for the inspector. */
    public List<String> problems() {
        return List.of();
    }
}
