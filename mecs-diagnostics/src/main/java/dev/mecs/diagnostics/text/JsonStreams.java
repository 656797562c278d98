package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Creates every JSON generator and parser that MECS uses. Output is strict JSON with invisible characters escaped, so
 * it is safe to print. Input may have comments and trailing commas, because people edit it by hand.
 */
public final class JsonStreams {
    /** Keeps a schema that is read from JSON within the nesting depth that a snapshot file allows. */
    private static final int MAX_DEPTH = 200;

    private static final char DELETE = 0x7F;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            // Deleting a list's last element by hand leaves a trailing comma.
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            // The shortest digits that read back exactly, on every JDK.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .characterEscapes(new Escapes())
            .build();

    private JsonStreams() {}

    /** A generator that leaves {@code out} open. With {@code ascii}, it escapes all characters outside ASCII. */
    public static JsonGenerator generator(Writer out, boolean ascii) throws IOException {
        return FACTORY.createGenerator(out).setHighestNonEscapedChar(ascii ? DELETE : 0);
    }

    /** A parser that closes the text when it is closed. */
    static JsonParser parser(Reader text) throws IOException {
        return FACTORY.createParser(text);
    }

    private static final class Escapes extends CharacterEscapes {
        private static final long serialVersionUID = 1;

        private final int[] ascii = standardAsciiEscapesForJSON();

        Escapes() {
            ascii[DELETE] = ESCAPE_STANDARD;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return Terminal.isUnsafe(character) ? new SerializedString(Terminal.escape((char) character)) : null;
        }
    }
}
