package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.Commands;
import dev.mecs.runtime.internal.codec.CommandProfile;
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
 * One game method's own copy of the class {@link QueuedCommands}. It serves every simulation.
 *
 * <p>The JIT notes which types each call in a class has met, and inlines it if they are one or two. In a shared class
 * the call of a record's serializer would meet all the game's types. In a method's own it meets only those that the
 * method issues, so the serializer is inlined and the record is never allocated.
 */
final class CommandClass {
    private static final byte @Nullable [] FILE = read();

    private static final ClassValue<Map<String, CommandClass>> BY_OWNER = new ClassValue<>() {
        @Override
        protected Map<String, CommandClass> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    // Null without the file, when all methods share the class.
    private final @Nullable Constructor<?> constructor;
    private final CommandProfile profile = new CommandProfile();

    private CommandClass() {
        try {
            constructor = FILE == null ? null : define(FILE);
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    static CommandClass of(MethodDescriptor method) {
        Map<String, CommandClass> copies = BY_OWNER.get(method.owner());
        if (!copies.containsKey(method.name())) copies.putIfAbsent(method.name(), new CommandClass());
        return Objects.requireNonNull(copies.get(method.name()));
    }

    /** What the method has issued so far. */
    CommandProfile profile() {
        return profile;
    }

    Commands create(Invocation invocation) {
        // This call also stops a shrinker from removing the constructor.
        if (constructor == null) return new QueuedCommands(invocation);
        try {
            return (Commands) constructor.newInstance(invocation);
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    private static Error failure(ReflectiveOperationException e) {
        return e.getCause() instanceof OutOfMemoryError full
                ? full
                : new LinkageError("The class file of " + QueuedCommands.class.getName() + " cannot be loaded.", e);
    }

    private static Constructor<?> define(byte[] file) throws ReflectiveOperationException {
        // It has one. A shrinker may have changed the type of its parameter.
        return MethodHandles.lookup()
                .defineHiddenClass(file, true)
                .lookupClass()
                .getDeclaredConstructors()[0];
    }

    private static byte @Nullable [] read() {
        String name = QueuedCommands.class.getName().replace('.', '/').concat(".class");
        // The class's own method would first search every module of the JDK, which takes 2 ms.
        try (InputStream in = QueuedCommands.class.getModule().getResourceAsStream(name)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException unreadable) {
            return null;
        }
    }
}
