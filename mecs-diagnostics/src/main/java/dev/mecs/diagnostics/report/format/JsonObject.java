package dev.mecs.diagnostics.report.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mecs.diagnostics.text.DepthPrettyPrinter;
import dev.mecs.diagnostics.text.JsonStreams;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Builds a JSON object for a report, with its keys in the order in which they were put. Values are strings, numbers,
 * booleans, lists and other objects.
 */
final class JsonObject {
    private final Map<String, Object> members = new LinkedHashMap<>();

    /** An enum constant's name in camel case: {@code WITH_ANY} is {@code withAny}. */
    static String camelCase(Enum<?> constant) {
        return Pattern.compile("_(.)")
                .matcher(constant.name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /** Adds a member, unless the value is null. */
    JsonObject put(String key, @Nullable Object value) {
        if (value != null) {
            members.put(key, value);
        }
        return this;
    }

    /** Adds a member, unless the value is false. */
    JsonObject flag(String key, boolean value) {
        return value ? put(key, true) : this;
    }

    /** This object as the text of a file. */
    String text() {
        StringWriter text = new StringWriter();
        DepthPrettyPrinter printer = new DepthPrettyPrinter();
        printer.breakLinesTo(Integer.MAX_VALUE);
        try (JsonGenerator out = JsonStreams.generator(text, false).setPrettyPrinter(printer)) {
            write(this, out, printer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    private static void write(Object value, JsonGenerator out, DepthPrettyPrinter printer) throws IOException {
        if (value instanceof JsonObject object) {
            out.writeStartObject();
            if (object.holdsOnlyScalars()) printer.breakLinesTo(0);
            for (Map.Entry<String, Object> member : object.members.entrySet()) {
                out.writeFieldName(member.getKey());
                write(member.getValue(), out, printer);
            }
            out.writeEndObject();
            printer.breakLinesTo(Integer.MAX_VALUE);
        } else if (value instanceof List<?> list) {
            out.writeStartArray();
            for (Object item : list) write(item, out, printer);
            out.writeEndArray();
        } else if (value instanceof Number || value instanceof Boolean) {
            out.writeObject(value);
        } else {
            out.writeString(value.toString());
        }
    }

    /** Such an object is written on one line. */
    private boolean holdsOnlyScalars() {
        return members.values().stream().noneMatch(member -> member instanceof JsonObject || member instanceof List);
    }
}
