package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A small parsed JSON value, such as one entity, that keeps the line and column of each part for error messages.
 * Numbers keep their text, so that nothing is rounded before its type is known.
 */
public final class JsonValue {
    private static final int MAX_QUOTED = 60;
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    private static final Pattern DIGITS = Pattern.compile("-?\\d{1,30}");

    private final TextPosition position;
    private final JsonToken token;
    private final String text;
    private final List<JsonValue> items;
    private final Map<String, JsonValue> members;

    private JsonValue(
            TextPosition position,
            JsonToken token,
            String text,
            List<JsonValue> items,
            Map<String, JsonValue> members) {
        this.position = position;
        this.token = token;
        this.text = text;
        this.items = items;
        this.members = members;
    }

    /**
     * Reads the value at the parser's token, and leaves the parser at its last token.
     *
     * @throws InvalidJsonException if an object has a key twice
     */
    static JsonValue read(JsonParser parser) throws IOException {
        return read(parser, TextPosition.of(parser.currentTokenLocation()));
    }

    /** Reads a value with a given position, so that errors about an object's member point at its key. */
    static JsonValue read(JsonParser parser, TextPosition position) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<JsonValue> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new JsonValue(position, token, "", items, Map.of());
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, JsonValue> members = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                TextPosition at = TextPosition.of(parser.currentTokenLocation());
                JsonValue earlier = members.get(key);
                if (earlier != null) {
                    throw repeated(key, at, earlier.position);
                }
                parser.nextToken();
                members.put(key, read(parser, at));
            }
            return new JsonValue(position, token, "", List.of(), members);
        }
        return new JsonValue(position, token, parser.getText(), List.of(), Map.of());
    }

    public static InvalidJsonException repeated(String key, TextPosition position, TextPosition first) {
        return position.error(quote(key) + " is given twice; the first is on line " + first.line() + ".");
    }

    public static InvalidJsonException unknown(String key, TextPosition position, List<String> keys) {
        return position.error("There is no key " + quote(key) + " here. The keys are " + keys + ".");
    }

    public static String quote(String text) {
        return '"' + shorten(text) + '"';
    }

    private static String shorten(String text) {
        return text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    }

    public TextPosition position() {
        return position;
    }

    /** A string's contents, or another scalar as it was written. */
    public String text() {
        return text;
    }

    public boolean isObject() {
        return token == JsonToken.START_OBJECT;
    }

    public boolean isList() {
        return token == JsonToken.START_ARRAY;
    }

    public boolean isText() {
        return token == JsonToken.VALUE_STRING;
    }

    public boolean isNull() {
        return token == JsonToken.VALUE_NULL;
    }

    /**
     * Reads a scalar as snapshots and prefab files spell it: a {@code Boolean}, a {@code String}, a {@code Float} or
     * {@code Double} for those types, and otherwise a {@code BigDecimal}. What is none of these gives this value, which
     * the caller then rejects with its own message.
     *
     * @param type the field's type, which matters only if it is {@code long}, {@code float} or {@code double}
     */
    public Object scalar(String type) {
        boolean floating = type.equals("float") || type.equals("double");
        return switch (token) {
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> floating ? finite(type) : decimal();
            case VALUE_STRING -> {
                if (floating && NOT_FINITE.contains(text)) yield Double.valueOf(text);
                yield type.equals("long") && DIGITS.matcher(text).matches() ? decimal() : text;
            }
            default -> this;
        };
    }

    /**
     * Parses the digits directly as the field's type. Going through a double would round a float twice, and going
     * through a decimal would lose -0.
     */
    private Object finite(String type) {
        Number number = type.equals("float") ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
        return Double.isInfinite(number.doubleValue()) ? this : number;
    }

    private Object decimal() {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException hugeExponent) {
            return this;
        }
    }

    public InvalidJsonException expected(String wanted) {
        return position.error("Expected " + wanted + ", but found " + this + ".");
    }

    public String string() {
        if (!isText()) throw expected("text in quotes");
        return text;
    }

    public boolean flag() {
        if (!token.isBoolean()) throw expected("true or false");
        return token == JsonToken.VALUE_TRUE;
    }

    public List<JsonValue> items() {
        if (!isList()) throw expected("a list in [ ]");
        return items;
    }

    public Map<String, JsonValue> members() {
        if (!isObject()) throw expected("an object in { }");
        return members;
    }

    /** Throws if this object has any other key. */
    public void allow(String... keys) {
        List<String> allowed = List.of(keys);
        members().forEach((key, member) -> {
            if (!allowed.contains(key)) throw unknown(key, member.position, allowed);
        });
    }

    public Optional<JsonValue> find(String key) {
        return Optional.ofNullable(members().get(key));
    }

    public JsonValue get(String key) {
        return find(key).orElseThrow(() -> position.error("The key " + quote(key) + " is missing."));
    }

    /** The constant whose name this is, in lower case. */
    public <E extends Enum<E>> E constant(E[] constants) {
        for (E constant : constants) {
            if (isText() && nameOf(constant).equals(text)) return constant;
        }
        throw expected(
                "one of " + Arrays.stream(constants).map(JsonValue::nameOf).toList());
    }

    public static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The value as an error message quotes it. */
    @Override
    public String toString() {
        return switch (token) {
            case START_ARRAY -> "a list";
            case START_OBJECT -> "an object";
            case VALUE_STRING -> quote(text);
            default -> shorten(text);
        };
    }
}
