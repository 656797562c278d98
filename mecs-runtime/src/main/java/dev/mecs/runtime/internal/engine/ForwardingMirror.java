package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.internal.storage.Store;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes a mirror's calls to one of the present world, so that a tool may keep it over a reload. */
final class ForwardingMirror<M> implements InvocationHandler {
    private final Supplier<Store> stores;
    private final Supplier<M> mirrors;
    private Store mirrored;
    private M present;

    private ForwardingMirror(Supplier<Store> stores, Supplier<M> mirrors) {
        this.stores = stores;
        this.mirrors = mirrors;
        mirrored = stores.get();
        present = mirrors.get();
    }

    /** A mirror that is made again whenever {@code stores} gives another store, as each world has its own. */
    static <M> M of(Class<M> type, Supplier<Store> stores, Supplier<M> mirrors) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new ForwardingMirror<>(stores, mirrors)));
    }

    private synchronized M present() {
        Store now = stores.get();
        if (now != mirrored) {
            present = mirrors.get();
            mirrored = now;
        }
        return present;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return arguments == null ? method.invoke(this) : proxy == arguments[0];
        }
        // A default method runs on the proxy, since it may hand out something that keeps its mirror.
        if (method.isDefault()) return InvocationHandler.invokeDefault(proxy, method, arguments);
        try {
            return method.invoke(present(), arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
