package dev.mecs.processor.generate;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes a record's factory: its layout, its serializer and the implementations of its accessor. */
final class FactoryWriter {
    private final RecordNames names;
    private final RecordModel record;

    FactoryWriter(RecordNames names) {
        this.names = names;
        record = names.record;
    }

    TypeSpec.Builder write() {
        TypeSpec.Builder type =
                Specs.factory(record, Specs.spi(record.isMessage() ? "MessageFactory" : "ComponentFactory"));
        addConstants(type);
        type.addField(Specs.instanceField(record)).addMethod(constructor());
        addSearchMarks(type);
        addReplicationMarks(type);
        if (record.history() > 0) {
            type.addMethod(Specs.override("history")
                    .returns(int.class)
                    .addStatement("return $L", record.history())
                    .build());
        }
        addSerializer(type);
        type.addMethods(new SchemaWriter(names).methods());
        CheckWriter checks = new CheckWriter(names);
        names.groups().forEach(group -> type.addMethod(checks.method(group)));
        type.addMethod(Specs.override("directAccessor")
                .addParameter(Specs.SOURCE, "source")
                .addParameter(int.class, "term")
                .returns(Object.class)
                .addStatement("return new $T(source, term, 0, 0, 0, 0)", DirectAccess.classOf(record))
                .build());
        if (!record.isMessage()) {
            type.addMethod(Specs.override("stagedAccessor")
                            .addParameter(StagedAccess.LOADER, "loader")
                            .returns(Object.class)
                            .addStatement("return new $T(loader)", StagedAccess.classOf(record))
                            .build())
                    .addType(new AccessorWriter(names, new StagedAccess(names)).write());
        }
        return type.addType(new AccessorWriter(names, new DirectAccess(names)).write());
    }

    private void addConstants(TypeSpec.Builder type) {
        for (ColumnModel column : record.shape().columns()) {
            type.addField(constant(
                    Specs.spi("Column"),
                    names.columnConstant(column),
                    CodeBlock.of(
                            "new $T($S, $T.$L, $L, $L)",
                            Specs.spi("Column"),
                            column.path(),
                            Specs.spi("Scalar"),
                            column.scalar(),
                            column.count(),
                            column.offset())));
        }
        for (Shape.Constant field : names.enums()) {
            TypeName name = Specs.typeOf(field);
            type.addField(constant(
                    ArrayTypeName.of(name),
                    names.enumConstants(field),
                    CodeBlock.of(
                            "$T.constants($T.values(), $L)",
                            Specs.VALUES,
                            name,
                            1 << (Byte.SIZE * field.column().scalar().size()))));
        }
    }

    private static FieldSpec constant(TypeName type, String name, CodeBlock value) {
        return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(value)
                .build();
    }

    private MethodSpec constructor() {
        CodeBlock columns = constantsOf(record.shape().columns());
        RecordModel.Recipient recipient = record.recipient();
        CodeBlock traits;
        if (!record.isMessage()) {
            traits = CodeBlock.of(
                    "/* singleton= */ $L,$W/* toggled= */ $L,$W$T.$L,$W$L",
                    record.kind() == RecordModel.Kind.SINGLETON,
                    record.toggled(),
                    Specs.annotation("Scope"),
                    record.scope(),
                    Specs.listOf(record.relations().stream().map(this::relation)));
        } else if (recipient == null) {
            traits = CodeBlock.of("/* input= */ $L,$W/* recipient= */ null", record.input());
        } else {
            traits = CodeBlock.of(
                    "/* input= */ $L,$Wnew $T($L, /* anyOwner= */ $L)",
                    record.input(),
                    Specs.spi("RecipientField"),
                    names.columnConstant(recipient.column()),
                    recipient.anyOwner());
        }
        return Specs.privateConstructor()
                .addStatement(
                        "super($T.class,$W$S,$W$L,$W$L,$W$L)",
                        Specs.name(record.type()),
                        record.type().canonicalName(),
                        Specs.id(record.id()),
                        columns,
                        traits)
                .build();
    }

    private CodeBlock relation(RecordModel.Relation relation) {
        return CodeBlock.of(
                "new $T($L, $T.$L)",
                Specs.spi("RelationField"),
                names.columnConstant(relation.column()),
                Specs.annotation("OnDestroy"),
                relation.onDestroy());
    }

    private void addSearchMarks(TypeSpec.Builder type) {
        if (record.isCoordinates()) {
            type.addMethod(Specs.override("coordinates")
                    .returns(ParameterizedTypeName.get(ClassName.get(List.class), Specs.spi("Column")))
                    .addStatement("return $L", constantsOf(record.marks().coordinates()))
                    .build());
        }
        Shape.Single indexed = record.marks().indexed();
        if (indexed != null) {
            type.addMethod(Specs.override("indexed")
                    .returns(Specs.spi("IndexedField"))
                    .addStatement(
                            "return new $T($L, $T.class)",
                            Specs.spi("IndexedField"),
                            names.columnConstant(indexed.column()),
                            Specs.typeOf(indexed))
                    .build());
        }
    }

    private void addReplicationMarks(TypeSpec.Builder type) {
        RecordModel.ReplicationMarks marks = record.replication();
        ClassName column = Specs.spi("Column");
        if (!marks.precisions().isEmpty()) {
            CodeBlock entries = marks.precisions().stream()
                    .map(precision -> CodeBlock.of(
                            "$T.entry($L, $L)",
                            Map.class,
                            names.columnConstant(precision.column()),
                            Specs.literal(precision.step())))
                    .collect(CodeBlock.joining(",$W"));
            type.addMethod(Specs.override("precisions")
                    .returns(ParameterizedTypeName.get(ClassName.get(Map.class), column, ClassName.get(Float.class)))
                    .addStatement("return $T.ofEntries($L)", Map.class, entries)
                    .build());
        }
        if (!marks.angles().isEmpty()) {
            type.addMethod(Specs.override("angles")
                    .returns(ParameterizedTypeName.get(ClassName.get(List.class), column))
                    .addStatement("return $L", constantsOf(marks.angles()))
                    .build());
        }
        if (marks.sightRadius() != null) {
            type.addMethod(Specs.override("sightRadius")
                    .returns(column)
                    .addStatement("return $L", names.columnConstant(marks.sightRadius()))
                    .build());
        }
        if (marks.alwaysInSight()) {
            type.addMethod(Specs.override("alwaysInSight")
                    .returns(boolean.class)
                    .addStatement("return true")
                    .build());
        }
    }

    private CodeBlock constantsOf(List<ColumnModel> columns) {
        return Specs.listOf(columns.stream().map(column -> CodeBlock.of("$L", names.columnConstant(column))));
    }

    private void addSerializer(TypeSpec.Builder type) {
        ClassName value = Specs.name(record.type());
        ClassName serializer = SerializerAccess.classOf(record);
        AccessorWriter fields = new AccessorWriter(names, new SerializerAccess(record));
        CodeBlock store = CodeBlock.of("new $T(bytes, at).store(value);\n", serializer);
        CodeBlock read = CodeBlock.of("new $T(bytes, at).toRecord()", serializer);
        if (fields.isFlat()) {
            store = fields.storeFlat();
            read = fields.readFlat();
        } else {
            type.addType(fields.write());
        }
        type.addMethod(Specs.override("write")
                .addParameter(value, "value")
                .addParameter(byte[].class, "bytes")
                .addParameter(int.class, "at")
                .addStatement("$L(value)", names.helper("check", ""))
                .addCode(store)
                .build());
        type.addMethod(Specs.override("read")
                .addParameter(byte[].class, "bytes")
                .addParameter(int.class, "at")
                .returns(value)
                .addStatement("return $L", read)
                .build());
    }
}
