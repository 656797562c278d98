package dev.mecs.processor.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compiled;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.validate.UnreceivedMessages;
import java.io.IOException;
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
 * Runs the rules that look inside method bodies. javac analyses and writes one class at a time, and a tree is good only
 * between the two. So each class is summarised then, and the rules run once, when the last has been.
 */
public final class BodyChecks {
    /** What the rules need from the rounds, and where their findings go. */
    public interface Host {
        /** What the rounds read, or nothing if they ended the compilation with errors. */
        Optional<Compiled> compiled();

        /** Whether the rounds found errors. A declaration may then look unused only because its user was left out. */
        boolean hasErrors();

        /** javac is about to analyse the first class, or has ended without doing so. */
        void beforeBodies();

        /** javac has ended without showing the bodies, as under {@code -proc:only}. */
        void bodiesUnseen();

        void report(Diagnostic mistake, @Nullable Site site);

        /** The rules have run. */
        void finished();
    }

    private final ProcessingEnvironment javac;
    private final Host host;
    private final Descriptors descriptors;

    private final Set<CompilationUnitTree> units = new HashSet<>();
    private final Set<String> awaited = new HashSet<>();
    private final Map<String, ClassCode> sources = new TreeMap<>();
    private final Map<String, Suppressions> unwritten = new HashMap<>();
    private final Map<String, RegistryConstants> registries = new TreeMap<>();
    private final WrongKind argumentKinds;
    private final IdleMethod unannotatedSystems;
    private @Nullable ClassFiles files;
    private boolean begun;
    private boolean done;

    private BodyChecks(ProcessingEnvironment javac, Host host) {
        this.javac = javac;
        this.host = host;
        descriptors = new Descriptors(javac.getElementUtils(), javac.getTypeUtils());
        argumentKinds = new WrongKind(javac);
        unannotatedSystems = new IdleMethod(javac.getElementUtils());
    }

    private ClassFiles files() {
        if (files == null) {
            files = new ClassFiles(
                    javac, Member.topLevel(sources.keySet().iterator().next()));
        }
        return files;
    }

    /** Has the rules run later in this compilation. It gives nothing if the compiler is not javac. */
    public static Optional<BodyChecks> install(ProcessingEnvironment environment, Host host) {
        // kapt runs javac's processors on stubs without bodies, and tells no listener when it ends.
        Optional<BodyChecks> analysis = Javac.within(environment)
                .filter(javac -> !environment.getOptions().containsKey("kapt.kotlin.generated"))
                .map(javac -> new BodyChecks(javac, host));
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
        if (!begun) host.beforeBodies();
        begun = true;
    }

    private void analysed(CompilationUnitTree unit, TypeElement type) {
        String name = descriptors.name(type);
        if (!awaited.remove(name) || host.compiled().isEmpty()) {
            return;
        }
        SourceReader reader = new SourceReader(javac, descriptors, unit, List.of(argumentKinds, unannotatedSystems));
        classesOf(unit)
                .filter(tree -> tree.getSimpleName().contentEquals(type.getSimpleName()))
                .limit(1)
                .forEach(tree -> reader.readClass(new TreePath(new TreePath(unit), tree), Set.of()));
        reader.classes().forEach(code -> sources.put(code.name(), code));
        unwritten.put(name, reader.suppressions());
        // With calls missing, the rules would report what is not so.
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

    /** A class that javac only looked up, as under {@code -implicit:none}, is never analysed. */
    private void ended() {
        boolean unseen = !begun;
        begin();
        if (unseen && !usesMissing(Set.of())) host.bodiesUnseen();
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
        Compiled compiled = host.compiled().orElse(null);
        if (done || compiled == null || sources.isEmpty()) {
            return;
        }
        done = true;
        Program program = new Program(sources.values(), files());
        boolean faulty = host.hasErrors();
        for (Slip slip : argumentKinds.findings()) {
            host.report(slip.diagnostic(), slip.site());
            withdraw(slip.site());
        }
        BodyRules checks = new BodyRules(program, compiled, javac.getElementUtils());
        checks.errors().forEach(this::report);
        if (!faulty) {
            BodyRules.Findings unseen = checks.unseen();
            unseen.verdicts().forEach(verdict -> warn(verdict.diagnostic().text(), siteOf(verdict, unseen.games())));
            registries.putAll(checks.registries());
            warnOfUnused(program, compiled, checks);
        }
        host.finished();
    }

    private void warnOfUnused(Program program, Compiled compiled, BodyRules checks) {
        List<Slip> idle = unannotatedSystems.check(program, compiled);
        idle.forEach(warning -> host.report(warning.diagnostic(), warning.site()));
        // A message may look unreceived only because it went to the wrong method, or its interpreter is unmarked.
        if (argumentKinds.findings().isEmpty() && idle.isEmpty()) {
            UnreceivedMessages.check(compiled, javac.getElementUtils(), checks.traffic())
                    .forEach((message, warning) ->
                            host.report(warning, siteOf(message).orElse(null)));
        }
    }

    private void report(BodyRules.Findings findings) {
        for (Verdict verdict : findings.verdicts()) {
            Site site = siteOf(verdict, findings.games());
            host.report(verdict.diagnostic(), site);
            withdraw(site);
        }
    }

    private @Nullable Site siteOf(Verdict verdict, List<GameModel> games) {
        return verdict.inSource()
                .map(use -> use.place().site())
                .or(() -> games.stream()
                        .flatMap(game -> siteOf(game.type()).stream())
                        .findFirst())
                .orElse(null);
    }

    private void warn(String text, @Nullable Site site) {
        if (site == null) {
            javac.getMessager().printMessage(Kind.WARNING, text);
        } else {
            site.print(Kind.WARNING, text);
        }
    }

    private void giveUp(Throwable cause) {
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

    private Optional<Site> siteOf(ClassRef type) {
        return Optional.ofNullable(sources.get(Member.internalName(type))).map(ClassCode::site);
    }

    /** Removes the class files of the file at fault, or of all sources if no one file is. */
    private void withdraw(@Nullable Site site) {
        for (ClassCode code : sources.values()) {
            if (code.name().equals(Member.topLevel(code.name()))
                    && (site == null
                            || site.unit()
                                    .equals(Objects.requireNonNull(code.site()).unit()))) {
                try {
                    files().withdraw(code.name());
                } catch (IOException e) {
                    javac.getMessager()
                            .printMessage(
                                    Kind.WARNING, "MECS could not delete " + e.getMessage() + ". Rebuild from clean.");
                }
            }
        }
    }

    /** A class of its own, so that no other needs javac's API in order to load. */
    private static final class Listener implements TaskListener {
        private final BodyChecks analysis;

        private Listener(BodyChecks analysis) {
            this.analysis = analysis;
        }

        static void attach(BodyChecks analysis) {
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
                // Thrown on, this would end the user's build as a crash of the compiler.
                analysis.giveUp(e);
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
