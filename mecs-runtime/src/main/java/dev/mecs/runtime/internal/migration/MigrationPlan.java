package dev.mecs.runtime.internal.migration;

import dev.mecs.runtime.Migration;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements {@link Migration}: the losses, converters and resource changes that a user allows. It is immutable. */
public final class MigrationPlan implements Migration {
    public static final MigrationPlan NONE = new MigrationPlan(false, List.of(), Map.of(), List.of(), List.of());

    record Converter(Class<?> into, Function<Map<String, ?>, ?> function) {}

    private final boolean anyLoss;
    private final List<String> losses;
    private final Map<String, Converter> converters;
    private final List<Class<?>> resourceTypes;
    private final List<String> resourceNames;

    private MigrationPlan(
            boolean anyLoss,
            List<String> losses,
            Map<String, Converter> converters,
            List<Class<?>> resourceTypes,
            List<String> resourceNames) {
        this.anyLoss = anyLoss;
        this.losses = losses;
        this.converters = converters;
        this.resourceTypes = resourceTypes;
        this.resourceNames = resourceNames;
    }

    /** Casts a migration that a user gave. */
    public static MigrationPlan of(@Nullable Migration migration) {
        if (migration instanceof MigrationPlan plan) {
            return plan;
        }
        throw new IllegalArgumentException(migration + " is no migration. Start from Migration.none().");
    }

    @Override
    public Migration allowLoss(String... paths) {
        return new MigrationPlan(anyLoss, union(losses, List.of(paths)), converters, resourceTypes, resourceNames);
    }

    @Override
    public Migration allowAnyLoss() {
        return new MigrationPlan(true, losses, converters, resourceTypes, resourceNames);
    }

    @Override
    public <T extends Record> Migration convert(String stored, Class<T> into, Function<Map<String, ?>, T> converter) {
        Map<String, Converter> more = new HashMap<>(converters);
        if (more.put(stored, new Converter(Objects.requireNonNull(into), Objects.requireNonNull(converter))) != null) {
            throw new IllegalArgumentException(
                    stored + " has a converter already. Give one that tells the versions apart by their fields.");
        }
        return new MigrationPlan(anyLoss, losses, Map.copyOf(more), resourceTypes, resourceNames);
    }

    @Override
    public Migration allowResourceChange(Class<?> type) {
        return new MigrationPlan(anyLoss, losses, converters, union(resourceTypes, List.of(type)), resourceNames);
    }

    @Override
    public Migration allowResourceChange(String stored) {
        return new MigrationPlan(anyLoss, losses, converters, resourceTypes, union(resourceNames, List.of(stored)));
    }

    private static <T> List<T> union(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    List<Class<?>> changedResourceTypes() {
        return resourceTypes;
    }

    /** Whether the resource of this stored, binary name may have another fingerprint or none. */
    boolean allowsChangeOf(String stored, GameDescriptor game) {
        return resourceTypes.stream().map(game::resourceName).anyMatch(stored::equals)
                || resourceNames.stream()
                        .anyMatch(name -> ("." + stored).replace('$', '.').endsWith("." + name.replace('$', '.')));
    }

    /** Whether a loss in a stored type is accepted. The path is empty, or begins with a dot. */
    boolean allows(TypeSchema stored, String path) {
        return anyLoss
                || losses.stream()
                        .anyMatch(allowed -> (stored.simpleName() + path + ".").startsWith(allowed + ".")
                                || (allowed.startsWith(stored.name())
                                        && (stored.name() + path + ".").startsWith(allowed + ".")));
    }

    /** Whether a converter turns one of these types into another. */
    boolean replacesAny(List<TypeSchema> stored, GameDescriptor game) {
        return !converters.isEmpty()
                && stored.stream().anyMatch(type -> {
                    Converter converter = converterOf(type);
                    return converter != null
                            && game.records().stream()
                                    .noneMatch(record -> record.type() == converter.into()
                                            && record.canonicalName().equals(type.name()));
                });
    }

    @Nullable
    Converter converterOf(TypeSchema stored) {
        return converters.getOrDefault(stored.name(), converters.get(stored.simpleName()));
    }
}
