package dev.mecs.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.Signature;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes a query's factory, with its {@code EntityQuery} and the one implementation of its interface. Every result is a
 * new object that never changes, so game code may keep it. Where it does not, the JIT removes the object.
 */
final class QueryWriter {
    private static final ClassName MATCHES = Specs.spi("Matches");

    private final QueryModel query;
    private final ClassName type;
    private final TypeName entityQuery;
    private final ClassName bound;
    private final ClassName iterator;
    private final ClassName result;

    private QueryWriter(QueryModel query) {
        this.query = query;
        type = Specs.name(query.type());
        entityQuery = ParameterizedTypeName.get(Specs.api("EntityQuery"), type);
        bound = Specs.nested(query, "BoundQuery");
        iterator = Specs.nested(query, "QueryIterator");
        result = Specs.nested(query, "QueryResult");
    }

    static TypeSpec.Builder write(QueryModel query) {
        return new QueryWriter(query).factory();
    }

    private TypeSpec.Builder factory() {
        return Specs.factory(query, Specs.spi("QueryFactory"))
                .addField(Specs.instanceField(query))
                .addMethod(Specs.privateConstructor()
                        .addStatement(
                                "super($T.class,$W$L,$W$L,$W$L)",
                                type,
                                Specs.id(query.id()),
                                SignatureWriter.parameters(query.signature()),
                                SignatureWriter.filter(query.signature()))
                        .build())
                .addMethod(Specs.override("bind")
                        .addParameter(MATCHES, "matches")
                        .returns(entityQuery)
                        .addStatement("return new $T(matches)", bound)
                        .build())
                .addType(bound())
                .addTypes(isOrdered() ? List.of() : List.of(iterator()))
                .addType(result());
    }

    private TypeSpec bound() {
        TypeSpec.Builder implementation = TypeSpec.classBuilder(bound.simpleName())
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(Specs.spi("QueryBase"), type))
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(MATCHES, "matches")
                        .addStatement("super(matches)")
                        .build())
                .addMethod(Specs.override("findOrNull")
                        .addParameter(Specs.ENTITY, "entity")
                        .returns(type)
                        .addStatement("int location = matches.locate($T.bitsOf(entity))", Specs.VALUES)
                        .addStatement(
                                "return location < 0 ? null : new $T(matches, matches.stamp(), entity.toBits(), $L)",
                                result,
                                rowAt("location"))
                        .build())
                .addMethod(Specs.override("iterator")
                        .returns(iteratorType())
                        .addStatement(
                                isOrdered()
                                        ? CodeBlock.of(
                                                "return search($T.IN_ORDER, 0, 0).iterator()", Specs.spi("Searcher"))
                                        : CodeBlock.of(
                                                "return new $T($T.profiled(matches).iterate())",
                                                iterator,
                                                Specs.VALUES))
                        .build());
        return (query.isSearchable() ? implementation.addMethod(search()) : implementation).build();
    }

    /** The page and the location of a row, as a result and an accessor take them. */
    private static CodeBlock rowAt(String location) {
        return CodeBlock.of("$2L >>> $1T.PAGE_SHIFT, $2L", MATCHES, location);
    }

    private boolean isOrdered() {
        return query.signature().order() != null;
    }

    private MethodSpec search() {
        TypeSpec results = TypeSpec.anonymousClassBuilder("matches, kind, first, second")
                .superclass(ParameterizedTypeName.get(Specs.spi("SearchIterator"), type))
                .addMethod(Specs.override("next")
                        .returns(type)
                        .addStatement("advance()")
                        .addStatement("return new $T(matches, stamp, entity, $L)", result, rowAt("location"))
                        .build())
                .build();
        return Specs.override("search")
                .addParameter(int.class, "kind")
                .addParameter(long.class, "first")
                .addParameter(long.class, "second")
                .returns(ParameterizedTypeName.get(ClassName.get(Iterable.class), type))
                .addCode("return () -> $L;\n", results)
                .build();
    }

    private TypeName iteratorType() {
        return ParameterizedTypeName.get(ClassName.get(Iterator.class), type);
    }

    /**
     * It walks a run of rows with no call. {@code position} counts the results. From JDK 19 the JIT makes a loop of its
     * own out of a run, which doubles its speed. It does so only if {@code hasNext} compares that count with a fixed
     * bound, and {@code next} has {@code at = last + 1} in its first branch and {@code at++} in its second.
     */
    private TypeSpec iterator() {
        return TypeSpec.classBuilder(iterator.simpleName())
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(iteratorType())
                .superclass(Specs.spi("RunIterator"))
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(MATCHES, "matches")
                        .addStatement(
                                "super(matches, $T.profiled(matches).stamp(),$W"
                                        + "matches.listedRuns(), matches.listedCount())",
                                Specs.VALUES)
                        .build())
                .addMethod(Specs.override("hasNext")
                        .returns(boolean.class)
                        .addStatement("if (listedCount >= 0) return position < listedCount")
                        .addStatement("if (position != end) return true")
                        .addStatement("cursor = matches.seek(begun, cursor)")
                        .addStatement("return cursor != $T.END", MATCHES)
                        .build())
                .addMethod(Specs.override("next")
                        .returns(type)
                        .addStatement("long next = cursor")
                        .addStatement("int at = position, last = end, inPage = page, offset = toLocation")
                        .beginControlFlow("if (at >= last)")
                        .addStatement("long rows")
                        .beginControlFlow("if (listedCount >= 0)")
                        .addStatement("if (at >= listedCount) throw matches.exhausted()")
                        .addStatement("rows = listedRuns[(int) next++]")
                        .nextControlFlow("else")
                        .addStatement("next = matches.seek(begun, next)")
                        .addStatement("if (next == $T.END) throw matches.exhausted()", MATCHES)
                        .addStatement("rows = matches.run(begun, next)")
                        .addStatement("entity = matches.handle(begun, next)")
                        .addStatement("next += rows >>> 32")
                        .endControlFlow()
                        .addStatement("at = last + 1")
                        .addStatement("inPage = (int) rows >>> $T.PAGE_SHIFT", MATCHES)
                        .addStatement("offset = (int) rows - at")
                        .addStatement("last += (int) (rows >>> 32)")
                        .nextControlFlow("else")
                        .addStatement("at++")
                        .endControlFlow()
                        .addStatement("int location = moveTo(next, inPage, offset, at, last)")
                        .addStatement(
                                "return new $T(matches, matches.stampOfResult(begun), entity, inPage, location)",
                                result)
                        .build())
                .build();
    }

    private TypeSpec result() {
        List<ParameterSpec> state = new ArrayList<>(Specs.rowParameters());
        state.add(0, parameter(MATCHES, "matches"));
        TypeSpec.Builder implementation = Specs.immutable(result.simpleName(), state)
                .addModifiers(Modifier.STATIC)
                .addSuperinterface(type);
        List<Signature.Parameter> terms = query.signature().parameters();
        for (int position = 0; position < terms.size(); position++) {
            implementation.addMethod(term(terms.get(position), position));
        }
        return implementation.build();
    }

    private static MethodSpec term(Signature.Parameter term, int position) {
        MethodSpec.Builder method = Specs.override(term.name());
        if (!(term.argument() instanceof Argument.Access access)) {
            return method.returns(Specs.ENTITY)
                    .addStatement(
                            "return $T.fromBits($T.profiled(matches).entity(stamp, entity, location))",
                            Specs.ENTITY,
                            Specs.VALUES)
                    .build();
        }
        if (!access.required()) {
            method.addStatement("int at = matches.source().locate($L, stamp, entity, location)", position);
        }
        CodeBlock value = SignatureWriter.argumentFor(
                CodeBlock.of(
                        "new $T($T.profiled(matches).source(), $L, stamp, entity, $L)",
                        DirectAccess.classOf(access.component()),
                        Specs.VALUES,
                        position,
                        access.required() ? "page, location" : rowAt("at")),
                access.form());
        return method.returns(
                        access.form() == Argument.Form.VALUE
                                ? Specs.name(access.component().type())
                                : SignatureWriter.accessor(access.component(), access.form()))
                .addStatement(access.maybe() || access.fromParent() ? "return at < 0 ? null : $L" : "return $L", value)
                .build();
    }

    private static ParameterSpec parameter(TypeName type, String name) {
        return ParameterSpec.builder(type, name).build();
    }
}
