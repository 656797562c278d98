package dev.mecs.processor.model;

import dev.mecs.diagnostics.Location;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The name of a class, which stays valid between rounds, as a compiler's element does not.
 *
 * @param simpleNames from the top-level class inward
 */
public record ClassRef(String packageName, List<String> simpleNames) {
    /** The package of the API and of the built-in types. */
    public static final String API = "dev.mecs.runtime";
    /** The package of what generated code calls. */
    public static final String SPI = API + ".spi";

    /** The package of the annotations. */
    public static final String ANNOTATIONS = "dev.mecs.annotations";

    /** Returns the canonical names of types in the API's package. */
    public static Set<String> inApi(String... names) {
        return Arrays.stream(names).map(name -> API + "." + name).collect(Collectors.toUnmodifiableSet());
    }

    public String simpleName() {
        return simpleNames.get(simpleNames.size() - 1);
    }

    public String canonicalName() {
        return (packageName.isEmpty() ? "" : packageName + ".") + String.join(".", simpleNames);
    }

    /** The name that {@code Class.getName} gives. */
    public String binaryName() {
        return (packageName.isEmpty() ? "" : packageName + ".") + String.join("$", simpleNames);
    }

    public Location location() {
        return Location.ofType(canonicalName());
    }

    public ClassRef reader() {
        return beside("Reader");
    }

    public ClassRef writer() {
        return beside("Writer");
    }

    public ClassRef registry() {
        return beside("Registry");
    }

    /** The bridge's name includes the enclosing classes, to avoid clashes. Users never have to write it. */
    public ClassRef bridge() {
        return new ClassRef(packageName, List.of(String.join("_", simpleNames) + "ModuleBridge"));
    }

    /** The class of the systems that an asset database declares for this class's methods. */
    public ClassRef rowSystems() {
        return new ClassRef(packageName, List.of(String.join("_", simpleNames) + "RowSystems"));
    }

    /** A generated top-level class in the same package, named after the simple name. */
    ClassRef beside(String suffix) {
        return new ClassRef(packageName, List.of(simpleName() + suffix));
    }
}
