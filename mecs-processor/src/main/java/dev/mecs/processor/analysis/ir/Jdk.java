package dev.mecs.processor.analysis.ir;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Answers questions about the JDK's classes by reflection. Their bodies are never read: calls are checked by name, so
 * the result is the same under every version.
 */
public final class Jdk {
    private static final Pattern PACKAGES = Pattern.compile("(javax?|jdk|sun|com/sun|org/(w3c|xml|ietf))/");

    private final Map<String, Optional<Class<?>>> classes = new HashMap<>();
    private final Map<String, List<Member>> overridable = new HashMap<>();
    private final Map<String, Optional<Member>> functions = new HashMap<>();

    public boolean has(String name) {
        return name.startsWith("java/") || name.startsWith("[") || load(name).isPresent();
    }

    public List<String> supertypes(String name) {
        return load(name).stream()
                .flatMap(type -> Stream.concat(
                        Stream.<Class<?>>ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces())))
                .map(Type::getInternalName)
                .toList();
    }

    /** The methods that a subclass can override, and the JDK can so call back. */
    public List<Member> overridable(String name) {
        return overridable.computeIfAbsent(
                name,
                key -> load(name).stream()
                        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                        .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                                && (method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0)
                        .map(method -> new Member(name, method.getName(), Type.getMethodDescriptor(method)))
                        .sorted(Comparator.comparing(Member::key))
                        .toList());
    }

    /** The one abstract method of a functional interface. */
    public Optional<Member> functionOf(String name) {
        return functions.computeIfAbsent(
                name,
                key -> load(name).filter(type -> type.isAnnotationPresent(FunctionalInterface.class)).stream()
                        .flatMap(type -> Arrays.stream(type.getMethods()))
                        .filter(method -> Modifier.isAbstract(method.getModifiers())
                                && !method.getName().equals("equals"))
                        .map(method -> new Member(name, method.getName(), Type.getMethodDescriptor(method)))
                        .findFirst());
    }

    /** Whether a class has Object's own {@code hashCode} or {@code toString}, or the final one of enums. */
    public boolean inheritsFromObject(String name, String method) {
        return name.startsWith("[")
                || load(name).stream()
                        .flatMap(type -> Arrays.stream(type.getMethods()))
                        .filter(candidate -> candidate.getName().equals(method) && candidate.getParameterCount() == 0)
                        .map(Method::getDeclaringClass)
                        .anyMatch(owner -> owner == Object.class || (owner == Enum.class && method.equals("hashCode")));
    }

    private Optional<Class<?>> load(String name) {
        // Any other name would be found in the platform's loader only by accident, as a module of the build tool.
        if (!PACKAGES.matcher(name).lookingAt()) {
            return Optional.empty();
        }
        return classes.computeIfAbsent(name, key -> {
            try {
                return Optional.of(Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()));
            } catch (ClassNotFoundException | LinkageError e) {
                return Optional.empty();
            }
        });
    }
}
