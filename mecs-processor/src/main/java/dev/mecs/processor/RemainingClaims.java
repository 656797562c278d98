package dev.mecs.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims MECS's annotations where {@link MecsProcessor}, which runs first, could not without claiming other processors'
 * too. Unclaimed, each would be a warning under {@code -Xlint:processing}.
 */
@AutoService(Processor.class)
public final class RemainingClaims extends AbstractProcessor {
    public RemainingClaims() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(MecsProcessor.ANNOTATIONS + "*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations")
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        // With no other annotation, MecsProcessor has held its claim back for a later processor.
        return LaterProcessors.hasOtherAnnotations(round);
    }
}
