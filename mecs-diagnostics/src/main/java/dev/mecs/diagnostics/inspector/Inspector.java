package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.schema.Probe;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves a page that shows a running game and edits it, to this machine alone:
 *
 * <pre>{@code System.out.println(Inspector.attach(runner).url());}</pre>
 *
 * <p>It costs a tick nothing while no page is open, and does not keep the JVM alive. Whoever has the URL can read and
 * change the whole simulation. The routes below the URL are internal, and may change in any release.
 */
public final class Inspector implements AutoCloseable {
    private static final int MAX_PORT = 65_535;

    private final StateReader stateReader;
    private final LoopbackServer server;
    private final boolean hasRunner;
    private volatile boolean closed;

    private Inspector(Simulation simulation, @Nullable Runner runner, @Nullable RoomReader room, int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("The port is " + port + ". Give 1 to 65535, or 0 for any free one.");
        }
        hasRunner = runner != null;
        Probe probe = Probe.of(simulation);
        Supplier<GameDescription> gameDescription =
                () -> new GameDescription(simulation.game(), room == null ? "" : room.name());
        RunnerControls controls = new RunnerControls(runner);
        Removals removals = new Removals(simulation, probe);
        stateReader = new StateReader(simulation, probe, controls, removals, room);
        EditHandler edits =
                new EditHandler(simulation, probe, removals, controls.replay().isPresent());
        Map<String, LoopbackServer.Route> routes = new HashMap<>();
        routes.put("game", form -> gameDescription.get().description());
        routes.put("state", stateReader::state);
        routes.put("find", stateReader::find);
        routes.put("focus", stateReader::focus);
        routes.put("prefab", stateReader::prefab);
        routes.put("clock", controls::handle);
        routes.put("set", edits::set);
        routes.put("add", edits::add);
        routes.put("remove", edits::remove);
        routes.put("spawn", edits::spawn);
        routes.put("destroy", edits::destroy);
        routes.put("undo", edits::undo);
        routes.put("submit", edits::submit);
        server = new LoopbackServer(port, new StaticFiles(gameDescription), routes);
        if (runner != null) runner.onFailure(this::report);
    }

    /** Attaches to a runner's simulation, on any free port. */
    public static Inspector attach(Runner runner) {
        return attach(runner, 0);
    }

    /**
     * Attaches to a runner's simulation.
     *
     * @param port 1 to 65535, or 0 for any free one
     * @throws UncheckedIOException if the port cannot be had
     */
    public static Inspector attach(Runner runner, int port) {
        return new Inspector(runner.simulation(), runner, null, port);
    }

    /** Attaches to a server's room, on any free port. */
    public static Inspector attach(Room room) {
        return attach(room, 0);
    }

    /**
     * Attaches to a server's room. The page also shows what each player is sent, and its pause stops the room for all
     * of them. The inspector closes by itself shortly after the room.
     *
     * @param port 1 to 65535, or 0 for any free one
     * @throws UncheckedIOException if the port cannot be had
     * @throws IllegalStateException if the room has closed
     */
    public static Inspector attach(Room room, int port) {
        RoomReader reader = new RoomReader(room);
        if (reader.hasEnded()) {
            throw new IllegalStateException(room + " has closed, so there is nothing to inspect.");
        }
        Inspector inspector = new Inspector(room.simulation(), room.runner(), reader, port);
        reader.afterEnd(inspector::close);
        return inspector;
    }

    /** Attaches to a simulation that the game's own loop ticks, on any free port. The page cannot pause it. */
    public static Inspector attach(Simulation simulation) {
        return attach(simulation, 0);
    }

    /**
     * Attaches to a simulation that the game's own loop ticks. The page cannot pause it.
     *
     * @param port 1 to 65535, or 0 for any free one
     * @throws UncheckedIOException if the port cannot be had
     */
    public static Inspector attach(Simulation simulation, int port) {
        return new Inspector(simulation, null, null, port);
    }

    /** The page's address, which holds its secret token. */
    public URI url() {
        return server.url();
    }

    /**
     * The entity that is chosen on the page, for a camera to follow. Any thread may ask, in every frame. The entity may
     * have died since, or be hidden from a view.
     */
    public Optional<Entity> focus() {
        return closed ? Optional.empty() : stateReader.focused();
    }

    /**
     * Shows an exception that has stopped the game, such as a view's, until the next tick. The inspector learns by
     * itself of a failed tick, and of whatever its runner throws. If a page is open, this waits up to three seconds for
     * it to have the exception and the entities, so that they stay on show if the process then ends.
     */
    public void report(Throwable exception) {
        Objects.requireNonNull(exception);
        if (!closed) stateReader.report(exception);
    }

    /**
     * Stops serving, and leaves the simulation and its runner as they are. If the game's own loop has failed a tick, it
     * first waits for an open page, as {@link #report} does. Closing twice does nothing.
     */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            if (!hasRunner) stateReader.awaitFailureShown();
            server.close();
            stateReader.close();
        }
    }
}
