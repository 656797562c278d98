package dev.mecs.processor;

import dev.mecs.processor.analysis.read.SourceTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * Lets other annotation processors run whether they come before or after MECS on the processor path.
 *
 * <p>javac starts no further processor once all of a round's annotations are claimed, and under
 * {@code -Xlint:processing} it warns of any that are not. A processor that supports {@code *} looks at more than
 * annotations, so MECS must not claim in a way that makes it miss the first round. Lombok is one: javac does not count
 * its {@code @Cleanup} and {@code val}, which stand inside methods.
 */
final class LaterProcessors {
    private static final String LOMBOK = "lombok.";

    private final ProcessingEnvironment environment;
    private final List<Processor> started = new ArrayList<>();

    LaterProcessors(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    static boolean usesLombok(ProcessingEnvironment environment, Set<? extends Element> roots) {
        return SourceTrees.mentions(environment, roots, "lombok");
    }

    /** Whether a declaration of the round has an annotation that MECS leaves to others, so that javac will go on. */
    static boolean hasOtherAnnotations(RoundEnvironment round) {
        return round.getRootElements().stream().anyMatch(LaterProcessors::hasOtherAnnotations);
    }

    private static boolean hasOtherAnnotations(Element element) {
        boolean annotated = element.getAnnotationMirrors().stream()
                .anyMatch(
                        annotation -> !annotation.getAnnotationType().toString().startsWith(MecsProcessor.ANNOTATIONS));
        return annotated || parts(element).stream().anyMatch(LaterProcessors::hasOtherAnnotations);
    }

    /** Does not descend into packages and modules, whose members need not be in this round. */
    private static List<? extends Element> parts(Element element) {
        if (element instanceof ExecutableElement method) {
            return method.getParameters();
        }
        return element instanceof TypeElement ? element.getEnclosedElements() : List.of();
    }

    /**
     * Whether MECS may claim the first round's last annotations, after which javac starts no other processor. If the
     * sources use Lombok, this starts it directly, so that the build has no warnings. Any other processor is left to
     * javac, since it may not tolerate running twice.
     */
    boolean allowLastClaim(RoundEnvironment round) {
        List<Processor> lombok = new ArrayList<>();
        boolean passedMecs = false;
        try {
            for (Processor processor :
                    ServiceLoader.load(Processor.class, getClass().getClassLoader())) {
                if (processor instanceof MecsProcessor) {
                    passedMecs = true;
                } else if (processor.getClass().getName().startsWith(LOMBOK)) {
                    lombok.add(processor);
                } else if (passedMecs && processor.getSupportedAnnotationTypes().contains("*")) {
                    return false;
                }
            }
        } catch (ServiceConfigurationError | RuntimeException unknown) {
            return false;
        }
        if (!lombok.isEmpty() && usesLombok(environment, round.getRootElements())) {
            lombok.forEach(processor -> processor.init(environment));
            started.addAll(lombok);
        }
        return true;
    }

    /** Gives a round to the processors that were started from here. */
    void process(RoundEnvironment round) {
        started.forEach(processor -> processor.process(Set.of(), round));
    }
}
