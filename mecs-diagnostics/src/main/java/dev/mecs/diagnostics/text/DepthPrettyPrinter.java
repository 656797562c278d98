package dev.mecs.diagnostics.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Indents JSON down to a chosen depth, with one entry on each line. Anything deeper stays on its parent's line. */
public final class DepthPrettyPrinter extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    private int depth;
    private int lineDepth = 1;

    /** Sets the deepest level whose entries get their own lines. The outermost object's entries are at depth 1. */
    public void breakLinesTo(int deepest) {
        lineDepth = deepest;
    }

    @Override
    public void writeStartObject(JsonGenerator out) throws IOException {
        out.writeRaw('{');
        depth++;
    }

    @Override
    public void writeStartArray(JsonGenerator out) throws IOException {
        out.writeRaw('[');
        depth++;
    }

    @Override
    public void beforeObjectEntries(JsonGenerator out) throws IOException {
        breakLine(out, depth, "");
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) throws IOException {
        breakLine(out, depth, "");
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
        writeArrayValueSeparator(out);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw(',');
        breakLine(out, depth, " ");
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) throws IOException {
        end(out, entries, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator out, int entries) throws IOException {
        end(out, entries, ']');
    }

    private void end(JsonGenerator out, int entries, char bracket) throws IOException {
        if (entries > 0) breakLine(out, depth - 1, "");
        out.writeRaw(bracket);
        depth--;
    }

    private void breakLine(JsonGenerator out, int indent, String otherwise) throws IOException {
        out.writeRaw(depth <= lineDepth ? "\n" + "  ".repeat(indent) : otherwise);
    }
}
