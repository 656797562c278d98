package dev.mecs.processor;

import dev.mecs.diagnostics.Finding;
import dev.mecs.processor.model.Compiled;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;

/** Writes the reports that {@link Options#REPORT} asks for. */
final class Reports {
    Reports(ProcessingEnvironment environment) {}

    /** Writes all files afresh. It is called again whenever a later phase of the compiler adds findings. */
    void write(Compiled compiled, List<Finding> findings) {}
}
