package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.javac.BodyChecks;
import dev.mecs.processor.javac.Site;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.validate.KeptParameters;
import dev.mecs.processor.validate.UnreceivedMessages;
import dev.mecs.processor.validate.UnusedDeclarations;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Runs the rules that need the whole compilation, and has all that was found printed and put in the reports. */
final class Checks implements BodyChecks.Host {
    private final ProcessingEnvironment environment;
    private final Reporter reporter;
    private final Reports reports;
    private final Optional<BodyChecks> bodies;
    // javac runs no round when it compiles only helpers, but their bodies still count.
    private Compiled compiled = new Compiled(Set.of(), List.of(), List.of(), List.of(), List.of());
    private boolean failed;
    private boolean postponed;
    private int reported;

    Checks(ProcessingEnvironment environment, Reporter reporter) {
        this.environment = environment;
        this.reporter = reporter;
        reports = new Reports(environment);
        bodies = BodyChecks.install(environment, this);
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
        if (!failed && bodies.isEmpty()) {
            UnreceivedMessages.check(all, elements, UnreceivedMessages.Traffic.UNKNOWN)
                    .values()
                    .forEach(reporter);
        }
        if (bodies.isEmpty()) {
            warnUnchecked("MECS sees method bodies only when javac itself compiles them");
        }
        // An error in the rounds, or a warning under -Werror, would end the compilation
        // and hide the errors in bodies until the next build.
        postponed = reporter.holdsAny()
                && !reporter.hasIncompleteTypes()
                && bodies.filter(checks -> !checks.usesMissing(missingAccessors()))
                        .isPresent();
        if (!postponed) printHeld();
    }

    /** A field that broke a rule gets no accessor, and javac's errors about that would only bury the real one. */
    private Set<String> missingAccessors() {
        Set<String> missing = new HashSet<>();
        for (TypeModel type : compiled.types()) {
            if (type instanceof RecordModel record && !record.valid()) {
                Set<String> generated =
                        record.shape().fields().stream().map(Shape.Field::name).collect(Collectors.toSet());
                Mirrors.find(environment.getElementUtils(), record.type().canonicalName()).stream()
                        .flatMap(element -> element.getRecordComponents().stream())
                        .map(component -> component.getSimpleName().toString())
                        .filter(name -> !generated.contains(name))
                        .forEach(missing::add);
            }
        }
        return missing;
    }

    private void printHeld() {
        reporter.printHeld(compiled::isSource);
        writeReports();
    }

    private void warnUnchecked(String cause) {
        if (failed || compiled.modules().isEmpty()) return;
        environment
                .getMessager()
                .printMessage(
                        Kind.WARNING,
                        cause + ", so determinism (MECS008) was not checked, and no system of this build is ever"
                                + " skipped. For a release, have one run of javac process and compile the game.");
    }

    @Override
    public Optional<Compiled> compiled() {
        return failed && !postponed ? Optional.empty() : Optional.of(compiled);
    }

    @Override
    public boolean hasErrors() {
        return failed;
    }

    @Override
    public void beforeBodies() {
        if (postponed) printHeld();
    }

    @Override
    public void bodiesUnseen() {
        warnUnchecked("javac stopped before the method bodies, as it does under -proc:only");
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
