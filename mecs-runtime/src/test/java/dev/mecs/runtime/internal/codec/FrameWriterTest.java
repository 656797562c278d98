package dev.mecs.runtime.internal.codec;

import static com.google.common.truth.Truth.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class FrameWriterTest {
    /** Inlined, it would make most systems that issue a command too large to be inlined themselves. */
    @Test
    void beginIsTooLongForTheJitToInline() {
        StringWriter listing = new StringWriter();
        String file = FrameWriter.class.getResource("FrameWriter.class").toString();
        PrintWriter out = new PrintWriter(listing);
        ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", file);

        Matcher lastInstruction =
                Pattern.compile("(?s) begin\\(.*?(\\d+): areturn\\R\\R").matcher(listing.toString());
        assertThat(lastInstruction.find()).isTrue();
        assertThat(Integer.parseInt(lastInstruction.group(1))).isGreaterThan(325);
    }
}
