package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.report.ErrorPage;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs explain} command, which prints the manual's page for an error code. */
@Command(name = "explain", description = "Explains an error code, with a failing program and its fix.")
final class ExplainCommand implements Runnable {
    // The brackets come along when a code is copied from the compiler's message.
    private static final Pattern CODE = Pattern.compile("\\[?(?:MECS)?0*(\\d{1,3})]?", Pattern.CASE_INSENSITIVE);

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "CODE",
            description = "Such as MECS001, or just 1. Without it, all codes are listed.")
    @Nullable
    String code;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        if (code == null) {
            for (Code listed : Code.values()) {
                String title = ErrorPage.of(listed).map(ErrorPage::title).orElse("");
                out.printf("%s  %-7s  %s%n", listed, listed.isWarning() ? "warning" : "error", title);
            }
        } else {
            page(parse(code)).markdown().lines().forEach(out::println);
        }
    }

    private static Code parse(String text) {
        Matcher number = CODE.matcher(text.strip());
        String name = number.matches() ? String.format(Locale.ROOT, "MECS%03d", Integer.valueOf(number.group(1))) : "";
        return Arrays.stream(Code.values())
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new CommandFailure("There is no code '" + text + "'. Run mecs explain to list the codes."));
    }

    private static ErrorPage page(Code code) {
        return ErrorPage.of(code)
                .orElseThrow(() -> new CommandFailure("This jar was built without the page of " + code + "."));
    }
}
