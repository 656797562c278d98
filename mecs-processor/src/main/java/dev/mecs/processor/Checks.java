package dev.mecs.processor;

import dev.mecs.processor.model.Compiled;
import javax.annotation.processing.ProcessingEnvironment;

/** Runs the rules that need the whole compilation, and has all that was found printed and put in the reports. */
final class Checks {
    private final Reporter reporter;
    private final Reports reports;

    Checks(ProcessingEnvironment environment, Reporter reporter) {
        this.reporter = reporter;
        reports = new Reports(environment);
    }

    void afterRounds(Compiled compiled) {
        reporter.printHeld(compiled::isSource);
        reports.write(compiled, reporter.findings());
    }
}
