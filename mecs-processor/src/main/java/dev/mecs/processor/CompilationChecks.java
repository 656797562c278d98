package dev.mecs.processor;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.analysis.BodyAnalysis;
import dev.mecs.processor.analysis.ir.SourcePosition;
import dev.mecs.processor.analysis.read.SourceTrees;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.TypeModel;
import dev.mecs.processor.parse.KotlinClasses;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.validate.ComponentLogic;
import dev.mecs.processor.validate.KeptParameters;
import dev.mecs.processor.validate.SuppressedCodes;
import dev.mecs.processor.validate.UnreceivedMessages;
import dev.mecs.processor.validate.UnusedDeclarations;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks that need the whole compilation, and decides when diagnostics are printed and reports are written.
 * The checks inside method bodies run later, in {@link BodyAnalysis}, which calls back here.
 */
final class CompilationChecks implements BodyAnalysis.Callbacks {
    private final ProcessingEnvironment environment;
    private final Reporter reporter;
    private final ReportOutput reports;
    private final Optional<BodyAnalysis> bodies;
    // Starts empty, because javac runs no round if it compiles only unannotated helpers, whose bodies are still
    // checked.
    private Compilation compilation = new Compilation(Set.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    private boolean failed;
    private boolean postponed;
    private int reported;

    CompilationChecks(ProcessingEnvironment environment, Reporter reporter) {
        this.environment = environment;
        this.reporter = reporter;
        reports = new ReportOutput(environment);
        bodies = BodyAnalysis.install(environment, this);
    }

    void afterRounds(Compilation all) {
        compilation = all;
        Elements elements = environment.getElementUtils();
        new ComponentLogic(environment, SourceTrees.explicit(environment))
                .check(all)
                .forEach(reporter);
        KeptParameters.check(all, elements).forEach(reporter);
        boolean kapt = KotlinClasses.isKapt(environment);
        if (kapt) all.games().forEach(this::refuseUnderKapt);
        failed = reporter.hasErrors();
        // After an error, a declaration may look unused only because its user was left out.
        if (!failed) {
            UnusedDeclarations.check(all, elements).forEach(reporter);
        }
        if (!failed && bodies.isEmpty()) {
            UnreceivedMessages.check(all, elements, UnreceivedMessages.Sends.UNKNOWN)
                    .values()
                    .forEach(reporter);
        }
        if (bodies.isEmpty() && !kapt) {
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

    /**
     * kapt shows no bodies, and the javac that follows it runs no processor, so no build would ever check this game.
     * Modules alone may be compiled here, since the build of the game that lists them reads their class files.
     */
    private void refuseUnderKapt(GameModel game) {
        ClassRef type = game.type();
        TypeElement declaration = environment.getElementUtils().getTypeElement(type.canonicalName());
        if (SuppressedCodes.suppresses(declaration, Code.MECS008)) return;
        reporter.accept(new Diagnostic(
                Code.MECS008,
                type.location(),
                "The game " + type.simpleName() + " is compiled under kapt, which shows no method bodies, so its"
                        + " determinism cannot be checked.",
                "Declare it in Java, in a project of its own that runs mecs-processor with javac and not with kapt."
                        + " See \"Kotlin\" in docs/builds.md. To build it unchecked, with no system ever skipped, put"
                        + " @SuppressWarnings(\"MECS008\") on it."));
    }

    /**
     * Returns the names of invalid fields, which get no accessor. javac's errors about those would bury the real one.
     */
    private Set<String> missingAccessors() {
        Set<String> missing = new HashSet<>();
        for (TypeModel type : compilation.types()) {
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
        reporter.printHeld(compilation::isSource);
        writeReports();
    }

    private void warnUnchecked(String cause) {
        if (failed || compilation.modules().isEmpty()) return;
        environment
                .getMessager()
                .printMessage(
                        Kind.WARNING,
                        cause + ", so determinism (MECS008) was not checked, and no system of this build is ever"
                                + " skipped. For a release, have one run of javac process and compile the game.");
    }

    @Override
    public Optional<Compilation> compilation() {
        return failed && !postponed ? Optional.empty() : Optional.of(compilation);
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
    public void bodiesSkipped() {
        warnUnchecked("javac stopped before the method bodies, as it does under -proc:only");
    }

    @Override
    public void report(Diagnostic diagnostic, @Nullable SourcePosition position) {
        reporter.print(diagnostic, position);
    }

    @Override
    public void finished() {
        if (reporter.findings().size() > reported) writeReports();
    }

    private void writeReports() {
        reported = reporter.findings().size();
        reports.write(compilation, reporter.findings());
    }
}
