package dev.mecs.processor;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.parse.Mirrors;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * Holds errors back until the last round. An earlier one would stop the rounds before the accessors and registries are
 * all written, and the one real error would drown in "cannot find symbol".
 */
final class Reporter implements Consumer<Diagnostic> {
    // By text, since two games that share a module share its mistakes.
    private final Map<String, Diagnostic> errors = new LinkedHashMap<>();
    private final Map<String, Location> fallbacks = new HashMap<>();
    private @Nullable Location context;

    /** Says what is being processed, which gets the errors that have no place in this compilation's sources. */
    void within(String type) {
        context = Location.ofType(type);
    }

    @Override
    public void accept(Diagnostic error) {
        if (errors.putIfAbsent(error.text(), error) == null && context != null) {
            fallbacks.put(error.text(), context);
        }
    }

    void print(ProcessingEnvironment environment, Predicate<String> isSource) {
        errors.forEach((text, error) -> {
            Element element = Stream.concat(error.locations().stream(), Stream.ofNullable(fallbacks.get(text)))
                    .filter(location -> isSource.test(location.type()))
                    .findFirst()
                    .map(location ->
                            Mirrors.elementAt(environment.getElementUtils().getTypeElement(location.type()), location))
                    .orElse(null);
            environment.getMessager().printMessage(javax.tools.Diagnostic.Kind.ERROR, text, element);
        });
    }
}
