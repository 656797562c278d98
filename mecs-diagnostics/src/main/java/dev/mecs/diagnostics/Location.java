package dev.mecs.diagnostics;

import java.net.URI;

/**
 * Identifies the declaration that a diagnostic is about. It holds only names, so it stays valid after the compiler has
 * discarded its own objects.
 *
 * @param type the canonical name of a type
 * @param member the name of its field or method, or empty
 * @param index for a method, which of that name it is, in the order of declaration
 * @param parameter the position of the method's parameter, or -1
 */
public record Location(String type, Kind kind, String member, int index, int parameter) {
    /** Which kind of declaration it is. */
    public enum Kind {
        TYPE,
        FIELD,
        METHOD,
        /** A row of an asset database. It is like {@link #TEXT}, and the member names its table and its number. */
        ROW,
        /** A place in a text file: the type is its URI, the index the line and the parameter the column. */
        TEXT
    }

    public static Location ofType(String type) {
        return new Location(type, Kind.TYPE, "", 0, -1);
    }

    /**
     * A row of an asset database.
     *
     * @param row as in "table mecs_fields, row 3", or empty for the whole file
     * @param line the line in a script, or 0
     */
    public static Location ofRow(URI file, String row, int line) {
        return new Location(file.toString(), Kind.ROW, row, line, 0);
    }

    /** A place in a text file that is not Java, or with a line of 0 the whole file. */
    public static Location ofText(URI file, int line, int column) {
        return new Location(file.toString(), Kind.TEXT, "", line, column);
    }

    /** Whether it is a declaration in Java, and not a place in another kind of file. */
    public boolean isInJava() {
        return kind != Kind.ROW && kind != Kind.TEXT;
    }

    /** Outside Java, the line from 1, or 0 for the whole file. */
    public int line() {
        return index;
    }

    /** Outside Java, the column from 1, or 0 if it is not known. */
    public int column() {
        return parameter;
    }

    public Location field(String name) {
        return new Location(type, Kind.FIELD, name, 0, -1);
    }

    /** A method, or a constructor under the name {@code <init>}. */
    public Location method(String name, int overload) {
        return new Location(type, Kind.METHOD, name, overload, -1);
    }

    public Location parameter(int position) {
        return new Location(type, kind, member, index, position);
    }
}
