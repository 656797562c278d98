package dev.mecs.processor.analysis.ir;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * A reference to a method or field, by owner, name and descriptor as in a class file.
 *
 * @param owner an internal name, such as {@code java/util/Map$Entry}
 */
public record Member(String owner, String name, String descriptor) {
    public static final String OBJECT = "java/lang/Object";
    public static final String STRING = "java/lang/String";
    public static final String RUNTIME = "dev/mecs/runtime/";
    public static final String PREFAB = "dev/mecs/runtime/Prefab";
    public static final String COMMANDS = RUNTIME + "Commands";
    public static final String ENTITY = RUNTIME + "Entity";
    public static final String CONSTRUCTOR = "<init>";
    public static final String STATIC_INITIALISER = "<clinit>";

    /** The {@link #key} of {@code toString()}. */
    public static final String TO_STRING = "toString()Ljava/lang/String;";

    /** What a for-each loop calls. */
    public static final Member ITERATOR = new Member("java/lang/Iterable", "iterator", "()Ljava/util/Iterator;");

    public static final Member NEXT = new Member("java/util/Iterator", "next", "()Ljava/lang/Object;");

    private static final String HASH_CODE = "hashCode()I";

    /** The name and descriptor, which identify it within a class. */
    public String key() {
        return name + descriptor;
    }

    /** What the patterns over the JDK's members are matched against: {@code owner.name(descriptor)}. */
    public String fullName() {
        return owner + "." + key();
    }

    public List<String> parameterTypes() {
        return Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(Member::typeName)
                .toList();
    }

    public String returnType() {
        return typeName(Type.getReturnType(descriptor));
    }

    /** The internal name of a class or array type, or the empty string for a primitive. */
    public static String typeName(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY ? type.getInternalName() : "";
    }

    public Member on(String otherOwner) {
        return new Member(otherOwner, name, descriptor);
    }

    public boolean is(String otherOwner, String otherName) {
        return owner.equals(otherOwner) && name.equals(otherName);
    }

    public boolean isConstructor() {
        return name.equals(CONSTRUCTOR);
    }

    public boolean isTextOrHash() {
        return key().equals(HASH_CODE) || key().equals(TO_STRING);
    }

    /** Whether it is {@code hashCode()} on a receiver of any class, as a hash table calls it on its keys. */
    public boolean isGenericHash() {
        return owner.equals(OBJECT) && key().equals(HASH_CODE);
    }

    /** Whether a value of this declared type may be an {@code Entity}. */
    public static boolean mayBeEntity(String type) {
        return type.equals(ENTITY) || type.equals(OBJECT);
    }

    /** Where a method is declared. */
    public Location location() {
        return Location.ofType(owner.replace('/', '.').replace('$', '.')).method(name, 0);
    }

    /** The name used in diagnostics. */
    public String label() {
        if (name.equals(STATIC_INITIALISER)) return "the static initialiser of " + simpleName(owner);
        if (isConstructor()) return "new " + simpleName(owner);
        return simpleName(owner) + "." + name;
    }

    /** An anonymous class keeps its number and the name of the class around it. */
    public static String simpleName(String type) {
        if (type.startsWith("[")) {
            return simpleName(Type.getType(type).getClassName().replace('.', '/'));
        }
        String name = type.substring(type.lastIndexOf('/') + 1);
        String last = name.substring(name.lastIndexOf('$') + 1).replaceFirst("^\\d+", "");
        return last.isEmpty() ? name : last;
    }

    public static String internalName(ClassRef type) {
        return type.binaryName().replace('.', '/');
    }

    public static String topLevel(String type) {
        int nested = type.indexOf('$', type.lastIndexOf('/') + 2);
        return nested < 0 ? type : type.substring(0, nested);
    }
}
