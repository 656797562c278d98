package dev.mecs.diagnostics.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.mecs.diagnostics.text.EncodingException;
import dev.mecs.diagnostics.text.JsonStreams;
import dev.mecs.diagnostics.text.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A file with one JSON object, which may be too large to hold. Each pass over it takes the members that it wants. */
final class Document {
    private final Path file;
    private final Map<String, Place> keys = new LinkedHashMap<>();

    Document(Path file) {
        this.file = file;
    }

    /** The keys that the last pass met. */
    Map<String, Place> keys() {
        return keys;
    }

    /** Hands each member to its reader in {@code whole}, or each element of it to its reader in {@code lists}. */
    void pass(Map<String, Consumer<Node>> whole, Map<String, Consumer<Node>> lists) throws IOException {
        keys.clear();
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = JsonStreams.parser(new TextReader(in))) {
            try {
                members(parser, whole, lists);
            } catch (JsonProcessingException malformed) {
                throw InvalidJsonException.of(malformed, parser);
            }
        } catch (EncodingException undecodable) {
            throw Place.NOWHERE.error(String.valueOf(undecodable.getMessage()));
        }
    }

    private void members(JsonParser parser, Map<String, Consumer<Node>> whole, Map<String, Consumer<Node>> lists)
            throws IOException {
        if (parser.nextToken() == null) {
            throw Place.NOWHERE.error("The file is empty.");
        }
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            throw Place.of(parser.currentTokenLocation()).error("Expected an object in { }, as dump writes it.");
        }
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place place = Place.of(parser.currentTokenLocation());
            Place earlier = keys.put(key, place);
            if (earlier != null) {
                throw Node.repeated(key, place, earlier);
            }
            parser.nextToken();
            Consumer<Node> reader = whole.get(key);
            Consumer<Node> elementReader = lists.get(key);
            if (reader != null) {
                reader.accept(Node.read(parser, place));
            } else if (elementReader != null) {
                elements(parser, place, elementReader);
            } else {
                parser.skipChildren();
            }
        }
        if (parser.nextToken() != null) {
            throw Place.of(parser.currentTokenLocation()).error("There is more after the closing }.");
        }
    }

    private static void elements(JsonParser parser, Place place, Consumer<Node> reader) throws IOException {
        if (!parser.hasToken(JsonToken.START_ARRAY)) {
            throw place.error("Expected a list in [ ].");
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.accept(Node.read(parser));
        }
    }
}
