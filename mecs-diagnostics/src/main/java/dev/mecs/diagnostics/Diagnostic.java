package dev.mecs.diagnostics;

import java.util.List;

/**
 * A compile-time error or warning: its code, where it is, what is wrong and how to fix it.
 *
 * @param locations the declarations to report it at, best first. There are several because one from a jar has no source
 *     line
 * @param summary one line that reads alone, and names everything involved
 * @param fix what to do about it
 */
public record Diagnostic(Code code, List<Location> locations, String summary, String fix) {
    public Diagnostic(Code code, Location location, String summary, String fix) {
        this(code, List.of(location), summary, fix);
    }

    public String text() {
        return "[" + code + "] " + summary + "\n" + fix;
    }

    /** Joins names as a sentence would: "a", "a and b", "a, b and c". */
    public static String list(List<String> names) {
        int last = names.size() - 1;
        return last == 0 ? names.get(0) : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }
}
