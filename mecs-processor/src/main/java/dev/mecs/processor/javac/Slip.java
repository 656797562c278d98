package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import java.util.Objects;

/** A mistake at one place in a method's source, which needs no chain of calls to explain it. */
record Slip(Diagnostic diagnostic, Site site) {
    /** The first line starts with the method's name, and goes on with {@code deed}. */
    static Slip at(Use.Place place, Code rule, String deed, String fix) {
        Location location = place.method().id().location();
        return new Slip(
                new Diagnostic(rule, location, place.method().label() + " " + deed, fix),
                Objects.requireNonNull(place.site()));
    }
}
