package dev.mecs.runtime.internal.net.agones;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values in one of the sidecar's answers, by their path of keys. The runtime has no JSON library, and this is less
 * than one: it leaves escapes as they are, since no key or value that is read from it has any.
 */
final class JsonFields {
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"(\\s*+:)?|([\\w.+-]++)|([\\[\\]{},]))");

    private final Map<List<String>, String> values = new HashMap<>();

    JsonFields(String json) throws IOException {
        // The current key of each object or array that is open. An array's is empty.
        List<String> path = new ArrayList<>();
        Matcher token = TOKEN.matcher(json);
        boolean isObject = json.stripLeading().startsWith("{");
        while (isObject && token.lookingAt()) {
            if (token.group(2) != null) {
                path.set(path.size() - 1, token.group(1));
            } else if (token.group(4) == null) {
                values.put(List.copyOf(path), token.group(token.group(1) != null ? 1 : 3));
            } else if ("{[".contains(token.group(4))) {
                path.add("");
            } else if ("}]".contains(token.group(4))) {
                path.remove(path.size() - 1);
                if (path.isEmpty()) return;
            }
            token.region(token.end(), json.length());
        }
        throw new IOException("The answer is no JSON object.");
    }

    /** Empty if it is missing, which is how Protocol Buffers may write an empty value. */
    String text(String... path) {
        return values.getOrDefault(List.of(path), "");
    }

    /** Zero if it is missing. It may be in quotes, as 64-bit integers are. */
    long number(String... path) throws IOException {
        try {
            return text(path).isEmpty() ? 0 : Long.parseLong(text(path));
        } catch (NumberFormatException e) {
            throw new IOException("The answer's " + String.join(".", path) + " is no integer.", e);
        }
    }
}
