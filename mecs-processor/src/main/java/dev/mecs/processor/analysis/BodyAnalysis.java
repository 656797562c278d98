package dev.mecs.processor.analysis;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.SourcePosition;
import dev.mecs.processor.analysis.ir.Suppressions;
import dev.mecs.processor.analysis.read.ClassFiles;
import dev.mecs.processor.analysis.read.Descriptors;
import dev.mecs.processor.analysis.read.JavacEnvironment;
import dev.mecs.processor.analysis.read.MissingSymbols;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.analysis.read.SourceReader;
import dev.mecs.processor.analysis.rules.ArgumentKindCheck;
import dev.mecs.processor.analysis.rules.CallPathFinding;
import dev.mecs.processor.analysis.rules.LocalFinding;
import dev.mecs.processor.analysis.rules.SearchCallCheck;
import dev.mecs.processor.analysis.rules.UnannotatedSystemCheck;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.parse.KotlinClasses;
import dev.mecs.processor.validate.UnreceivedMessages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Listens to javac, reads each method body, and runs the checks inside bodies when all have been read. A class's tree
 * is valid only after javac has analysed it and before it is written, so it is converted to {@link ClassCode} then.
 */
public final class BodyAnalysis {
    /** Supplies the results of the annotation processing rounds, and receives the findings. */
    public interface Callbacks {
        /** What the rounds read, or nothing if they ended the compilation with errors. */
        Optional<Compilation> compilation();

        /** Whether the rounds found errors. A declaration may then look unused only because its user was left out. */
        boolean hasErrors();

        /** javac is about to analyse the first class, or has ended without doing so. */
        void beforeBodies();

        /** javac has ended without showing the bodies, as under {@code -proc:only}. */
        void bodiesSkipped();

        void report(Diagnostic diagnostic, @Nullable SourcePosition position);

        /** Called when all checks have run. */
        void finished();
    }

    private final ProcessingEnvironment javac;
    private final Callbacks callbacks;
    private final Descriptors descriptors;

    private final Set<CompilationUnitTree> units = new HashSet<>();
    private final Set<String> awaited = new HashSet<>();
    private final Map<String, ClassCode> sources = new TreeMap<>();
    private final Map<String, Suppressions> unwritten = new HashMap<>();
    private final Map<String, RegistryConstants> registries = new TreeMap<>();
    private final ArgumentKindCheck argumentKinds;
    private final SearchCallCheck searches;
    private final UnannotatedSystemCheck unannotatedSystems;
    private @Nullable ClassFiles files;
    private boolean started;
    private boolean done;

    private BodyAnalysis(ProcessingEnvironment javac, Callbacks callbacks) {
        this.javac = javac;
        this.callbacks = callbacks;
        descriptors = new Descriptors(javac.getElementUtils(), javac.getTypeUtils());
        argumentKinds = new ArgumentKindCheck(javac);
        searches = new SearchCallCheck(javac);
        unannotatedSystems = new UnannotatedSystemCheck(javac.getElementUtils());
    }

    private ClassFiles files() {
        if (files == null) {
            files = new ClassFiles(
                    javac, Member.topLevel(sources.keySet().iterator().next()));
        }
        return files;
    }

    /**
     * Registers the analysis to run later in this compilation. Returns empty under kapt, or another compiler than
     * javac.
     */
    public static Optional<BodyAnalysis> install(ProcessingEnvironment environment, Callbacks callbacks) {
        // kapt runs javac's processors on stubs without bodies, and tells no listener when it ends.
        Optional<BodyAnalysis> analysis = JavacEnvironment.within(environment)
                .filter(javac -> !KotlinClasses.isKapt(environment))
                .map(javac -> new BodyAnalysis(javac, callbacks));
        analysis.ifPresent(Listener::attach);
        return analysis;
    }

    /** Whether a signature names a missing type, or a body calls a method with one of these names. */
    public boolean usesMissing(Set<String> methods) {
        return MissingSymbols.areIn(units, methods, Trees.instance(javac));
    }

    private static Stream<ClassTree> classesOf(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream().filter(ClassTree.class::isInstance).map(ClassTree.class::cast);
    }

    private static String nameOf(CompilationUnitTree unit, ClassTree type) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        return prefix.replace('.', '/') + type.getSimpleName();
    }

    private void begin() {
        if (!started) callbacks.beforeBodies();
        started = true;
    }

    private void analysed(CompilationUnitTree unit, TypeElement type) {
        String name = descriptors.name(type);
        if (!awaited.remove(name) || callbacks.compilation().isEmpty()) {
            return;
        }
        SourceReader reader =
                new SourceReader(javac, descriptors, unit, List.of(argumentKinds, searches, unannotatedSystems));
        classesOf(unit)
                .filter(tree -> tree.getSimpleName().contentEquals(type.getSimpleName()))
                .limit(1)
                .forEach(tree -> reader.readClass(new TreePath(new TreePath(unit), tree), Set.of()));
        reader.classes().forEach(code -> sources.put(code.name(), code));
        unwritten.put(name, reader.suppressions());
        // If a call did not resolve, the call graph is incomplete and the checks would give false findings.
        done |= reader.isErroneous();
        if (awaited.isEmpty()) {
            check();
        }
    }

    private void generated(TypeElement type) {
        String name = descriptors.name(type);
        Suppressions suppressions = unwritten.remove(name);
        try {
            if (suppressions != null) files().keep(name, suppressions);
        } catch (IOException e) {
            javac.getMessager()
                    .printMessage(
                            Kind.ERROR,
                            "MECS could not write " + name + Suppressions.EXTENSION + ": " + e.getMessage());
        }
    }

    /**
     * Runs the checks now if they are still waiting for a class. One that javac only looked up, as under
     * {@code -implicit:none}, is never analysed.
     */
    private void ended() {
        boolean skipped = !started;
        begin();
        if (skipped && !usesMissing(Set.of())) callbacks.bodiesSkipped();
        if (unwritten.isEmpty()) check();
        registries.forEach((registry, constants) -> {
            try {
                files().rewrite(registry, constants::writeInto);
            } catch (IOException e) {
                javac.getMessager()
                        .printMessage(Kind.ERROR, "MECS could not write " + registry + ": " + e.getMessage());
            }
        });
    }

    private void check() {
        Compilation compilation = callbacks.compilation().orElse(null);
        if (done || compilation == null || sources.isEmpty()) {
            return;
        }
        done = true;
        Program program = new Program(sources.values(), files());
        boolean hadErrors = callbacks.hasErrors();
        List<LocalFinding> wrongCalls = new ArrayList<>(argumentKinds.findings());
        wrongCalls.addAll(searches.findings(compilation));
        for (LocalFinding finding : wrongCalls) {
            callbacks.report(finding.diagnostic(), finding.position());
            deleteClassFiles(finding.position());
        }
        ProgramChecks checks = new ProgramChecks(program, compilation, javac.getElementUtils());
        checks.errors().forEach(this::report);
        if (!hadErrors) {
            ProgramChecks.FindingGroup missing = checks.missingCode();
            missing.findings()
                    .forEach(finding -> warn(finding.diagnostic().text(), positionOf(finding, missing.games())));
            registries.putAll(checks.registries());
            warnOfUnused(program, compilation, checks);
        }
        callbacks.finished();
    }

    private void warnOfUnused(Program program, Compilation compilation, ProgramChecks checks) {
        List<LocalFinding> unannotated = unannotatedSystems.check(program, compilation);
        unannotated.forEach(warning -> callbacks.report(warning.diagnostic(), warning.position()));
        // A message may look unreceived only because it went to the wrong method, or its interpreter is unmarked.
        if (argumentKinds.findings().isEmpty() && unannotated.isEmpty()) {
            UnreceivedMessages.check(compilation, javac.getElementUtils(), checks.sends())
                    .forEach((message, warning) ->
                            callbacks.report(warning, positionOf(message).orElse(null)));
        }
    }

    private void report(ProgramChecks.FindingGroup findings) {
        for (CallPathFinding finding : findings.findings()) {
            SourcePosition position = positionOf(finding, findings.games());
            callbacks.report(finding.diagnostic(), position);
            deleteClassFiles(position);
        }
    }

    private @Nullable SourcePosition positionOf(CallPathFinding finding, List<GameModel> games) {
        return finding.inSource()
                .map(operation -> operation.site().position())
                .or(() -> games.stream()
                        .flatMap(game -> positionOf(game.type()).stream())
                        .findFirst())
                .orElse(null);
    }

    private void warn(String text, @Nullable SourcePosition position) {
        if (position == null) {
            javac.getMessager().printMessage(Kind.WARNING, text);
        } else {
            position.print(Kind.WARNING, text);
        }
    }

    private void abort(Throwable cause) {
        done = true;
        String where = Arrays.stream(cause.getStackTrace())
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        javac.getMessager()
                .printMessage(
                        Kind.WARNING,
                        "MECS could not read the method bodies, so determinism (MECS008) was not checked: " + cause
                                + where + ". Please report this.");
    }

    private Optional<SourcePosition> positionOf(ClassRef type) {
        return Optional.ofNullable(sources.get(Member.internalName(type))).map(ClassCode::position);
    }

    /** Removes the class files of the file at fault, or of all sources if no one file is. */
    private void deleteClassFiles(@Nullable SourcePosition position) {
        for (ClassCode code : sources.values()) {
            if (code.name().equals(Member.topLevel(code.name()))
                    && (position == null
                            || position.unit()
                                    .equals(Objects.requireNonNull(code.position())
                                            .unit()))) {
                try {
                    files().deleteClassFiles(code.name());
                } catch (IOException e) {
                    javac.getMessager()
                            .printMessage(
                                    Kind.WARNING, "MECS could not delete " + e.getMessage() + ". Rebuild from clean.");
                }
            }
        }
    }

    /** A separate class, so that the others can be loaded where javac's API is absent. */
    private static final class Listener implements TaskListener {
        private final BodyAnalysis analysis;

        private Listener(BodyAnalysis analysis) {
            this.analysis = analysis;
        }

        static void attach(BodyAnalysis analysis) {
            JavacTask.instance(analysis.javac).addTaskListener(new Listener(analysis));
        }

        @Override
        public void started(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE) analysis.begin();
        }

        @Override
        public void finished(TaskEvent event) {
            try {
                handle(event);
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                // If this propagated, the user's build would end with a compiler crash.
                analysis.abort(e);
            }
        }

        private void handle(TaskEvent event) {
            CompilationUnitTree unit = event.getCompilationUnit();
            TypeElement type = event.getTypeElement();
            if (event.getKind() == TaskEvent.Kind.ENTER) {
                // Every file is entered again after the last round.
                analysis.units.add(unit);
                classesOf(unit).forEach(tree -> analysis.awaited.add(nameOf(unit, tree)));
            } else if (event.getKind() == TaskEvent.Kind.ANALYZE && type != null) {
                analysis.analysed(unit, type);
            } else if (event.getKind() == TaskEvent.Kind.GENERATE && type != null) {
                analysis.generated(type);
            } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
                analysis.ended();
            }
        }
    }
}
