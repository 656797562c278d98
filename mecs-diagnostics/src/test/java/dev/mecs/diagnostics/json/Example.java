package dev.mecs.diagnostics.json;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A snapshot's JSON with one of everything. Version 1 wrote it, so it must never change, and must always load. */
public final class Example {
    private Example() {}

    public static String text() {
        try (InputStream in = Example.class.getResourceAsStream("version-1.json")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text with the first of each odd argument replaced by the next argument. */
    public static String edited(String... changes) {
        String text = text();
        for (int i = 0; i < changes.length; i += 2) {
            assertThat(text).contains(changes[i]);
            text = text.replaceFirst(Pattern.quote(changes[i]), Matcher.quoteReplacement(changes[i + 1]));
        }
        return text;
    }

    public static Snapshot load(Path folder, String json) throws IOException {
        return SnapshotJson.read(Files.writeString(folder.resolve("example.json"), json));
    }

    static String dump(Snapshot snapshot) throws IOException {
        StringWriter out = new StringWriter();
        SnapshotJson.write(snapshot, out, false);
        return out.toString();
    }
}
