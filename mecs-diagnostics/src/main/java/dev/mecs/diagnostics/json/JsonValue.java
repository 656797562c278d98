package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A small parsed JSON value, such as one entity, that keeps the line and column of each part for error messages.
 * Numbers keep their text, so that nothing is rounded before its type is known.
 */
final class JsonValue {
    private static final int MAX_QUOTED = 60;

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

    static InvalidJsonException repeated(String key, TextPosition position, TextPosition first) {
        return position.error(quote(key) + " is given twice; the first is on line " + first.line() + ".");
    }

    static InvalidJsonException unknown(String key, TextPosition position, List<String> keys) {
        return position.error("There is no key " + quote(key) + " here. The keys are " + keys + ".");
    }

    static String quote(String text) {
        return '"' + shorten(text) + '"';
    }

    private static String shorten(String text) {
        return text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    }

    TextPosition position() {
        return position;
    }

    JsonToken token() {
        return token;
    }

    /** A string's contents, or another scalar as it was written. */
    String text() {
        return text;
    }

    InvalidJsonException expected(String wanted) {
        return position.error("Expected " + wanted + ", but found " + this + ".");
    }

    String string() {
        if (token != JsonToken.VALUE_STRING) throw expected("text in quotes");
        return text;
    }

    boolean flag() {
        if (!token.isBoolean()) throw expected("true or false");
        return token == JsonToken.VALUE_TRUE;
    }

    List<JsonValue> items() {
        if (token != JsonToken.START_ARRAY) throw expected("a list in [ ]");
        return items;
    }

    Map<String, JsonValue> members() {
        if (token != JsonToken.START_OBJECT) throw expected("an object in { }");
        return members;
    }

    /** Throws if this object has any other key. */
    void allow(String... keys) {
        List<String> allowed = List.of(keys);
        members().forEach((key, member) -> {
            if (!allowed.contains(key)) throw unknown(key, member.position, allowed);
        });
    }

    Optional<JsonValue> find(String key) {
        return Optional.ofNullable(members().get(key));
    }

    JsonValue get(String key) {
        return find(key).orElseThrow(() -> position.error("The key " + quote(key) + " is missing."));
    }

    /** The constant whose name this is, in lower case. */
    <E extends Enum<E>> E constant(E[] constants) {
        for (E constant : constants) {
            if (token == JsonToken.VALUE_STRING && nameOf(constant).equals(text)) return constant;
        }
        throw expected(
                "one of " + Arrays.stream(constants).map(JsonValue::nameOf).toList());
    }

    static String nameOf(Enum<?> constant) {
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
