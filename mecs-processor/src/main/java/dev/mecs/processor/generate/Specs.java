package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.model.TypeModel;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Static helpers for JavaPoet: the runtime's class names, and the fragments that generated classes share. */
final class Specs {
    /** The version of the runtime's SPI that this code is written against. */
    static final int SPI_VERSION = 7;

    static final ClassName ENTITY = api("Entity");
    static final ClassName VALUES = spi("Values");
    static final ClassName SOURCE = spi("CellSource");

    private Specs() {}

    static ClassName api(String name) {
        return ClassName.get(ClassRef.API, name);
    }

    static ClassName annotation(String name) {
        return ClassName.get(ClassRef.ANNOTATIONS, name);
    }

    static ClassName spi(String name, String... nested) {
        return ClassName.get(ClassRef.SPI, name, nested);
    }

    static ClassName name(ClassRef type) {
        List<String> names = type.simpleNames();
        return ClassName.get(
                type.packageName(), names.get(0), names.subList(1, names.size()).toArray(String[]::new));
    }

    /** The Java type of a field. */
    static TypeName typeOf(Shape shape) {
        if (shape instanceof Shape.Primitive primitive) return primitive(primitive.keyword());
        if (shape instanceof Shape.Constant constant) return name(constant.type());
        if (shape instanceof Shape.Array array) return ArrayTypeName.of(typeOf(array.element()));
        if (shape instanceof Shape.Group group) return name(group.type());
        return shape instanceof Shape.Text ? ClassName.get(String.class) : ENTITY;
    }

    static TypeName typeOf(ColumnModel.Scalar scalar) {
        return primitive(scalar.name().toLowerCase(Locale.ROOT));
    }

    static TypeName primitive(String keyword) {
        return switch (keyword) {
            case "boolean" -> TypeName.BOOLEAN;
            case "byte" -> TypeName.BYTE;
            case "short" -> TypeName.SHORT;
            case "char" -> TypeName.CHAR;
            case "int" -> TypeName.INT;
            case "long" -> TypeName.LONG;
            case "float" -> TypeName.FLOAT;
            default -> TypeName.DOUBLE;
        };
    }

    static CodeBlock id(UUID id) {
        return CodeBlock.of(
                "new $T($L, $L)", api("UniqueID"), hex(id.getMostSignificantBits()), hex(id.getLeastSignificantBits()));
    }

    static String hex(long value) {
        return "0x" + Long.toHexString(value) + "L";
    }

    static CodeBlock instance(TypeModel type) {
        return CodeBlock.of("$T.$L", name(type.factory()), unhiding(type, "INSTANCE"));
    }

    /** A class that is nested in a type's factory. */
    static ClassName nested(TypeModel type, String name) {
        return name(type.factory()).nestedClass(unhiding(type, name));
    }

    /**
     * A name for a member of the code that is generated for a type. It hides none of the classes that this code names
     * in the default package, since those cannot be qualified.
     */
    static String unhiding(TypeModel type, String name) {
        return hides(type, name) ? unhiding(type, name + "_") : name;
    }

    static boolean hides(TypeModel type, String name) {
        return type.type().packageName().isEmpty()
                && classesNamedBy(type)
                        .anyMatch(named -> named.packageName().isEmpty()
                                && named.simpleNames().get(0).equals(name));
    }

    /** Gives names that hide none of these classes, nor the packages by which they may have to be qualified. */
    static NameAllocator namesBeside(Stream<ClassRef> classes) {
        NameAllocator names = new NameAllocator();
        classes.map(type -> type.canonicalName().split("\\.", 2)[0]).distinct().forEach(names::newName);
        return names;
    }

    static Stream<ClassRef> classesNamedBy(TypeModel type) {
        if (type instanceof QueryModel query) return query.types().map(TypeModel::type);
        return ((RecordModel) type).shape().descendants().flatMap(shape -> {
            if (shape instanceof Shape.Group group) return Stream.of(group.type());
            return shape instanceof Shape.Constant constant ? Stream.of(constant.type()) : Stream.empty();
        });
    }

    static CodeBlock listOf(Stream<CodeBlock> elements) {
        return CodeBlock.of("$T.of($L)", List.class, elements.collect(CodeBlock.joining(",$W")));
    }

    /**
     * Starts a factory class, which is public so that a registry in any package can use it. The caller adds the
     * constructor and the instance.
     */
    static TypeSpec.Builder factory(TypeModel type, ClassName base) {
        ClassName name = name(type.factory());
        MethodSpec fingerprint = MethodSpec.methodBuilder("fingerprint")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(long.class)
                .addStatement("return $L", hex(type.fingerprint()))
                .build();
        return TypeSpec.classBuilder(name)
                .addMethods(isBuiltIn(type) ? List.of() : List.of(fingerprint))
                .addJavadoc(
                        "Describes {@code $L} to the runtime. It is not for game code.\n",
                        type.type().simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(base, name(type.type())));
    }

    /** Built-in types need no fingerprint, because the SPI's version covers them. */
    static boolean isBuiltIn(TypeModel type) {
        return type.factory().packageName().equals(ClassRef.SPI);
    }

    /** The one instance of a factory. It goes after the constants that the constructor uses. */
    static FieldSpec instanceField(TypeModel type) {
        ClassName name = name(type.factory());
        return FieldSpec.builder(name, unhiding(type, "INSTANCE"), Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer("new $T()", name)
                .build();
    }

    /** The parameters that identify a row to the runtime's {@code CellSource}. */
    static List<ParameterSpec> rowParameters() {
        return List.of(
                ParameterSpec.builder(long.class, "stamp").build(),
                ParameterSpec.builder(long.class, "entity").build(),
                ParameterSpec.builder(int.class, "page").build(),
                ParameterSpec.builder(int.class, "location").build());
    }

    /** A private final class with a final field for each of its constructor's parameters. */
    static TypeSpec.Builder immutable(String name, List<ParameterSpec> state) {
        TypeSpec.Builder type = TypeSpec.classBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.FINAL);
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameters(state);
        for (ParameterSpec part : state) {
            type.addField(part.type(), part.name(), Modifier.PRIVATE, Modifier.FINAL);
            constructor.addStatement("this.$1N = $1N", part);
        }
        return type.addMethod(constructor.build());
    }

    static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }

    static MethodSpec.Builder privateConstructor() {
        return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
    }

    /** A dotted path as one name: {@code min.x} gives {@code minX}. */
    static String camel(String path) {
        String capitalised =
                Arrays.stream(path.split("\\.", -1)).map(Specs::capitalise).collect(Collectors.joining());
        return path.isEmpty() ? path : path.charAt(0) + capitalised.substring(1);
    }

    static String capitalise(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /**
     * A float that is finite, or else positive. It is in hexadecimal, because JDKs differ in the decimal digits that
     * they print.
     */
    static CodeBlock literal(float value) {
        return Float.isInfinite(value)
                ? CodeBlock.of("$T.POSITIVE_INFINITY", Float.class)
                : CodeBlock.of("$Lf", Float.toHexString(value));
    }
}
