package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.parse.RejectedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Resolves a type name in an asset database, in any letter case and by any suffix of the canonical name. An exact match
 * wins, and then one in the database's package. Besides the rows' own types it knows this compilation's classes, those
 * of the database's package, the runtime's, and those of any package that a name spells out.
 */
final class TypeNames {
    private final Declarations declarations;
    private final String defaultPackage;
    private final Set<String> refused;
    private final Map<String, Set<ClassRef>> byEnding = new HashMap<>();
    private final Set<String> listedPackages = new HashSet<>();
    private final Set<ClassRef> fromRows = new HashSet<>();

    /** {@code refused} holds, in lower case, the names of rows that have already been reported as invalid. */
    TypeNames(Declarations declarations, String defaultPackage, Set<String> refused) {
        this.refused = refused;
        this.declarations = declarations;
        this.defaultPackage = defaultPackage;
        declarations.own().forEach(name -> add(declarations.refOf(name)));
        addPackage(defaultPackage);
        addPackage(ClassRef.API);
        add(new ClassRef("java.lang", List.of("String")));
    }

    String defaultPackage() {
        return defaultPackage;
    }

    void addRowType(ClassRef type) {
        fromRows.add(type);
        add(type);
    }

    private void add(ClassRef type) {
        String name = type.canonicalName().toLowerCase(Locale.ROOT);
        int start = 0;
        do {
            byEnding.computeIfAbsent(name.substring(start), key -> new HashSet<>())
                    .add(type);
            start = name.indexOf('.', start) + 1;
        } while (start > 0);
    }

    private void addPackage(String name) {
        if (listedPackages.add(name)) {
            declarations.typesIn(name).forEach(type -> add(Mirrors.refOf(type)));
        }
    }

    /** Resolves a name to a class that code in {@code fromPackage} can access. */
    ClassRef resolve(String name, String fromPackage) {
        ClassRef type = find(name)
                .orElseThrow(() -> unknown(
                        name,
                        Code.MECS013,
                        "Check the spelling, or add its row. For a class from a library, give its package too."));
        if (!fromRows.contains(type) && !element(type).getTypeParameters().isEmpty()) {
            throw new AssetException(
                    Code.MECS006,
                    type.simpleName() + " has type parameters, which a row cannot give.",
                    "Wrap it in a class of your own.");
        }
        boolean hidden = type.packageName().isEmpty() && !fromPackage.isEmpty();
        if (hidden || (!fromRows.contains(type) && !Mirrors.isVisible(element(type), fromPackage))) {
            throw new AssetException(
                    Code.MECS006,
                    "Code in the package " + fromPackage + " cannot reach " + type.canonicalName() + ".",
                    "Make it public, or package-private in the same package.");
        }
        return type;
    }

    Optional<ClassRef> find(String name) {
        return findAmong(name, type -> true);
    }

    Optional<ClassRef> findAmong(String name, Predicate<ClassRef> candidate) {
        for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
            String prefix = name.substring(0, dot);
            if (SourceVersion.isName(prefix)) {
                addPackage(prefix);
                addPackage(prefix.toLowerCase(Locale.ROOT));
            }
        }
        // ecj lists no class of the JDK's packages, but finds one by its name.
        if (name.contains(".") && SourceVersion.isName(name) && !byEnding.containsKey(name.toLowerCase(Locale.ROOT))) {
            declarations.find(name).map(Mirrors::refOf).ifPresent(this::add);
        }
        List<ClassRef> found = byEnding.getOrDefault(name.toLowerCase(Locale.ROOT), Set.of()).stream()
                .filter(candidate)
                .toList();
        found = prefer(found, type -> type.canonicalName().equals(name));
        found = prefer(found, type -> ("." + type.canonicalName()).endsWith("." + name));
        found = prefer(found, type -> type.packageName().equals(defaultPackage));
        found = prefer(found, type -> String.join(".", type.simpleNames()).equalsIgnoreCase(name));
        found = prefer(
                found,
                type -> type.packageName().equals(ClassRef.API)
                        || type.packageName().equals("java.lang"));
        if (found.size() > 1) {
            throw new AssetException(
                    Code.MECS009,
                    "The name " + AssetException.quote(name) + " fits "
                            + Diagnostic.list(found.stream()
                                    .map(ClassRef::canonicalName)
                                    .sorted()
                                    .toList()) + ".",
                    "Write one of those in full.");
        }
        return found.stream().findFirst();
    }

    private static List<ClassRef> prefer(List<ClassRef> types, Predicate<ClassRef> better) {
        List<ClassRef> preferred = types.stream().filter(better).toList();
        return preferred.isEmpty() ? types : preferred;
    }

    boolean isFromRows(ClassRef type) {
        return fromRows.contains(type);
    }

    TypeElement element(ClassRef type) {
        return declarations.element(type.canonicalName());
    }

    /**
     * Returns the error for an unknown name, or postpones the row while another processor may still generate the class.
     */
    AssetException unknown(String name, Code code, String fix) {
        skipIfRefused(name);
        declarations.waitIfPossible();
        return new AssetException(code, "No type is named " + AssetException.quote(name) + ".", fix);
    }

    /** Skips the current row without an error if it names a row that has already been reported. */
    void skipIfRefused(String name) {
        if (refused.contains(name.toLowerCase(Locale.ROOT))) throw new RejectedException();
    }
}
