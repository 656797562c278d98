package dev.mecs.processor;

import dev.mecs.diagnostics.Finding;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.format.ReportFiles;
import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.processor.model.Compiled;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.annotation.processing.ProcessingEnvironment;

/** Writes the reports that {@link Options#REPORT} asks for. */
final class Reports {
    private final ProcessingEnvironment environment;
    private boolean failed;

    Reports(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** Writes all files afresh. It is called again whenever a later phase of the compiler adds findings. */
    void write(Compiled compiled, List<Finding> findings) {
        if (failed || !environment.getOptions().containsKey(Options.REPORT)) {
            return;
        }
        String option = Objects.requireNonNullElse(environment.getOptions().get(Options.REPORT), "")
                .strip();
        if (option.isEmpty()) {
            fail("-A" + Options.REPORT + " names no folder.");
            return;
        }
        String cannotWrite = "MECS could not write its reports to " + option + ": ";
        try {
            Path folder = Path.of(option);
            List<Problem> problems = findings.stream()
                    .map(finding -> Problem.of(finding, folder))
                    .toList();
            ReportFiles.write(ReportModel.of(compiled, problems), folder);
        } catch (InvalidPathException e) {
            fail(cannotWrite + e.getReason() + ".");
        } catch (IOException e) {
            fail(cannotWrite + FileErrors.describe(e) + ".");
        }
    }

    /** An error, since whatever reads the reports would take older ones for this build's. */
    private void fail(String cause) {
        failed = true;
        String fix = "Give a folder that the compiler may write to, as in -A" + Options.REPORT + "=target/mecs.";
        environment.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, cause + "\n" + fix);
    }
}
