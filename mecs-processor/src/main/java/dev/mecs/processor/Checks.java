package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.javac.BodyChecks;
import dev.mecs.processor.javac.Site;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.validate.KeptParameters;
import dev.mecs.processor.validate.UnreceivedMessages;
import dev.mecs.processor.validate.UnusedDeclarations;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Runs the rules that need the whole compilation, and has all that was found printed and put in the reports. */
final class Checks implements BodyChecks.Host {
    private final ProcessingEnvironment environment;
    private final Reporter reporter;
    private final Reports reports;
    private final boolean seesBodies;
    // javac runs no round when it compiles only helpers, but their bodies still count.
    private Compiled compiled = new Compiled(Set.of(), List.of(), List.of(), List.of(), List.of());
    private boolean failed;
    private int reported;

    Checks(ProcessingEnvironment environment, Reporter reporter) {
        this.environment = environment;
        this.reporter = reporter;
        reports = new Reports(environment);
        seesBodies = BodyChecks.install(environment, this);
    }

    void afterRounds(Compiled all) {
        compiled = all;
        Elements elements = environment.getElementUtils();
        KeptParameters.check(all, elements).forEach(reporter);
        failed = reporter.hasErrors();
        // After an error, a declaration may look unused only because its user was left out.
        if (!failed) {
            UnusedDeclarations.check(all, elements).forEach(reporter);
        }
        if (!failed && !seesBodies) {
            UnreceivedMessages.check(all, elements, UnreceivedMessages.Traffic.UNKNOWN)
                    .values()
                    .forEach(reporter);
        }
        if (!seesBodies && !all.modules().isEmpty()) {
            environment
                    .getMessager()
                    .printMessage(
                            Kind.NOTE,
                            "MECS looks inside method bodies only under javac, so"
                                    + " determinism (MECS008) was not checked. Build with javac too, or"
                                    + " run with verify(true).");
        }
        reporter.printHeld(all::isSource);
        writeReports();
    }

    @Override
    public Optional<Compiled> compiled() {
        return failed ? Optional.empty() : Optional.of(compiled);
    }

    @Override
    public void report(Diagnostic mistake, @Nullable Site site) {
        reporter.print(mistake, site);
    }

    @Override
    public void finished() {
        if (reporter.findings().size() > reported) writeReports();
    }

    private void writeReports() {
        reported = reporter.findings().size();
        reports.write(compiled, reporter.findings());
    }
}
