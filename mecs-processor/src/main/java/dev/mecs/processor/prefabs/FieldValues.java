package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.Shape;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a component's fields into the values of a {@link PrefabFile.Part}, and checks that each fits its type. */
final class FieldValues {
    private FieldValues() {}

    /** The fields of a record, over those of its base. Messages call it {@code path}. */
    static Map<String, Object> read(Shape.Group group, JsonValue node, Map<?, ?> base, String path) {
        if (!node.isObject()) {
            throw misfit(node, path, "its fields in { }", exampleOf(group) + "Write {} to leave them all out.");
        }
        Map<String, Object> fields = new HashMap<>();
        base.forEach((name, value) -> fields.put((String) name, value));
        node.members().forEach((name, member) -> {
            Shape shape = field(group, name, member, path).shape();
            fields.put(name, read(shape, member, fields.getOrDefault(name, Map.of()), path + "." + name));
        });
        return fields;
    }

    private static String exampleOf(Shape.Group group) {
        return group.fields().stream()
                .findFirst()
                .map(first -> "Name each field, as in { \"" + first.name() + "\": ... }. ")
                .orElse("");
    }

    private static Shape.Field field(Shape.Group group, String name, JsonValue at, String path) {
        return group.fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new PrefabException(
                        at,
                        path + " has no field " + JsonValue.quote(name) + ".",
                        PrefabException.suggest(
                                name,
                                group.fields().stream().map(Shape.Field::name).toList(),
                                "It has no fields at all, so write {}.")));
    }

    private static Object read(Shape shape, JsonValue node, Object base, String path) {
        if (shape instanceof Shape.Group group) return read(group, node, (Map<?, ?>) base, path);
        if (shape instanceof Shape.Array array) return items(array, node, path);
        if (shape instanceof Shape.Primitive primitive) return primitive(primitive.keyword(), node, path);
        if (shape instanceof Shape.Text text) return text(text.capacity(), node, path);
        if (shape instanceof Shape.Constant constant) return constant(constant, node, path);
        if (!node.isNull()) {
            throw misfit(
                    node,
                    path,
                    "null",
                    "No entity exists while a game is compiled. Give the component to spawn, after the prefab.");
        }
        return Map.of();
    }

    private static List<Object> items(Shape.Array array, JsonValue node, String path) {
        if (!node.isList()) throw misfit(node, path, "a list in [ ]", "Put the elements in brackets.");
        if (node.items().size() > array.capacity()) {
            throw new PrefabException(
                    node,
                    path + " holds at most " + array.capacity() + " elements, but has "
                            + node.items().size() + ".",
                    "Remove some, or raise the field's @Capacity.");
        }
        List<Object> items = new ArrayList<>();
        for (JsonValue item : node.items()) {
            items.add(read(array.element(), item, Map.of(), path + "[" + items.size() + "]"));
        }
        return items;
    }

    private static String text(int capacity, JsonValue node, String path) {
        if (node.scalar("text") instanceof String text
                && StandardCharsets.UTF_8.newEncoder().canEncode(text)
                && text.getBytes(StandardCharsets.UTF_8).length <= capacity) {
            return text;
        }
        throw misfit(
                node,
                path,
                "text of at most " + capacity + " bytes of UTF-8",
                "Put it in quotes. For longer text, raise the field's @Capacity.");
    }

    private static String constant(Shape.Constant type, JsonValue node, String path) {
        if (node.scalar("enum") instanceof String name && type.constants().contains(name)) {
            return name;
        }
        throw misfit(
                node,
                path,
                "a constant of " + type.type().simpleName(),
                PrefabException.suggest(node.text(), type.constants(), ""));
    }

    private static Object primitive(String keyword, JsonValue node, String path) {
        Object value = node.scalar(keyword);
        return switch (keyword) {
            case "boolean" -> {
                if (value instanceof Boolean) yield value;
                throw misfit(node, path, "true or false", "Write either, without quotes.");
            }
            case "char" -> {
                if (value instanceof String text && text.length() == 1) yield text.charAt(0);
                throw misfit(node, path, "one character", "Put it in quotes.");
            }
            case "float", "double" -> {
                if (value instanceof Number) yield value;
                throw misfit(node, path, "a number that a " + keyword + " holds", "Write it like 1.5, without quotes.");
            }
            case "byte" -> whole(value, Byte.MAX_VALUE, node, path);
            case "short" -> whole(value, Short.MAX_VALUE, node, path);
            case "int" -> whole(value, Integer.MAX_VALUE, node, path);
            default -> whole(value, Long.MAX_VALUE, node, path);
        };
    }

    private static Long whole(Object value, long highest, JsonValue node, String path) {
        PrefabException misfit = misfit(
                node,
                path,
                "a whole number from " + ~highest + " to " + highest,
                "Give such a number, without quotes, or change the field's type.");
        try {
            if (value instanceof BigDecimal number
                    && number.longValueExact() <= highest
                    && number.longValueExact() >= ~highest) {
                return number.longValueExact();
            }
        } catch (ArithmeticException notWhole) {
            throw misfit;
        }
        throw misfit;
    }

    private static PrefabException misfit(JsonValue node, String path, String wanted, String fix) {
        return new PrefabException(node, path + " must be " + wanted + ", but is " + node + ".", fix);
    }
}
