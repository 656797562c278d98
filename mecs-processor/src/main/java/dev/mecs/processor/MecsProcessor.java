package dev.mecs.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Checks the games in a compilation, and generates their accessors, bridges and registries. */
@AutoService(Processor.class)
public final class MecsProcessor extends AbstractProcessor {
    private final Reporter reporter = new Reporter();
    private @Nullable Rounds rounds;

    public MecsProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("dev.mecs.annotations.*");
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
        if (rounds == null) {
            rounds = new Rounds(processingEnv, reporter);
        }
        if (round.processingOver()) {
            reporter.print(processingEnv, rounds.finish()::isSource);
        } else {
            rounds.next(round.getRootElements());
        }
        return true;
    }
}
