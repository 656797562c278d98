package dev.mecs.processor;

import dev.mecs.diagnostics.Finding;
import dev.mecs.diagnostics.report.Problem;
import dev.mecs.diagnostics.report.format.ReportFiles;
import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.processor.model.Compilation;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.annotation.processing.ProcessingEnvironment;

/**
 * Writes the report files into the folder that the option {@code mecs.report} names. After one failure it writes no
 * more.
 */
final class ReportOutput {
    private final ProcessingEnvironment environment;
    private boolean failed;

    ReportOutput(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** Writes all files afresh. It is called again whenever a later phase of the compiler adds findings. */
    void write(Compilation compilation, List<Finding> findings) {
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
            ReportFiles.write(ReportModel.of(compilation, problems), folder);
        } catch (InvalidPathException e) {
            fail(cannotWrite + e.getReason() + ".");
        } catch (IOException e) {
            fail(cannotWrite + FileErrors.describe(e) + ".");
        }
    }

    /** This is an error and not a warning, since a reader of the reports would take older files for this build's. */
    private void fail(String cause) {
        failed = true;
        String fix = "Give a folder that the compiler may write to, as in -A" + Options.REPORT + "=target/mecs.";
        environment.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, cause + "\n" + fix);
    }
}
