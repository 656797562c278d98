package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each game method its own copy of the class {@link QueuedCommands}.
 *
 * <p>The JIT notes which types each call in a class has met, and inlines it if they are one or two. In a shared class
 * the call of a record's serializer would meet all the game's types. In a method's own it meets only those that the
 * method issues, so the serializer is inlined and the record is never allocated.
 */
final class CommandClasses {
    private static final byte @Nullable [] FILE = read();

    private static final ClassValue<Map<String, Constructor<?>>> BY_OWNER = new ClassValue<>() {
        @Override
        protected Map<String, Constructor<?>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private CommandClasses() {}

    static Commands create(MethodDescriptor method, Invocation invocation, TypeRegistry types) {
        // Without the file, all methods share the class. This call also stops a shrinker from removing the constructor.
        if (FILE == null) return new QueuedCommands(invocation, types);
        try {
            Map<String, Constructor<?>> copies = BY_OWNER.get(method.owner());
            Constructor<?> copy = copies.get(method.name());
            if (copy == null) {
                copies.putIfAbsent(method.name(), define(FILE));
                copy = Objects.requireNonNull(copies.get(method.name()));
            }
            return (Commands) copy.newInstance(invocation, types);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof OutOfMemoryError full) throw full;
            throw new LinkageError("The class file of " + QueuedCommands.class.getName() + " cannot be loaded.", e);
        }
    }

    private static Constructor<?> define(byte[] file) throws ReflectiveOperationException {
        return MethodHandles.lookup()
                .defineHiddenClass(file, true)
                .lookupClass()
                .getDeclaredConstructor(Invocation.class, TypeRegistry.class);
    }

    private static byte @Nullable [] read() {
        String name =
                "/".concat(QueuedCommands.class.getName().replace('.', '/')).concat(".class");
        try (InputStream in = QueuedCommands.class.getResourceAsStream(name)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException unreadable) {
            return null;
        }
    }
}
