package dev.mecs.processor;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.javac.Site;
import dev.mecs.processor.javac.SourceTrees;
import dev.mecs.processor.parse.Mirrors;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Prints each mistake once, and keeps where. It holds those of the rounds back until the last one: an earlier error
 * would stop the rounds before all is written, and drown in "cannot find symbol".
 */
final class Reporter implements Consumer<Diagnostic> {
    private final ProcessingEnvironment environment;
    // By text, since two games that share a module share its mistakes.
    private final Map<String, Diagnostic> held = new LinkedHashMap<>();
    private final Map<String, Location> fallbacks = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private UnaryOperator<Diagnostic> relocation = UnaryOperator.identity();
    private @Nullable Location context;

    Reporter(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** Says what is being processed, which gets the errors that have no place in this compilation's sources. */
    void within(String type) {
        context = Location.ofType(type);
    }

    /**
     * Has every mistake rewritten before it is printed, so that one in generated code can name where that came from.
     */
    void relocateWith(UnaryOperator<Diagnostic> relocation) {
        this.relocation = relocation;
    }

    @Override
    public void accept(Diagnostic mistake) {
        if (held.putIfAbsent(mistake.text(), mistake) == null && context != null) {
            fallbacks.put(mistake.text(), context);
        }
    }

    /** Whether an error has been printed or is held. */
    boolean hasErrors() {
        return Stream.concat(held.values().stream(), findings.stream().map(Finding::diagnostic))
                .anyMatch(mistake -> !mistake.code().isWarning());
    }

    boolean holdsAny() {
        return !held.isEmpty();
    }

    /** Whether a held error leaves a generated type empty or absent, so that code which uses it cannot compile. */
    boolean hasIncompleteTypes() {
        return held.values().stream()
                .map(relocation)
                .anyMatch(mistake ->
                        mistake.code() == Code.MECS009 || row(mistake).isPresent());
    }

    List<Finding> findings() {
        return List.copyOf(findings);
    }

    void printHeld(Predicate<String> isSource) {
        held.forEach((text, original) -> {
            Diagnostic mistake = relocation.apply(original);
            Location fallback = row(mistake).isPresent() ? null : fallbacks.get(text);
            Stream.concat(mistake.locations().stream(), Stream.ofNullable(fallback))
                    .filter(location -> isSource.test(location.type()))
                    .flatMap(this::elementAt)
                    .findFirst()
                    .ifPresentOrElse(element -> printOn(element, mistake), () -> printOutsideSource(mistake));
        });
        held.clear();
    }

    /** Prints a mistake that was found after the rounds, when only its site can still give a line. */
    void print(Diagnostic original, @Nullable Site site) {
        Diagnostic mistake = relocation.apply(original);
        if (site == null
                || (row(mistake).isPresent() && mistake.locations().stream().allMatch(Reporter::isRow))) {
            printOutsideSource(mistake);
        } else {
            site.print(kind(mistake), mistake.text());
            findings.add(site.finding(mistake));
        }
    }

    private Stream<Element> elementAt(Location location) {
        return Mirrors.find(environment.getElementUtils(), location.type()).stream()
                .map(type -> Mirrors.elementAt(type, location));
    }

    private void printOn(Element element, Diagnostic mistake) {
        environment.getMessager().printMessage(kind(mistake), mistake.text(), element);
        findings.add(SourceTrees.siteOf(environment, element)
                .map(site -> site.finding(mistake))
                .orElseGet(() -> new Finding(mistake, null, 0, 0)));
    }

    private void printOutsideSource(Diagnostic mistake) {
        environment.getMessager().printMessage(kind(mistake), mistake.text());
        findings.add(new Finding(
                mistake, row(mistake).map(row -> URI.create(row.type())).orElse(null), 0, 0));
    }

    private static Optional<Location> row(Diagnostic mistake) {
        return mistake.locations().stream().filter(Reporter::isRow).findFirst();
    }

    private static boolean isRow(Location location) {
        return location.kind() == Location.Kind.ROW;
    }

    private static Kind kind(Diagnostic mistake) {
        return mistake.code().isWarning() ? Kind.WARNING : Kind.ERROR;
    }
}
