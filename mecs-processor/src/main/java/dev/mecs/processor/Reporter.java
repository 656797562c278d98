package dev.mecs.processor;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.analysis.ir.SourcePosition;
import dev.mecs.processor.analysis.read.SourceTrees;
import dev.mecs.processor.parse.EcjWorkarounds;
import dev.mecs.processor.parse.Mirrors;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Prints each diagnostic once, and records its position for the reports. Diagnostics from the rounds are held until the
 * last round. An earlier error would stop generation, and be lost among "cannot find symbol" errors.
 */
final class Reporter implements Consumer<Diagnostic> {
    private final ProcessingEnvironment environment;
    // Keyed by text, so that a module in two games has its errors printed once.
    private final Map<String, Diagnostic> held = new LinkedHashMap<>();
    private final Map<String, Location> fallbacks = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private UnaryOperator<Diagnostic> relocation = UnaryOperator.identity();
    private @Nullable Location context;

    Reporter(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** Sets the type being processed. Errors with no location in this compilation's sources are shown on it. */
    void within(String type) {
        context = Location.ofType(type);
    }

    /**
     * Sets a rewrite that is applied before printing, so that an error in generated code can name the row it came from.
     */
    void relocateWith(UnaryOperator<Diagnostic> relocation) {
        this.relocation = relocation;
    }

    @Override
    public void accept(Diagnostic diagnostic) {
        if (held.putIfAbsent(diagnostic.text(), diagnostic) == null && context != null) {
            fallbacks.put(diagnostic.text(), context);
        }
    }

    /** Whether an error has been printed or is held. */
    boolean hasErrors() {
        return Stream.concat(held.values().stream(), findings.stream().map(Finding::diagnostic))
                .anyMatch(diagnostic -> !diagnostic.code().isWarning());
    }

    boolean holdsAny() {
        return !held.isEmpty();
    }

    /** Whether a held error leaves a generated type empty or absent, so that code which uses it cannot compile. */
    boolean hasIncompleteTypes() {
        return held.values().stream()
                .map(relocation)
                .anyMatch(diagnostic -> diagnostic.code() == Code.MECS009
                        || diagnostic.code() == Code.MECS018
                        || diagnostic.locations().stream().anyMatch(Reporter::isRow));
    }

    List<Finding> findings() {
        return List.copyOf(findings);
    }

    void printHeld(Predicate<String> isSource) {
        held.forEach((text, original) -> {
            Diagnostic diagnostic = relocation.apply(original);
            Location fallback =
                    diagnostic.locations().stream().allMatch(Location::isInJava) ? fallbacks.get(text) : null;
            Stream.concat(diagnostic.locations().stream(), Stream.ofNullable(fallback))
                    .filter(location -> isSource.test(location.type()))
                    .flatMap(this::elementAt)
                    .findFirst()
                    .ifPresentOrElse(element -> printOn(element, diagnostic), () -> printOutsideSource(diagnostic));
        });
        held.clear();
    }

    /**
     * Prints a diagnostic found after the rounds, when elements are stale and only a source position can give a line.
     */
    void print(Diagnostic original, @Nullable SourcePosition position) {
        Diagnostic diagnostic = relocation.apply(original);
        if (position == null || diagnostic.locations().stream().allMatch(Reporter::isRow)) {
            printOutsideSource(diagnostic);
        } else {
            position.print(kind(diagnostic), diagnostic.text());
            findings.add(position.finding(diagnostic));
        }
    }

    private Stream<Element> elementAt(Location location) {
        return Mirrors.find(environment.getElementUtils(), location.type()).stream()
                .map(type -> Mirrors.elementAt(type, location));
    }

    private void printOn(Element element, Diagnostic diagnostic) {
        environment.getMessager().printMessage(kind(diagnostic), diagnostic.text(), element);
        findings.add(SourceTrees.positionOf(environment, element)
                .map(position -> position.finding(diagnostic))
                .or(() -> EcjWorkarounds.findingAt(element, diagnostic))
                .orElseGet(() -> new Finding(diagnostic, null, 0, 0)));
    }

    private void printOutsideSource(Diagnostic diagnostic) {
        environment.getMessager().printMessage(kind(diagnostic), diagnostic.text());
        findings.add(diagnostic.locations().stream()
                .filter(location -> !location.isInJava())
                .map(place -> new Finding(diagnostic, URI.create(place.type()), place.line(), place.column()))
                .findFirst()
                .orElseGet(() -> new Finding(diagnostic, null, 0, 0)));
    }

    private static boolean isRow(Location location) {
        return location.kind() == Location.Kind.ROW;
    }

    private static Kind kind(Diagnostic diagnostic) {
        return diagnostic.code().isWarning() ? Kind.WARNING : Kind.ERROR;
    }
}
