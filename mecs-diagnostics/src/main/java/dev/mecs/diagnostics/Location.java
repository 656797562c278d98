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
        /** A row of an asset database: the type is the file's URI, the member its table and the index its row. */
        ROW,
        /** A place in a text file: the type is its URI, the index the line and the parameter the column. */
        TEXT
    }

    public static Location ofType(String type) {
        return new Location(type, Kind.TYPE, "", 0, -1);
    }

    /** A row of an asset database, or with an empty table the whole file. */
    public static Location ofRow(URI file, String table, int row) {
        return new Location(file.toString(), Kind.ROW, table, row, -1);
    }

    /** A place in a text file that is not Java, or with a line of 0 the whole file. */
    public static Location ofText(URI file, int line, int column) {
        return new Location(file.toString(), Kind.TEXT, "", line, column);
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
