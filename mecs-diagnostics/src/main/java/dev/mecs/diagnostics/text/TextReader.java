package dev.mecs.diagnostics.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Reads a text file that a user wrote, as UTF-16 if it starts with that byte order mark and otherwise as UTF-8. The
 * mark is dropped and every line ending becomes {@code \n}, so the result does not depend on the editor. Bytes in any
 * other encoding throw {@link EncodingException}.
 */
public final class TextReader extends Reader {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /**
     * Replaces undecodable bytes. Unlike U+FFFD it occurs in no text, but in nearly every binary file and in UTF-16
     * that is read as UTF-8.
     */
    private static final char NOT_TEXT = '\0';

    private final Reader decoded;
    private long line = 1;
    private long column;
    private boolean afterReturn;

    /** Blocks until it has the stream's first two bytes. Closing this reader closes the stream. */
    public TextReader(InputStream in) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(in, 2);
        byte[] start = bytes.readNBytes(2);
        bytes.unread(start);
        decoded = new BufferedReader(new InputStreamReader(
                bytes,
                charsetOf(start)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(NOT_TEXT))));
    }

    /**
     * All the text of a stream, which stays open.
     *
     * @throws EncodingException with the line and column
     */
    public static String readAll(InputStream in) throws IOException {
        StringWriter text = new StringWriter();
        new TextReader(in).transferTo(text);
        return text.toString();
    }

    /** The JDK's UTF-16 decoder takes the byte order from the mark. */
    private static Charset charsetOf(byte[] start) {
        String mark = HexFormat.of().formatHex(start);
        return mark.equals("feff") || mark.equals("fffe") ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
    }

    /** After {@link EncodingException}, a caller that reads single characters can go on with the next. */
    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        int end = offset;
        while (end == offset && length > 0) {
            int count = decoded.read(into, offset, length);
            if (count < 0) return -1;
            for (int i = offset; i < offset + count; i++) {
                if (accept(into[i])) into[end++] = afterReturn ? '\n' : into[i];
            }
        }
        return end - offset;
    }

    /**
     * Counts a character's position, and says whether it belongs in the result. Concatenated files may have a byte
     * order mark at the start of any line.
     */
    private boolean accept(char character) throws EncodingException {
        boolean endsCrlf = afterReturn && character == '\n';
        afterReturn = character == '\r';
        if (endsCrlf || (character == BYTE_ORDER_MARK && column == 0)) return false;
        column++;
        if (character == NOT_TEXT) throw new EncodingException(line, column);
        if (afterReturn || character == '\n') {
            line++;
            column = 0;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
