package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.diagnostics.text.Spelling;
import dev.mecs.diagnostics.text.TextPosition;
import java.util.Collection;

/** Abandons the part of a prefab file that is invalid. It carries the text of the diagnostic. */
final class PrefabException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient TextPosition position;
    final String summary;
    final String fix;

    PrefabException(TextPosition position, String summary, String fix) {
        super(summary, null, false, false);
        this.position = position;
        this.summary = summary;
        this.fix = fix;
    }

    PrefabException(JsonValue at, String summary, String fix) {
        this(at.position(), summary, fix);
    }

    /** A sentence that offers the nearest of some names, or {@code otherwise} if there are none. */
    static String suggest(String given, Collection<String> names, String otherwise) {
        return Spelling.nearest(given, names)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElse(otherwise);
    }
}
