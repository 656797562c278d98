package dev.mecs.runtime.schema;

import dev.mecs.runtime.Entity;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a tool gives into a field's own form of value, or says why it cannot. */
final class Coercion {
    private static final int MAX_SHOWN = 60;

    private Coercion() {}

    /** The path names the value in messages, and may be empty. */
    static Object check(FieldType type, @Nullable Object value, String path) {
        if (type instanceof FieldType.Group group && value instanceof Map<?, ?> given) {
            return record(group, given, path);
        }
        if (type instanceof FieldType.Array array
                && value instanceof List<?> given
                && given.size() <= array.capacity()) {
            List<Object> items = new ArrayList<>();
            for (Object item : given) {
                items.add(check(array.element(), item, path + "[" + items.size() + "]"));
            }
            return List.copyOf(items);
        }
        Object checked = value == null ? null : single(type, value);
        if (checked == null) {
            throw new IllegalArgumentException((path.isEmpty() ? "The value" : path) + " must be " + wanted(type)
                    + ", but is " + describe(value) + ".");
        }
        return checked;
    }

    static Map<String, Object> record(FieldType.Group group, Map<?, ?> given, String path) {
        given.keySet().forEach(name -> group.field(String.valueOf(name)));
        Map<String, Object> fields = new LinkedHashMap<>();
        for (FieldSchema field : group.fields()) {
            String name = field.name();
            fields.put(
                    name,
                    given.containsKey(name)
                            ? check(field.type(), given.get(name), path.isEmpty() ? name : path + "." + name)
                            : field.type().zero());
        }
        return Collections.unmodifiableMap(fields);
    }

    private static @Nullable Object single(FieldType type, Object value) {
        if (type instanceof FieldType.Text text) {
            return value instanceof String given
                            && StandardCharsets.UTF_8.newEncoder().canEncode(given)
                            && given.getBytes(StandardCharsets.UTF_8).length <= text.capacity()
                    ? given
                    : null;
        }
        if (type instanceof FieldType.Choice choice) {
            Object name = value instanceof Enum<?> constant ? constant.name() : value;
            return choice.constants().contains(name) ? name : null;
        }
        return type instanceof FieldType.Basic basic ? basic(basic, value) : null;
    }

    private static @Nullable Object basic(FieldType.Basic type, Object value) {
        return switch (type) {
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case ENTITY -> value instanceof Entity ? value : null;
            case CHAR ->
                value instanceof String text && text.length() == 1
                        ? Character.valueOf(text.charAt(0))
                        : value instanceof Character ? value : null;
            case FLOAT, DOUBLE -> value instanceof Number number ? rounded(type, number) : null;
            default -> value instanceof Number number ? whole(type, number) : null;
        };
    }

    private static @Nullable Object rounded(FieldType.Basic type, Number number) {
        Number rounded = type == FieldType.Basic.FLOAT ? (Number) number.floatValue() : (Number) number.doubleValue();
        boolean givenInfinite =
                (number instanceof Float || number instanceof Double) && Double.isInfinite(number.doubleValue());
        return Double.isInfinite(rounded.doubleValue()) && !givenInfinite ? null : rounded;
    }

    private static @Nullable Object whole(FieldType.Basic type, Number number) {
        long value;
        try {
            value = number instanceof Integer || number instanceof Long
                    ? number.longValue()
                    : decimal(number).longValueExact();
        } catch (ArithmeticException | NumberFormatException notWhole) {
            return null;
        }
        if (value > highest(type) || value < ~highest(type)) {
            return null;
        }
        return switch (type) {
            case BYTE -> Byte.valueOf((byte) value);
            case SHORT -> Short.valueOf((short) value);
            case INT -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    private static BigDecimal decimal(Number number) {
        return number instanceof Float || number instanceof Double
                ? new BigDecimal(number.doubleValue())
                : new BigDecimal(number.toString());
    }

    private static long highest(FieldType.Basic type) {
        return switch (type) {
            case BYTE -> Byte.MAX_VALUE;
            case SHORT -> Short.MAX_VALUE;
            case INT -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    private static String wanted(FieldType type) {
        if (type instanceof FieldType.Text text) return "text of at most " + text.capacity() + " bytes of UTF-8";
        if (type instanceof FieldType.Choice choice) return "one of " + choice.constants();
        if (type instanceof FieldType.Array array) return "a list of at most " + array.capacity() + " elements";
        return type instanceof FieldType.Basic basic ? wantedOf(basic) : "a record's fields by name";
    }

    private static String wantedOf(FieldType.Basic basic) {
        return switch (basic) {
            case BOOLEAN -> "true or false";
            case ENTITY -> "an entity";
            case CHAR -> "one character";
            case FLOAT, DOUBLE -> "a number that a " + basic + " holds";
            default -> "a whole number from " + ~highest(basic) + " to " + highest(basic);
        };
    }

    static String describe(@Nullable Object value) {
        if (value instanceof List<?> list) return "a list of " + list.size();
        if (value instanceof Map<?, ?>) return "a record";
        String text = String.valueOf(value);
        String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
        return value instanceof String ? '"' + shown + '"' : shown;
    }

    static void checkDistinct(List<?> names, String what) {
        Set<Object> seen = new HashSet<>();
        for (Object name : names) {
            if (!seen.add(name)) {
                throw new IllegalArgumentException("The " + what + " " + name + " is listed twice.");
            }
        }
    }
}
