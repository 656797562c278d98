package dev.mecs.processor.dev.game;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.QueryFactory;
import dev.mecs.runtime.spi.RecordFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets main go on using the classes that it started with. What it passes to a simulation or a view is converted to the
 * classes which that runs now, and what it reads is converted back.
 */
final class HostAdapter {
    private final Supplier<GameDescriptor> running;

    HostAdapter(Supplier<GameDescriptor> running) {
        this.running = running;
    }

    /** The game's own version of a class, a record or a prefab, or of each in an array. */
    static @Nullable Object inward(@Nullable Object value, GameDescriptor game) {
        if (value instanceof Class<?> type) {
            return Stream.<Class<?>>concat(
                            game.records().stream().map(RecordFactory::type),
                            game.queries().stream().map(QueryFactory::type))
                    .filter(own -> own.getName().equals(type.getName()))
                    .findFirst()
                    .orElse(type);
        }
        if (value instanceof Object[] array) {
            Object[] converted = array.clone();
            Arrays.setAll(converted, i -> inward(array[i], game));
            return converted;
        }
        if (value instanceof Prefab prefab && value instanceof Enum<?> constant) {
            return game.prefabs().getOrDefault(constant.getDeclaringClass().getName() + "." + constant.name(), prefab);
        }
        return value instanceof Record && inward(value.getClass(), game) instanceof Class<?> type
                ? ValueConverter.convert(value, type)
                : value;
    }

    /** Wraps {@link Entities} or a subtype. */
    <E extends Entities> E adapt(Class<E> api, E target) {
        return proxy(api, (proxy, method, arguments) -> {
            if (method.getName().equals("query")) {
                return query(() -> call(() -> target, method, arguments), (Class<?>) arguments[0]);
            }
            Object result = call(() -> target, method, arguments);
            return arguments != null && arguments[arguments.length - 1] instanceof Class<?> wanted
                    ? outward(result, wanted)
                    : result;
        });
    }

    /** A query that is taken again for each call, so that main may keep it. */
    private Object query(Supplier<@Nullable Object> queries, Class<?> rows) {
        Objects.requireNonNull(queries.get());
        return proxy(
                EntityQuery.class,
                (proxy, method, arguments) -> method.getDeclaringClass() == Iterable.class && method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : outward(call(queries, method, arguments), rows));
    }

    /** Another thread may reload between the conversion and the call, which is then made again. */
    private @Nullable Object call(Supplier<@Nullable Object> target, Method method, Object @Nullable [] arguments) {
        GameDescriptor game = running.get();
        try {
            return ValueConverter.call(
                    Objects.requireNonNull(target.get()), method, (Object[]) inward(arguments, game));
        } catch (IllegalArgumentException | IllegalStateException e) {
            if (running.get() == game) throw e;
            return call(target, method, arguments);
        }
    }

    private static @Nullable Object outward(@Nullable Object result, Class<?> wanted) {
        if (ValueConverter.isOtherVersion(result, wanted)) return ValueConverter.convert(result, wanted);
        if (result instanceof Optional<?> optional) return optional.map(value -> outward(value, wanted));
        if (result instanceof Iterator<?> rows) return outward(rows, wanted);
        if (result instanceof Iterable<?> rows && !(result instanceof List)) {
            Iterable<?> converted = () -> outward(rows.iterator(), wanted);
            return converted;
        }
        return result;
    }

    private static Iterator<Object> outward(Iterator<?> rows, Class<?> wanted) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public Object next() {
                return Objects.requireNonNull(outward(rows.next(), wanted));
            }
        };
    }

    private static <T> T proxy(Class<T> api, InvocationHandler handler) {
        return api.cast(Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, handler));
    }
}
