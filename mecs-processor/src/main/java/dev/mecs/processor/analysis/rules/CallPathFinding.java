package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.Optional;

/**
 * A diagnostic that shows the call path to a violation. {@code inSource} is the last operation on that path that is in
 * source, where it is printed.
 */
public record CallPathFinding(Diagnostic diagnostic, Optional<Operation> inSource) {
    /**
     * Formats a violation and its call path as a diagnostic.
     *
     * @param subject what reaches the violation, such as "The simulation"
     * @param condition when the rule may be suppressed
     */
    public static CallPathFinding of(Code rule, Violation violation, String subject, String condition) {
        CallPath path = violation.path();
        String root = path.root().label();
        String holder = path.operation().method().label();
        String summary = (root.startsWith("the ") ? "T" + root.substring(1) : root) + " " + violation.verb() + " "
                + violation.what() + (holder.equals(root) ? "" : ", in " + holder) + byCalling(violation) + ": "
                + violation.why() + ".";
        StringBuilder fix = new StringBuilder(violation.fix() + "\n" + subject + " gets there through:\n");
        path.lines().forEach(line -> fix.append("  ").append(line).append('\n'));
        String annotation = "@SuppressWarnings(\"" + rule + "\")";
        fix.append(
                path.lastInSource().isPresent()
                        ? "If " + condition + ", put " + annotation + " on the method, field or variable here."
                        : "All of these were compiled earlier. Mend them, or rebuild from clean if they"
                                + " no longer exist. For a"
                                + " library's module, " + annotation + " on the class that lists it lifts the rule.");
        Location location = violation.shown().method().id().location();
        return new CallPathFinding(new Diagnostic(rule, location, summary, fix.toString()), path.lastInSource());
    }

    /** The user wrote only the call into a library, so a violation deep inside one names that call too. */
    private static String byCalling(Violation violation) {
        Operation shown = violation.shown();
        boolean indirect = shown.isCall()
                && !shown.equals(violation.path().operation())
                && !shown.target()
                        .label()
                        .equals(violation.path().operation().method().label());
        return indirect ? ", by calling " + shown.target().label() : "";
    }
}
