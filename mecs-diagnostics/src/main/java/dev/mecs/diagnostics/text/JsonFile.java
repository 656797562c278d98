package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Streams the members of a file that holds one JSON object. The file may be too large for the heap, so each pass reads
 * it again and keeps only the members that the caller asks for.
 */
public final class JsonFile {
    private final Path file;
    private final Map<String, TextPosition> keys = new LinkedHashMap<>();

    public JsonFile(Path file) {
        this.file = file;
    }

    /** The keys that the last pass found, and where. */
    public Map<String, TextPosition> keys() {
        return keys;
    }

    /** Hands each member to its reader in {@code values}, or each element of it to its reader in {@code lists}. */
    public void readPass(Map<String, Consumer<JsonValue>> values, Map<String, Consumer<JsonValue>> lists)
            throws IOException {
        readPass(values::get, lists);
    }

    /** Hands every member to one reader. */
    public void readEach(BiConsumer<String, JsonValue> reader) throws IOException {
        readPass(key -> value -> reader.accept(key, value), Map.of());
    }

    private void readPass(
            Function<String, @Nullable Consumer<JsonValue>> values, Map<String, Consumer<JsonValue>> lists)
            throws IOException {
        keys.clear();
        try (InputStream in = Files.newInputStream(file)) {
            if (!parseObject(in, parser -> members(parser, values, lists))) {
                throw TextPosition.UNKNOWN.error("The file is empty.");
            }
        }
    }

    /** Reads a text that holds one object, as a file of it would be read. */
    public static JsonValue readObject(String text) {
        return findObject(text).orElseThrow(() -> TextPosition.UNKNOWN.error("The text is empty."));
    }

    /** Like {@link #readObject}, but a text of only spaces and comments gives nothing. */
    public static Optional<JsonValue> findObject(String text) {
        List<JsonValue> object = new ArrayList<>();
        try {
            parseObject(
                    new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                    parser -> object.add(JsonValue.read(parser)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return object.stream().findFirst();
    }

    /** Reads from an object's opening brace to its closing one. */
    private interface ObjectReader {
        void read(JsonParser parser) throws IOException;
    }

    /** Returns false if there is nothing to read. */
    private static boolean parseObject(InputStream in, ObjectReader reader) throws IOException {
        try (JsonParser parser = JsonStreams.parser(new TextReader(in))) {
            try {
                if (parser.nextToken() == null) return false;
                if (!parser.hasToken(JsonToken.START_OBJECT)) {
                    throw TextPosition.of(parser.currentTokenLocation()).error("Expected an object in { }.");
                }
                reader.read(parser);
                if (parser.nextToken() != null) {
                    throw TextPosition.of(parser.currentTokenLocation()).error("There is more after the closing }.");
                }
                return true;
            } catch (JsonProcessingException malformed) {
                throw InvalidJsonException.of(malformed, parser);
            }
        } catch (EncodingException undecodable) {
            throw undecodable.position().error(EncodingException.PROBLEM);
        }
    }

    private void members(
            JsonParser parser,
            Function<String, @Nullable Consumer<JsonValue>> values,
            Map<String, Consumer<JsonValue>> lists)
            throws IOException {
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            TextPosition position = TextPosition.of(parser.currentTokenLocation());
            TextPosition earlier = keys.put(key, position);
            if (earlier != null) {
                throw JsonValue.repeated(key, position, earlier);
            }
            parser.nextToken();
            Consumer<JsonValue> reader = values.apply(key);
            Consumer<JsonValue> elementReader = lists.get(key);
            if (reader != null) {
                reader.accept(JsonValue.read(parser, position));
            } else if (elementReader != null) {
                elements(parser, position, elementReader);
            } else {
                parser.skipChildren();
            }
        }
    }

    private static void elements(JsonParser parser, TextPosition position, Consumer<JsonValue> reader)
            throws IOException {
        if (!parser.hasToken(JsonToken.START_ARRAY)) {
            throw position.error("Expected a list in [ ].");
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.accept(JsonValue.read(parser));
        }
    }
}
