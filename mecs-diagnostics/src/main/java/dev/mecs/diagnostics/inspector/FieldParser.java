package dev.mecs.diagnostics.inspector;

import dev.mecs.diagnostics.json.ValueJson;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Parses the text that a user typed into the inspector's page as field values, entity handles and numbers. */
final class FieldParser {
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,4})?");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|[-+]?Infinity");
    private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})", Pattern.CASE_INSENSITIVE);

    private FieldParser() {}

    /**
     * Returns a copy of a value in which the fields that the form names are replaced. A field's path is the type's
     * label and then names and positions, joined by "/". An array's own text is its length.
     *
     * @throws RequestException if one does not fit
     */
    static Value fill(Value value, String label, Form form) {
        Object fields = value.fields();
        for (String path : form.names()) {
            List<String> steps = List.of(path.split("/", -1));
            if (steps.size() > 1 && steps.get(0).equals(label)) {
                try {
                    fields = put(value.type().record(), fields, steps.subList(1, steps.size()), form.text(path));
                } catch (IllegalArgumentException invalid) {
                    throw RequestException.ofField(path, String.valueOf(invalid.getMessage()));
                }
            }
        }
        return new Value(value.type(), named(fields));
    }

    private static Object put(FieldType type, Object old, List<String> steps, String text) {
        if (steps.isEmpty()) {
            return type instanceof FieldType.Array array ? resized(array, (List<?>) old, text) : scalar(type, text);
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        if (type instanceof FieldType.Group group) {
            Map<String, Object> fields = named(old);
            fields.put(step, put(group.field(step).type(), Objects.requireNonNull(fields.get(step)), rest, text));
            return fields;
        }
        int position = integer(step, "A position", Integer.MAX_VALUE);
        if (type instanceof FieldType.Array array && position < ((List<?>) old).size()) {
            List<Object> items = new ArrayList<>((List<?>) old);
            items.set(position, put(array.element(), items.get(position), rest, text));
            return items;
        }
        throw new IllegalArgumentException("There is no element " + position + ".");
    }

    private static Map<String, Object> named(Object record) {
        Map<String, Object> fields = new HashMap<>();
        ((Map<?, ?>) record).forEach((name, value) -> fields.put(name.toString(), value));
        return fields;
    }

    private static List<Object> resized(FieldType.Array array, List<?> old, String text) {
        return IntStream.range(0, integer(text, "The length", array.capacity()))
                .<Object>mapToObj(
                        i -> i < old.size() ? old.get(i) : array.element().zero())
                .toList();
    }

    /**
     * Parses a scalar. Text that does not parse is passed on as it is, so that the field's type rejects it with its own
     * message.
     */
    private static Object scalar(FieldType type, String text) {
        if (!(type instanceof FieldType.Basic basic)) {
            return type.check(unescaped(text));
        }
        String word = text.strip();
        return type.check(
                switch (basic) {
                    case ENTITY -> entity(word);
                    case CHAR -> text.isEmpty() ? type.zero() : unescaped(text);
                    case BOOLEAN -> word.equals("true") || word.equals("false") ? (Object) Boolean.valueOf(word) : text;
                    case FLOAT, DOUBLE -> floating(basic, word);
                    default -> DECIMAL.matcher(word).matches() ? new BigDecimal(word) : text;
                });
    }

    /** Parses the digits directly as the field's type, which keeps -0 and rounds only once. */
    private static Object floating(FieldType.Basic type, String word) {
        boolean finite = DECIMAL.matcher(word).matches();
        if (!finite && !NOT_FINITE.matcher(word).matches()) {
            return word;
        }
        Number number = type == FieldType.Basic.FLOAT ? (Number) Float.valueOf(word) : (Number) Double.valueOf(word);
        return finite && Double.isInfinite(number.doubleValue()) ? word : number;
    }

    /** Undoes the Java-style escapes with which the page shows control characters. */
    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    /** A handle such as {@code 12v1}. The empty text is {@link Entity#NONE}. */
    static Entity entity(String text) {
        if (text.isEmpty() || text.equals("none")) return Entity.NONE;
        return ValueJson.ofHandle(text)
                .filter(entity -> entity.index() >= 0 && entity.generation() >= 0)
                .orElseThrow(() -> new IllegalArgumentException(
                        "An entity is written as its index and generation, such as 12v1."));
    }

    static int integer(String text, String what, int max) {
        if (!text.strip().matches("\\d{1,10}") || Long.parseLong(text.strip()) > max) {
            throw new IllegalArgumentException(what + " must be a whole number from 0 to " + max + ".");
        }
        return Integer.parseInt(text.strip());
    }
}
