package dev.mecs.processor.assets;

import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.processor.model.ClassRef;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Checks that text from an asset database or a prefab file is a valid name in generated code. */
public final class Identifiers {
    /** Leaves room for what is added to a class's name, within a file name's 255 bytes. */
    private static final int MAX_BYTES = 150;

    private static final Set<String> NO_TYPES = Set.of("permits", "record", "sealed", "var", "yield");
    private static final Set<String> OF_OBJECT =
            Set.of("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    private Identifiers() {}

    public static String plain(String name) {
        if (!SourceVersion.isIdentifier(name) || name.codePoints().anyMatch(Character::isIdentifierIgnorable)) {
            throw refused(
                    name, "is no Java identifier", "Use letters, digits and underscores, and begin with a letter.");
        }
        if (SourceVersion.isKeyword(name)) throw reserved(name);
        if (name.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw refused(name, "is over the limit of " + MAX_BYTES + " bytes", "Shorten it.");
        }
        return name;
    }

    /** Names with dots between them, or nothing. */
    static String path(String names) {
        if (!names.isEmpty()) {
            Arrays.stream(names.split("\\.", -1)).forEach(Identifiers::plain);
        }
        return names;
    }

    static String field(String name) {
        if (OF_OBJECT.contains(name)) throw reserved(name);
        return plain(name);
    }

    static String packageName(String name) {
        path(name);
        if ((name + ".").startsWith("java.") || (name + ".").startsWith(ClassRef.API + ".")) throw reserved(name);
        return name;
    }

    /** A top-level class, which is in the database's package unless its name gives another. */
    public static ClassRef type(String name, String defaultPackage) {
        int dot = name.lastIndexOf('.');
        String simpleName = plain(name.substring(dot + 1));
        if (NO_TYPES.contains(simpleName)) throw reserved(simpleName);
        return new ClassRef(dot <= 0 ? defaultPackage : packageName(name.substring(0, dot)), List.of(simpleName));
    }

    /** A method's or parameter's name made from a type's, which none of {@code taken} has. */
    static String fresh(String words, Set<String> taken) {
        String name = Character.toLowerCase(words.charAt(0)) + words.substring(1);
        while (SourceVersion.isKeyword(name) || OF_OBJECT.contains(name) || !taken.add(name)) {
            name += "_";
        }
        return name;
    }

    private static AssetException reserved(String name) {
        return refused(name, "is reserved", "Choose another.");
    }

    private static AssetException refused(String name, String problem, String fix) {
        return new AssetException("The name " + AssetException.quote(name) + " " + problem + ".", fix);
    }
}
