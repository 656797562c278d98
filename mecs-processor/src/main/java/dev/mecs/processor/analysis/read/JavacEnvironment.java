package dev.mecs.processor.analysis.read;

import com.sun.source.util.JavacTask;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Unwraps javac's own {@code ProcessingEnvironment}, the only one that its tree API accepts. Gradle and IntelliJ give
 * processors a wrapper.
 */
public final class JavacEnvironment {
    private static final int MAX_WRAPPERS = 8;

    private JavacEnvironment() {}

    /** The environment itself or the one inside it, or nothing under another compiler. */
    public static Optional<ProcessingEnvironment> within(ProcessingEnvironment environment) {
        try {
            return unwrap(environment, MAX_WRAPPERS);
        } catch (NoClassDefFoundError noCompilerModule) {
            return Optional.empty();
        }
    }

    private static Optional<ProcessingEnvironment> unwrap(ProcessingEnvironment environment, int wrappersLeft) {
        try {
            JavacTask.instance(environment);
            return Optional.of(environment);
        } catch (IllegalArgumentException notJavac) {
            return wrappersLeft == 0
                    ? Optional.empty()
                    : delegates(environment).stream()
                            .flatMap(delegate -> unwrap(delegate, wrappersLeft - 1).stream())
                            .findFirst();
        }
    }

    private static List<ProcessingEnvironment> delegates(ProcessingEnvironment wrapper) {
        Object holder = Proxy.isProxyClass(wrapper.getClass()) ? Proxy.getInvocationHandler(wrapper) : wrapper;
        List<ProcessingEnvironment> delegates = new ArrayList<>();
        for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean mayDelegate = field.getType() == Object.class
                        || ProcessingEnvironment.class.isAssignableFrom(field.getType());
                if (mayDelegate
                        && field.trySetAccessible()
                        && read(field, holder) instanceof ProcessingEnvironment inner) {
                    delegates.add(inner);
                }
            }
        }
        return delegates;
    }

    private static @Nullable Object read(Field accessible, Object holder) {
        try {
            return accessible.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
