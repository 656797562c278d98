package dev.mecs.runtime.internal.service;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Leads from the API's static methods to the classes that implement them, which lie in later packages. Each of those
 * registers itself when it is first loaded.
 *
 * <p>ProGuard would remove what a {@code ServiceLoader} loads, but follows a {@code Class.forName} of a literal. Shade
 * follows neither, and keeps the classes because a file in {@code META-INF/services} lists them.
 */
public final class Engines {
    private static final Map<Class<?>, Object> BY_INTERFACE = new ConcurrentHashMap<>();

    private Engines() {}

    public static <T> void register(Class<T> api, T engine) {
        BY_INTERFACE.put(api, engine);
    }

    /** The engine behind simulations and views. */
    public static <T> T core(Class<T> api) {
        return find(api, () -> Class.forName("dev.mecs.runtime.internal.engine.EngineProvider"));
    }

    public static <T> T saves(Class<T> api) {
        return find(api, () -> Class.forName("dev.mecs.runtime.internal.engine.SaveEngine"));
    }

    public static <T> T schemas(Class<T> api) {
        return find(api, () -> Class.forName("dev.mecs.runtime.internal.engine.SchemaEngine"));
    }

    public static <T> T server(Class<T> api) {
        return find(api, () -> Class.forName("dev.mecs.runtime.internal.net.server.ServerEngine"));
    }

    public static <T> T client(Class<T> api) {
        return find(api, () -> Class.forName("dev.mecs.runtime.internal.net.client.ClientEngine"));
    }

    private static <T> T find(Class<T> api, Callable<?> load) {
        try {
            if (!BY_INTERFACE.containsKey(api)) load.call();
        } catch (Exception e) {
            throw new LinkageError("The MECS engine is missing. Keep its classes when you shrink the game.", e);
        }
        return api.cast(Objects.requireNonNull(BY_INTERFACE.get(api)));
    }
}
