package dev.mecs.runtime.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Reads what the JIT decides by. */
public final class Bytecode {
    private Bytecode() {}

    /** The offset of a method's last instruction. */
    public static int sizeOf(Class<?> type, String method) {
        StringWriter listing = new StringWriter();
        String file = type.getResource(type.getSimpleName() + ".class").toString();
        PrintWriter out = new PrintWriter(listing);
        ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", "-p", file);

        Matcher lastInstruction = Pattern.compile("(?s) " + method + "\\(.*?(\\d+): \\w+\\R(\\R| +Exception table)")
                .matcher(listing.toString());
        assertThat(lastInstruction.find()).isTrue();
        return Integer.parseInt(lastInstruction.group(1));
    }
}
