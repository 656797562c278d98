package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.Preconditions;
import dev.mecs.runtime.internal.service.Engines;
import dev.mecs.runtime.net.RoomFactory;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.util.function.Consumer;

/** Implements the static methods of {@link Server} and {@link ServerListener}. */
public final class ServerEngine implements Server.Engine {
    static {
        Engines.register(Server.Engine.class, new ServerEngine());
    }

    private ServerEngine() {}

    @Override
    public Server.Builder builder(Simulation.Builder game) {
        Preconditions.checkNotNull(game, "The simulation's builder");
        return new ServerBuilder(room -> game, game);
    }

    @Override
    public Server.Builder builder(RoomFactory rooms) {
        return new ServerBuilder(Preconditions.checkNotNull(rooms, "The room factory"), null);
    }

    @Override
    public ServerListener logging(Consumer<String> lines) {
        return new ServerLog(lines);
    }
}
