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
 * A small piece of JSON, such as one entity, that remembers where its parts were. Numbers keep their text, so that
 * nothing is rounded before its type is known.
 */
final class Node {
    private static final int MAX_QUOTED = 60;

    private final Place place;
    private final JsonToken token;
    private final String text;
    private final List<Node> items;
    private final Map<String, Node> members;

    private Node(Place place, JsonToken token, String text, List<Node> items, Map<String, Node> members) {
        this.place = place;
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
    static Node read(JsonParser parser) throws IOException {
        return read(parser, Place.of(parser.currentTokenLocation()));
    }

    /** An object's member is placed at its key. */
    static Node read(JsonParser parser, Place place) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new Node(place, token, "", items, Map.of());
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, Node> members = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                Place at = Place.of(parser.currentTokenLocation());
                Node earlier = members.get(key);
                if (earlier != null) {
                    throw repeated(key, at, earlier.place);
                }
                parser.nextToken();
                members.put(key, read(parser, at));
            }
            return new Node(place, token, "", List.of(), members);
        }
        return new Node(place, token, parser.getText(), List.of(), Map.of());
    }

    static InvalidJsonException repeated(String key, Place place, Place first) {
        return place.error(quote(key) + " is given twice; the first is on line " + first.line() + ".");
    }

    static InvalidJsonException unknown(String key, Place place, List<String> keys) {
        return place.error("There is no key " + quote(key) + " here. The keys are " + keys + ".");
    }

    static String quote(String text) {
        return '"' + shorten(text) + '"';
    }

    private static String shorten(String text) {
        return text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    }

    Place place() {
        return place;
    }

    JsonToken token() {
        return token;
    }

    /** A string's contents, or another scalar as it was written. */
    String text() {
        return text;
    }

    InvalidJsonException expected(String wanted) {
        return place.error("Expected " + wanted + ", but found " + this + ".");
    }

    String string() {
        if (token != JsonToken.VALUE_STRING) throw expected("text in quotes");
        return text;
    }

    List<Node> items() {
        if (token != JsonToken.START_ARRAY) throw expected("a list in [ ]");
        return items;
    }

    Map<String, Node> members() {
        if (token != JsonToken.START_OBJECT) throw expected("an object in { }");
        return members;
    }

    /** Refuses an object with any other key. */
    void allow(String... keys) {
        List<String> allowed = List.of(keys);
        members().forEach((key, member) -> {
            if (!allowed.contains(key)) throw unknown(key, member.place, allowed);
        });
    }

    Optional<Node> find(String key) {
        return Optional.ofNullable(members().get(key));
    }

    Node get(String key) {
        return find(key).orElseThrow(() -> place.error("The key " + quote(key) + " is missing."));
    }

    /** The constant whose name this is, in lower case. */
    <E extends Enum<E>> E constant(E[] constants) {
        for (E constant : constants) {
            if (token == JsonToken.VALUE_STRING && nameOf(constant).equals(text)) return constant;
        }
        throw expected("one of " + Arrays.stream(constants).map(Node::nameOf).toList());
    }

    static String nameOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** As a message shows it. */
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
