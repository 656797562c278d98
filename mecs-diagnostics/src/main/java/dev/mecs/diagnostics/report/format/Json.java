package dev.mecs.diagnostics.report.format;

import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps the order of its keys. Values are strings, numbers, booleans, lists and other objects. */
final class Json {
    private final Map<String, Object> members = new LinkedHashMap<>();

    /** An enum's constant as a value: {@code WITH_ANY} is {@code withAny}. */
    static String word(Enum<?> constant) {
        return Pattern.compile("_(.)")
                .matcher(constant.name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /** Leaves a null out. */
    Json put(String key, @Nullable Object value) {
        if (value != null) {
            members.put(key, value);
        }
        return this;
    }

    /** Leaves a false out. */
    Json flag(String key, boolean value) {
        return value ? put(key, true) : this;
    }

    String text() {
        StringBuilder out = new StringBuilder();
        write(out, this, "\n");
        return out.append('\n').toString();
    }

    private static void write(StringBuilder out, Object value, String newLine) {
        if (value instanceof Json object) {
            boolean flat = object.members.values().stream()
                    .noneMatch(member -> member instanceof Json || member instanceof List);
            items(out.append('{'), object.members.entrySet(), flat, newLine).append('}');
        } else if (value instanceof List<?> list) {
            items(out.append('['), list, list.isEmpty(), newLine).append(']');
        } else if (value instanceof Map.Entry<?, ?> member) {
            quote(out, member.getKey().toString());
            write(out.append(": "), member.getValue(), newLine);
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else {
            quote(out, value.toString());
        }
    }

    private static StringBuilder items(StringBuilder out, Collection<?> items, boolean flat, String newLine) {
        String inner = newLine + "  ";
        String separator = flat ? "" : inner;
        String later = flat ? ", " : "," + inner;
        for (Object item : items) {
            write(out.append(separator), item, inner);
            separator = later;
        }
        return out.append(flat ? "" : newLine);
    }

    private static void quote(StringBuilder out, String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '"' || character == '\\') {
                out.append('\\').append(character);
            } else if (character == '\n') {
                out.append("\\n");
            } else if (Character.isISOControl(character) || Character.isSurrogate(character)) {
                out.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                out.append(character);
            }
        }
        out.append('"');
    }
}
