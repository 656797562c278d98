package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import java.util.Optional;

/** A mistake in a body, with the last use in source on the way to it. */
record Verdict(Diagnostic diagnostic, Optional<Use> inSource) {
    /**
     * Words a mistake, with the chain that leads to it.
     *
     * @param side who gets there, as a sentence's subject
     * @param excuse when the rule may be lifted
     */
    static Verdict of(Code rule, Offence offence, String side, String excuse) {
        Step step = offence.step();
        String root = step.root().label();
        String holder = step.use().method().label();
        String summary = (root.startsWith("the ") ? "T" + root.substring(1) : root) + " " + offence.verb() + " "
                + offence.what() + (holder.equals(root) ? "" : ", in " + holder) + byCalling(offence) + ": "
                + offence.why() + ".";
        StringBuilder fix = new StringBuilder(offence.fix() + "\n" + side + " gets there through:\n");
        step.chain().forEach(line -> fix.append("  ").append(line).append('\n'));
        String annotation = "@SuppressWarnings(\"" + rule + "\")";
        fix.append(
                step.lastInSource().isPresent()
                        ? "If " + excuse + ", put " + annotation + " on the method, field or variable here."
                        : "All of these were compiled earlier. Mend them, or rebuild from clean if they"
                                + " no longer exist. For a"
                                + " library's module, " + annotation + " on the class that lists it lifts the rule.");
        Location location = offence.shown().method().id().location();
        return new Verdict(new Diagnostic(rule, location, summary, fix.toString()), step.lastInSource());
    }

    /** The user wrote only the call into a library, so a mistake deep inside one names that too. */
    private static String byCalling(Offence offence) {
        Use shown = offence.shown();
        boolean indirect = shown.isCall()
                && !shown.equals(offence.step().use())
                && !shown.target().label().equals(offence.step().use().method().label());
        return indirect ? ", by calling " + shown.target().label() : "";
    }
}
