package dev.mecs.processor.dev.game;

import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.engine.ViewBuilder;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One compilation of the game, loaded. It turns a builder that main made into one with this code. */
final class CodeVersion {
    private final GameClassLoader loader;
    private final List<String> registries;

    /** A change that no reload can follow. */
    static final class NeedsRestart extends IllegalStateException {
        private static final long serialVersionUID = 1;

        NeedsRestart(String reason) {
            super(reason);
        }
    }

    CodeVersion(GameClassLoader loader) {
        this.loader = loader;
        registries = loader.classes().registries();
    }

    SimulationBuilder update(SimulationBuilder builder) {
        GameDescriptor game = builder.descriptor();
        return builder.withCode((GameDescriptor) registry(game.name(), game, game), this::update);
    }

    ViewBuilder update(ViewBuilder builder) {
        ViewDescriptor view = builder.descriptor();
        Object found = registry(view.name(), view, view.contents());
        if (found instanceof GameDescriptor game) {
            // A plain view has its game's name.
            found = game.records().equals(view.contents().records()) ? view : ViewMirror.plainView(game);
        }
        return builder.withCode((ViewDescriptor) found, this::update);
    }

    /** What the registry of that game or view gives now. One that a library brings stays as it is. */
    private Object registry(String name, Object old, GameDescriptor contents) {
        for (String registry : registries) {
            if (!isRegistryOf(name, registry)) continue;
            try {
                return Objects.requireNonNull(loader.loadClass(registry.replace('/', '.'))
                        .getMethod("get")
                        .invoke(null));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("The registry of " + name + " could not be loaded.", e);
            }
        }
        if (contents.records().stream().anyMatch(record -> record.type().getClassLoader() instanceof GameClassLoader)) {
            throw new NeedsRestart(name + " is gone, or has another name.");
        }
        return old;
    }

    /** It is empty for a game that a library brings. */
    Optional<String> fingerprintOf(GameDescriptor game) {
        return registries.stream()
                .filter(registry -> isRegistryOf(game.name(), registry))
                .findFirst()
                .map(loader.classes()::fingerprintOf);
    }

    private static boolean isRegistryOf(String name, String registry) {
        return flatten(registry).equals(flatten(name) + "Registry");
    }

    private static String flatten(String name) {
        return name.replaceAll("[/_]", ".");
    }

    /**
     * A resource under this code. A record is a value, so it is copied into its new class. Any other object cannot be,
     * since main may still hold and change it.
     */
    private Map.Entry<Class<?>, Object> update(Class<?> type, Object value) {
        if (!(type.getClassLoader() instanceof GameClassLoader)) return Map.entry(type, value);
        try {
            Class<?> now = loader.loadClass(type.getName());
            if (now == type) return Map.entry(type, value);
            if (now.isRecord() && fieldsOf(now).equals(fieldsOf(type))) {
                return Map.entry(now, Objects.requireNonNull(ValueConverter.convert(value, now)));
            }
        } catch (ClassNotFoundException | IllegalStateException e) {
            throw changedResource(type);
        }
        throw changedResource(type);
    }

    private static List<String> fieldsOf(Class<?> record) {
        return Stream.ofNullable(record.getRecordComponents())
                .flatMap(Arrays::stream)
                .map(field -> field.getGenericType().getTypeName() + " " + field.getName())
                .toList();
    }

    private static NeedsRestart changedResource(Class<?> type) {
        return new NeedsRestart("The resource " + type.getSimpleName()
                + ", or a class that it uses, has changed, but the object that main gave is of the old class.");
    }
}
