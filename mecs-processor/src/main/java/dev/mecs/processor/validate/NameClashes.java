package dev.mecs.processor.validate;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.processor.model.ClassRef;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Reserves the names of generated classes, so that a clash gives one clear error instead of a failed write. */
public final class NameClashes {
    // By name in lower case, since some file systems would give names that differ only in case one file.
    private final Map<String, ClassRef> owners = new HashMap<>();
    private final Predicate<String> isSource;

    public NameClashes(Predicate<String> isSource) {
        this.isSource = isSource;
    }

    /** Reserves the names of the classes generated from {@code owner}, or returns the error if one is taken. */
    public Optional<Diagnostic> claim(ClassRef owner, List<ClassRef> generated) {
        for (ClassRef name : generated) {
            ClassRef earlier = owners.get(key(name));
            if (earlier != null) {
                return Optional.of(between(earlier, owner, name));
            }
            if (isSource.test(name.canonicalName())) {
                return Optional.of(new Diagnostic(
                        Code.MECS009,
                        name.location(),
                        "The class " + name.canonicalName() + " has the name of one that MECS generates for "
                                + owner.canonicalName() + ".",
                        "Rename either of them, or move one to another package."));
            }
        }
        generated.forEach(name -> owners.put(key(name), owner));
        return Optional.empty();
    }

    /** The class for which a name is reserved, if any. */
    public Optional<ClassRef> ownerOf(ClassRef generated) {
        return Optional.ofNullable(owners.get(key(generated)));
    }

    private static String key(ClassRef name) {
        return name.canonicalName().toLowerCase(Locale.ROOT);
    }

    static Diagnostic between(ClassRef first, ClassRef second, ClassRef generated) {
        boolean onlyCase = !first.simpleName().equals(second.simpleName())
                && first.simpleName().equalsIgnoreCase(second.simpleName());
        return new Diagnostic(
                Code.MECS009,
                List.of(second.location(), first.location()),
                first.canonicalName() + " and " + second.canonicalName() + " would both generate "
                        + generated.canonicalName() + (onlyCase ? ", on a file system that ignores case." : "."),
                "Generated classes are top-level and named after the simple name. Rename one of the two,"
                        + " or move it to another package.");
    }
}
