package dev.mecs.processor.dev.game;

import dev.mecs.processor.dev.classes.ClassSet;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Loads some of a game's classes, and leaves the others to its parent. The first loader has all that main starts with.
 * Each reload gets one of its own for the replaced classes, whose parent is the first, so it never keeps another alive.
 */
final class GameClassLoader extends ClassLoader {
    private static final String SUFFIX = ".class";

    private final ClassSet classes;
    private final Predicate<String> isOwn;
    private final Set<String> loaded = ConcurrentHashMap.newKeySet();

    GameClassLoader(ClassSet classes, Predicate<String> isOwn, ClassLoader parent) {
        super(parent);
        this.classes = classes;
        this.isOwn = isOwn;
    }

    ClassSet classes() {
        return classes;
    }

    /** The classes that it has defined so far. */
    Set<String> loaded() {
        return loaded;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String internal = name.replace('.', '/');
        if (!isOwn.test(internal)) return super.loadClass(name, resolve);
        Class<?> known = findLoadedClass(name);
        if (known != null) return known;
        byte[] bytes = classes.opened(internal);
        loaded.add(internal);
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** The engine reads a system's class file, to see which columns it uses. */
    @Override
    public @Nullable InputStream getResourceAsStream(String path) {
        String name = path.endsWith(SUFFIX) ? path.substring(0, path.length() - SUFFIX.length()) : "";
        return isOwn.test(name)
                ? new ByteArrayInputStream(classes.opened(name))
                : getParent().getResourceAsStream(path);
    }
}
