package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import dev.mecs.runtime.spi.Parameter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The objects behind {@code @Resource} and {@code @Builds} parameters. */
final class Resources {
    private final Map<Class<?>, Object> objects;

    private Resources(Map<Class<?>, Object> objects) {
        this.objects = new HashMap<>(objects);
    }

    /** Makes the derived resources, and checks that every method that will run has its fixed ones. */
    static Resources of(GameDescriptor game, Settings settings) {
        Resources resources = new Resources(settings.resources());
        for (MethodDescriptor method : game.methods()) {
            for (Parameter parameter : method.parameters()) {
                if (parameter instanceof Parameter.Built built
                        && settings.resources().containsKey(built.type())) {
                    throw new IllegalStateException(
                            built.type().getSimpleName() + " was given as a fixed resource, but "
                                    + game.displayName(method) + " builds it. Leave it out of the builder.");
                }
            }
            resources.renew(method);
        }
        for (int position : settings.enabled()) {
            MethodDescriptor method = game.methods().get(position);
            for (Parameter parameter : method.parameters()) {
                if (parameter instanceof Parameter.Shared shared && !resources.objects.containsKey(shared.type())) {
                    String type = shared.type().getSimpleName();
                    throw new IllegalStateException(game.displayName(method) + " needs the resource " + type
                            + ", which was not given. Call resource(" + type
                            + ".class, value) on the builder, or add a system that @Builds it.");
                }
            }
        }
        return resources;
    }

    Resources copy() {
        return new Resources(objects);
    }

    /** A copy with one object replaced. */
    Resources with(Class<?> type, Object value) {
        Resources copy = copy();
        copy.objects.put(type, value);
        return copy;
    }

    /** Replaces what a method builds with new objects. */
    void renew(MethodDescriptor method) {
        for (Parameter parameter : method.parameters()) {
            if (parameter instanceof Parameter.Built built) {
                objects.put(built.type(), built.constructor().get());
            }
        }
    }

    Object get(Class<?> type) {
        return Objects.requireNonNull(objects.get(type));
    }
}
