package dev.mecs.processor.analysis.rules;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.SourcePosition;
import java.util.Objects;

/** A diagnostic about one position in a method's source, which needs no call path to explain it. */
public record LocalFinding(Diagnostic diagnostic, SourcePosition position) {
    /** Creates a finding whose summary is the method's name followed by {@code problem}. */
    static LocalFinding at(Operation.Site site, Code rule, String problem, String fix) {
        Location location = site.method().id().location();
        return new LocalFinding(
                new Diagnostic(rule, location, site.method().label() + " " + problem, fix),
                Objects.requireNonNull(site.position()));
    }
}
