package dev.mecs.runtime.internal.prefab;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies and compares records that hold arrays, which are the only components that can change. It uses reflection
 * because a prefab is made before any game is known. A record without an array is shared, and never looked into.
 */
public final class Records {
    private record Access(List<Field> fields, Constructor<?> constructor) {}

    private static final ClassValue<Optional<Access>> WITH_ARRAYS = new ClassValue<>() {
        @Override
        protected Optional<Access> computeValue(Class<?> type) {
            return !type.isArray() && holdsArray(type, new HashSet<>()) ? Optional.of(open(type)) : Optional.empty();
        }
    };

    private Records() {}

    private static boolean holdsArray(Class<?> type, Set<Class<?>> seen) {
        if (type.getSuperclass() == Record.class && seen.add(type)) {
            for (Field field : fieldsOf(type)) {
                if (holdsArray(field.getType(), seen)) return true;
            }
        }
        return type.isArray();
    }

    /**
     * An obfuscator removes the list of a record's components. The fields stay, and compilers and the JVM keep them in
     * that list's order.
     */
    private static Field[] fieldsOf(Class<?> record) {
        return Arrays.stream(record.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toArray(Field[]::new);
    }

    private static Access open(Class<?> type) {
        String problem = "A prefab must copy the array in " + type.getName() + ", but ";
        Field[] fields = fieldsOf(type);
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(fields).map(Field::getType).toArray(Class<?>[]::new));
            AccessibleObject.setAccessible(fields, true);
            constructor.setAccessible(true);
            return new Access(List.of(fields), constructor);
        } catch (InaccessibleObjectException closed) {
            throw new IllegalArgumentException(
                    problem + "its module does not allow that. Add 'opens " + type.getPackageName()
                            + " to dev.mecs.runtime;' to module-info.java.",
                    closed);
        } catch (NoSuchMethodException stripped) {
            throw new IllegalArgumentException(
                    problem + "its constructor no longer takes its fields. Have the obfuscator keep its members.",
                    stripped);
        }
    }

    /** An equal value that shares no array with this one. */
    public static Object copy(Object value) {
        if (value.getClass().isArray()) {
            return copyArray(value);
        }
        Access access = WITH_ARRAYS.get(value.getClass()).orElse(null);
        if (access == null) {
            return value;
        }
        @Nullable Object[] parts = partsOf(value, access);
        copyEach(parts);
        try {
            return access.constructor().newInstance(parts);
        } catch (InvocationTargetException refusal) {
            throw new IllegalArgumentException(
                    value.getClass().getSimpleName() + " refuses a copy of its own values.", refusal.getCause());
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static Object copyArray(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        if (copy instanceof Object[] elements) copyEach(elements);
        return copy;
    }

    // A null stays, for the spawn to refuse by the field's name.
    private static void copyEach(@Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value != null) values[i] = copy(value);
        }
    }

    /** Like {@code equals}, but arrays are compared by their elements. */
    public static boolean equal(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Object[] these && other instanceof Object[] those) {
            return Arrays.equals(these, those, (left, right) -> equal(left, right) ? 0 : 1);
        }
        if (one == null || other == null || one.getClass() != other.getClass()) {
            return Objects.equals(one, other);
        }
        return WITH_ARRAYS
                .get(one.getClass())
                .map(access -> equal(partsOf(one, access), partsOf(other, access)))
                .orElseGet(() -> Objects.deepEquals(one, other));
    }

    private static @Nullable Object[] partsOf(Object record, Access access) {
        @Nullable Object[] parts = new Object[access.fields().size()];
        try {
            for (int i = 0; i < parts.length; i++) {
                parts[i] = access.fields().get(i).get(record);
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
        return parts;
    }
}
