package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * A method or field, as a class file names it.
 *
 * @param owner an internal name, such as {@code java/util/Map$Entry}
 */
record Member(String owner, String name, String descriptor) {
    static final String OBJECT = "java/lang/Object";
    static final String STRING = "java/lang/String";
    static final String RUNTIME = "dev/mecs/runtime/";
    static final String COMMANDS = RUNTIME + "Commands";
    static final String ENTITY = RUNTIME + "Entity";
    static final String CONSTRUCTOR = "<init>";
    static final String STATIC_INITIALISER = "<clinit>";

    /** The {@link #key} of {@code toString()}. */
    static final String TO_STRING = "toString()Ljava/lang/String;";

    private static final String HASH_CODE = "hashCode()I";

    /** What it is known by within a class. */
    String key() {
        return name + descriptor;
    }

    /** What the patterns over the JDK's members are matched against: {@code owner.name(descriptor)}. */
    String fullName() {
        return owner + "." + key();
    }

    List<String> parameterTypes() {
        return Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(Member::typeName)
                .toList();
    }

    String returnType() {
        return typeName(Type.getReturnType(descriptor));
    }

    /** What {@link Value#type()} holds. */
    static String typeName(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY ? type.getInternalName() : "";
    }

    Member on(String otherOwner) {
        return new Member(otherOwner, name, descriptor);
    }

    boolean is(String otherOwner, String otherName) {
        return owner.equals(otherOwner) && name.equals(otherName);
    }

    boolean isConstructor() {
        return name.equals(CONSTRUCTOR);
    }

    boolean isTextOrHash() {
        return key().equals(HASH_CODE) || key().equals(TO_STRING);
    }

    /** Whether it is {@code hashCode()} on a receiver of any class, as a hash table calls it on its keys. */
    boolean isGenericHash() {
        return owner.equals(OBJECT) && key().equals(HASH_CODE);
    }

    /** Whether a value of this declared type may be an {@code Entity}. */
    static boolean mayBeEntity(String type) {
        return type.equals(ENTITY) || type.equals(OBJECT);
    }

    /** Where a method is declared. */
    Location location() {
        return Location.ofType(owner.replace('/', '.').replace('$', '.')).method(name, 0);
    }

    /** What messages call it. */
    String label() {
        if (name.equals(STATIC_INITIALISER)) return "the static initialiser of " + simpleName(owner);
        if (isConstructor()) return "new " + simpleName(owner);
        return simpleName(owner) + "." + name;
    }

    /** An anonymous class keeps its number and the name of the class around it. */
    static String simpleName(String type) {
        if (type.startsWith("[")) {
            return simpleName(Type.getType(type).getClassName().replace('.', '/'));
        }
        String name = type.substring(type.lastIndexOf('/') + 1);
        String last = name.substring(name.lastIndexOf('$') + 1).replaceFirst("^\\d+", "");
        return last.isEmpty() ? name : last;
    }

    static String internalName(ClassRef type) {
        return type.binaryName().replace('.', '/');
    }

    static String topLevel(String type) {
        int nested = type.indexOf('$', type.lastIndexOf('/') + 2);
        return nested < 0 ? type : type.substring(0, nested);
    }
}
