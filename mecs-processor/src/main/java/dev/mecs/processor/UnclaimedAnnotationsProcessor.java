package dev.mecs.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims the MECS annotations that {@link MecsProcessor} had to leave, because claiming them would have claimed other
 * processors' too. Unclaimed, each would be a warning under {@code -Xlint:processing}. This must run after
 * {@code MecsProcessor}, and does because the service file is sorted by name.
 */
@AutoService(Processor.class)
public final class UnclaimedAnnotationsProcessor extends AbstractProcessor {
    public UnclaimedAnnotationsProcessor() {}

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
