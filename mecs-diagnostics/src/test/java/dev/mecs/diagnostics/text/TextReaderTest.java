package dev.mecs.diagnostics.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextReaderTest {
    /** Long enough for a CRLF, and each character of several bytes, to lie across the end of a buffer. */
    private static final String TEXT = "caf\u00e9 \uD83D\uDC7E\uFFFD\uFEFF\n\n".repeat(9000) + "end";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void marksAndLineEndingsMakeNoDifference(String charset) throws IOException {
        for (String mark : charset.equals("UTF-8") ? List.of("", "\uFEFF") : List.of("\uFEFF")) {
            for (String ending : List.of("\n", "\r\n", "\r", "\r\n\uFEFF")) {
                String read = read((mark + TEXT.replace("\n", ending)).getBytes(charset));

                assertWithMessage(Terminal.sanitize(mark + ending))
                        .that(read.equals(TEXT))
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16WithoutAMarkIsRefusedWithHowToSaveIt(String charset) {
        EncodingException refusal = assertThrows(EncodingException.class, () -> read(TEXT.getBytes(charset)));

        assertThat(refusal).hasMessageThat().endsWith("UTF-16 with a byte order mark. Save it as UTF-8.");
    }

    @Test
    void theShortestFilesAreText() throws IOException {
        assertThat(read(new byte[0])).isEmpty();
        assertThat(read(new byte[] {'x'})).isEqualTo("x");
        assertThat(read("\uFEFF".getBytes("UTF-16LE"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"one\r\ntwo\rcaf\u00e9 au lait", "one\n\ncaf\u00e9", "one\ntwo\ncaf\0"})
    void anotherEncodingIsRefusedWhereItShows(String text) {
        EncodingException refusal = assertThrows(EncodingException.class, () -> read(text.getBytes("windows-1252")));

        assertThat(refusal.place()).isEqualTo("line 3, column 4");
    }

    private static String read(byte[] bytes) throws IOException {
        return TextReader.readAll(new ByteArrayInputStream(bytes));
    }
}
