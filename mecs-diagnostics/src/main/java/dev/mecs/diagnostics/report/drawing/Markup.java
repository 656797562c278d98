package dev.mecs.diagnostics.report.drawing;

import java.util.ArrayDeque;
import java.util.Deque;

/** Builds HTML or SVG. Text and attribute values are always escaped, so a name from a game cannot become markup. */
public final class Markup {
    private final StringBuilder out = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /** Opens an element. Attributes are names and values in turn. */
    public Markup open(String tag, Object... attributes) {
        start(tag, attributes);
        out.append('>');
        open.push(tag);
        return this;
    }

    /** Closes the innermost open element. */
    public Markup close() {
        out.append("</").append(open.pop()).append('>');
        return this;
    }

    /** An element that holds only this text. */
    public Markup element(String tag, String text, Object... attributes) {
        return open(tag, attributes).text(text).close();
    }

    /** A void element of HTML, or an empty one of SVG. */
    public Markup empty(String tag, Object... attributes) {
        start(tag, attributes);
        out.append("/>");
        return this;
    }

    public Markup text(String text) {
        text.codePoints().forEach(character -> {
            switch (character) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '"' -> out.append("&quot;");
                default -> out.appendCodePoint(isAllowedInXml(character) ? character : '\uFFFD');
            }
        });
        return this;
    }

    /** Adds markup as it is. Never for a user's text. */
    public Markup trusted(String markup) {
        out.append(markup);
        return this;
    }

    /** Starts a line, so that two reports can be compared line by line. */
    public Markup line() {
        return trusted("\n");
    }

    private void start(String tag, Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            out.append(' ').append(attributes[i]).append("=\"");
            text(attributes[i + 1].toString());
            out.append('"');
        }
    }

    private static boolean isAllowedInXml(int character) {
        return character < ' '
                ? character == '\n' || character == '\t'
                : Character.getType(character) != Character.SURROGATE && character != 0xFFFE && character != 0xFFFF;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
