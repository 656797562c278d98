package dev.mecs.processor.dev.game;

import dev.mecs.runtime.Entity;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts a value between two versions of its class, by the names of its fields, methods and constants. */
final class ValueConverter {
    private ValueConverter() {}

    /** Whether the value is of another version of that class or interface. */
    static boolean isOtherVersion(@Nullable Object value, Class<?> type) {
        return value != null && !type.isInstance(value) && isOrExtends(value.getClass(), type.getName());
    }

    private static boolean isOrExtends(@Nullable Class<?> type, String name) {
        return type != null
                && (type.getName().equals(name)
                        || isOrExtends(type.getSuperclass(), name)
                        || Arrays.stream(type.getInterfaces()).anyMatch(own -> isOrExtends(own, name)));
    }

    /** A record's field that the value lacks is zero. What has no counterpart at all is refused. */
    static @Nullable Object convert(@Nullable Object value, Class<?> type) {
        if (value == null || type.isPrimitive() || type.isInstance(value)) {
            return value instanceof Number number && type.isPrimitive() ? narrow(number, type) : value;
        }
        if (type.isEnum() && value instanceof Enum<?> constant) {
            return Arrays.stream(type.getEnumConstants())
                    .filter(own -> ((Enum<?>) own).name().equals(constant.name()))
                    .findFirst()
                    .orElseThrow(() -> noCounterpart(type.getSimpleName() + "." + constant.name()));
        }
        if (type.isArray() && value.getClass().isArray()) {
            Object array = Array.newInstance(type.componentType(), Array.getLength(value));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, convert(Array.get(value, i), type.componentType()));
            }
            return array;
        }
        if (type.isRecord() && value instanceof Record) return convertRecord(value, type);
        if (type.isInterface() && isOtherVersion(value, type)) {
            return Proxy.newProxyInstance(
                    type.getClassLoader(),
                    new Class<?>[] {type},
                    (proxy, method, arguments) ->
                            convert(callNamesake(value, method, arguments), method.getReturnType()));
        }
        throw noCounterpart("a " + type.getSimpleName());
    }

    private static Object narrow(Number number, Class<?> type) {
        return switch (type.getName()) {
            case "byte" -> (Object) number.byteValue();
            case "short" -> (Object) number.shortValue();
            case "int" -> (Object) number.intValue();
            case "long" -> (Object) number.longValue();
            case "float" -> (Object) number.floatValue();
            default -> (Object) number.doubleValue();
        };
    }

    private static Object convertRecord(@Nullable Object value, Class<?> type) {
        Map<String, Method> accessors = new HashMap<>();
        if (value != null) {
            for (RecordComponent field : value.getClass().getRecordComponents()) {
                accessors.put(field.getName(), field.getAccessor());
            }
        }
        RecordComponent[] fields = type.getRecordComponents();
        @Nullable Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Method accessor = accessors.get(fields[i].getName());
            values[i] = accessor == null || value == null
                    ? zero(fields[i].getType())
                    : convert(call(value, accessor, null), fields[i].getType());
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(fields).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A " + type.getSimpleName() + " could not be made from " + value + ".", e);
        }
    }

    private static @Nullable Object zero(Class<?> type) {
        if (type == Entity.class) return Entity.NONE;
        if (type == String.class) return "";
        if (type.isEnum()) return type.getEnumConstants()[0];
        if (type.isArray()) return Array.newInstance(type.componentType(), 0);
        return type.isRecord() ? convertRecord(null, type) : Array.get(Array.newInstance(type, 1), 0);
    }

    private static @Nullable Object callNamesake(
            Object target, Method method, @Nullable Object @Nullable [] arguments) {
        Method namesake = Arrays.stream(target.getClass().getMethods())
                .filter(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()))
                .findFirst()
                .orElseThrow(() -> noCounterpart(method.getDeclaringClass().getSimpleName() + "." + method.getName()));
        return call(target, namesake, arguments);
    }

    /** Calls a method, which throws as if it had been called directly. */
    static @Nullable Object call(Object target, Method method, @Nullable Object @Nullable [] arguments) {
        try {
            method.trySetAccessible();
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof Error error) throw error;
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    private static IllegalStateException noCounterpart(String what) {
        return new IllegalStateException(
                "The code that main started with and the reloaded code do not agree on " + what + ". Start afresh.");
    }
}
