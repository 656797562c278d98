package dev.mecs.diagnostics.api;

import static java.util.stream.Collectors.joining;

import com.google.common.reflect.ClassPath;
import com.google.common.reflect.TypeToken;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lists the public API as lines of text, and finds the changes between two such lists that could break a program.
 *
 * <p>Each line names a type and one thing that a program may rely on, so a compatible change removes no line. A line
 * with {@code requires} is something that a program must supply, so a compatible change adds none to an old type.
 */
final class PublicApi {
    private static final Set<String> PACKAGES = Set.of(
            "dev.mecs.annotations",
            "dev.mecs.runtime",
            "dev.mecs.runtime.schema",
            "dev.mecs.runtime.net",
            "dev.mecs.runtime.bytes");
    private static final String INSPECTOR = "dev.mecs.diagnostics.inspector.Inspector";
    private static final Set<String> IMPLEMENTED_BY_USERS = Set.of("Authenticator", "RoomFactory", "ServerListener");
    private static final String REQUIRES = "requires ";

    private PublicApi() {}

    /** Lists the API that is on the class path. */
    static SortedSet<String> current() throws IOException {
        SortedSet<String> lines = new TreeSet<>();
        ClassPath.from(PublicApi.class.getClassLoader()).getAllClasses().stream()
                .filter(info -> PACKAGES.contains(info.getPackageName())
                        || info.getName().startsWith(INSPECTOR))
                .map(ClassPath.ClassInfo::load)
                .filter(PublicApi::isApi)
                .forEach(type -> describe(type).forEach(line -> lines.add(type.getName() + " " + line)));
        return lines;
    }

    /** Says what could break a program that was written against the released lines. */
    static List<String> breaks(Set<String> released, Set<String> current) {
        Set<String> releasedTypes = new TreeSet<>();
        List<String> breaks = new ArrayList<>();
        for (String line : released) {
            releasedTypes.add(typeOf(line));
            if (!isRequirement(line) && !current.contains(line)) {
                breaks.add("removed or changed: " + line);
            }
        }
        for (String line : current) {
            if (isRequirement(line) && releasedTypes.contains(typeOf(line)) && !released.contains(line)) {
                breaks.add("new: " + line);
            }
        }
        return breaks;
    }

    /** Lists one type, with the members that it inherits, so that a member may move to a supertype. */
    static List<String> describe(Class<?> type) {
        List<String> lines = new ArrayList<>();
        lines.add("is " + kind(type) + typeParameters(type.getTypeParameters()));
        for (TypeToken<?> parent : TypeToken.of(type).getTypes()) {
            Class<?> raw = parent.getRawType();
            if (raw != type
                    && raw != Object.class
                    && (isApi(raw) || !raw.getName().startsWith("dev.mecs."))) {
                lines.add("extends " + parent.getType().getTypeName());
            }
        }
        for (Field field : type.getFields()) {
            lines.add("field " + staticOf(field) + field.getGenericType().getTypeName() + " " + field.getName());
        }
        describeConstructors(type, lines);
        describeMethods(type, lines);
        if (type.isAnnotationPresent(Target.class)) {
            Arrays.stream(type.getAnnotation(Target.class).value()).forEach(target -> lines.add("targets " + target));
        }
        if (type.isAnnotationPresent(Retention.class)) {
            lines.add("retention " + type.getAnnotation(Retention.class).value());
        }
        return lines.stream().map(line -> line.replace("java.lang.", "")).toList();
    }

    /** Whether a class is final or abstract matters only to a program that can call one of its constructors. */
    private static void describeConstructors(Class<?> type, List<String> lines) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            boolean isPublic = Modifier.isPublic(constructor.getModifiers());
            if (isPublic && !Modifier.isAbstract(type.getModifiers())) {
                lines.add("constructor " + signature("new", constructor));
            }
            if ((isPublic || Modifier.isProtected(constructor.getModifiers()))
                    && !Modifier.isFinal(type.getModifiers())) {
                lines.add("constructor " + signature("super", constructor));
            }
        }
    }

    private static void describeMethods(Class<?> type, List<String> lines) {
        for (Method method : type.getMethods()) {
            if (method.isSynthetic()
                    || method.getDeclaringClass().getName().startsWith("java.")
                    || overridesObject(method)) {
                continue;
            }
            String signature = signature(method.getName(), method);
            lines.add("method " + staticOf(method) + signature + " returns "
                    + method.getGenericReturnType().getTypeName());
            boolean required = type.isAnnotation()
                    ? method.getDefaultValue() == null
                    : IMPLEMENTED_BY_USERS.contains(type.getSimpleName()) && Modifier.isAbstract(method.getModifiers());
            if (required) {
                lines.add(REQUIRES + signature);
            }
        }
    }

    private static boolean overridesObject(Method method) {
        return Arrays.stream(Object.class.getMethods())
                .anyMatch(inherited -> inherited.getName().equals(method.getName())
                        && Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes()));
    }

    private static String signature(String name, Executable executable) {
        Stream<Class<?>> checked = Arrays.stream(executable.getExceptionTypes())
                .filter(thrown -> !RuntimeException.class.isAssignableFrom(thrown));
        String exceptions =
                checked.map(thrown -> " throws " + thrown.getName()).sorted().collect(joining());
        String parameters = names(executable.getGenericParameterTypes(), ", ");
        if (executable.isVarArgs()) {
            parameters = parameters.replaceFirst("\\[]$", "...");
        }
        return name + typeParameters(executable.getTypeParameters()) + "(" + parameters + ")" + exceptions;
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Arrays.stream(variables)
                        .map(variable -> variable.getName() + " extends " + names(variable.getBounds(), " & "))
                        .map(variable -> variable.replaceFirst(" extends java.lang.Object$", ""))
                        .collect(joining(", ", "<", ">"));
    }

    private static String names(Type[] types, String separator) {
        return Arrays.stream(types).map(Type::getTypeName).collect(joining(separator));
    }

    private static String kind(Class<?> type) {
        return type.isAnnotation() ? "annotation" : type.isInterface() ? "interface" : "class";
    }

    private static String staticOf(Member member) {
        return Modifier.isStatic(member.getModifiers()) ? "static " : "";
    }

    private static boolean isApi(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        if (!Modifier.isPublic(type.getModifiers())) {
            return false;
        }
        return outer == null
                ? PACKAGES.contains(type.getPackageName()) || type.getName().equals(INSPECTOR)
                : isApi(outer) && !type.getSimpleName().equals("Engine");
    }

    private static boolean isRequirement(String line) {
        return line.startsWith(REQUIRES, line.indexOf(' ') + 1);
    }

    private static String typeOf(String line) {
        return line.substring(0, line.indexOf(' '));
    }
}
