package dev.mecs.processor;

import com.google.auto.service.AutoService;
import dev.mecs.processor.model.ClassRef;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The annotation processor: checks the games in a compilation, and generates their accessors, bridges and registries.
 * {@link Rounds} does the work of each round, and {@link CompilationChecks} runs after the last.
 */
@AutoService(Processor.class)
public final class MecsProcessor extends AbstractProcessor {
    static final String ANNOTATIONS = ClassRef.ANNOTATIONS + ".";

    private @Nullable Rounds rounds;
    private @Nullable CompilationChecks checks;
    private @Nullable LaterProcessors later;
    private boolean started;

    public MecsProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        Reporter reporter = new Reporter(environment);
        checks = new CompilationChecks(environment, reporter);
        rounds = new Rounds(environment, reporter);
        later = new LaterProcessors(environment);
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        // Under Gradle, "*" would turn incremental compilation off, and Gradle keeps generated classes current itself.
        boolean gradle = isInitialized() && processingEnv.getClass().getName().startsWith("org.gradle.");
        return Set.of(!gradle && rounds != null && rounds.needsNoAnnotation() ? "*" : ANNOTATIONS + "*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Options.ALL;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, each would be a warning under -Xlint:processing.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        boolean claims = claims(annotations, round);
        started = true;
        Objects.requireNonNull(later).process(round);
        if (round.processingOver()) {
            Objects.requireNonNull(checks)
                    .afterRounds(Objects.requireNonNull(rounds).finish());
        } else {
            Objects.requireNonNull(rounds).next(round.getRootElements());
        }
        return claims;
    }

    private boolean claims(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        List<String> names = annotations.stream()
                .map(annotation -> annotation.getQualifiedName().toString())
                .toList();
        if (names.isEmpty()
                || !names.stream().allMatch(name -> name.startsWith(ANNOTATIONS) || name.startsWith("java.lang."))) {
            return false;
        }
        boolean leavesSome = !getSupportedAnnotationTypes().contains("*") && LaterProcessors.hasOtherAnnotations(round);
        return started || leavesSome || Objects.requireNonNull(later).allowLastClaim(round);
    }
}
