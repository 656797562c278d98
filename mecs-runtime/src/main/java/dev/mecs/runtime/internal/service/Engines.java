package dev.mecs.runtime.internal.service;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.EngineProvider;
import dev.mecs.runtime.internal.net.client.ClientEngine;
import dev.mecs.runtime.internal.net.server.ServerEngine;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.Mirror;

/**
 * Leads from the API's static methods to the classes that implement them. It is the only class that may use later
 * packages than its own.
 *
 * <p>The references are plain ones because shrinkers follow those. ProGuard does not follow a {@code ServiceLoader},
 * and Shade does not follow {@code Class.forName}, so each would remove the engine. A class is still loaded only when
 * its method here is first called.
 */
public final class Engines {
    private Engines() {}

    public static Simulation.Engine simulation() {
        return EngineProvider.INSTANCE;
    }

    public static Mirror.Engine mirror() {
        return EngineProvider.INSTANCE;
    }

    public static Server.Engine server() {
        return ServerEngine.INSTANCE;
    }

    public static Client.Engine client() {
        return ClientEngine.INSTANCE;
    }
}
