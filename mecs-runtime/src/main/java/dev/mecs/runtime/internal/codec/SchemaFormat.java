package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/** Writes a game's schema as the bytes that start a snapshot or a recording, and reads it back. */
public final class SchemaFormat {
    /** Far deeper than records are nested, and shallow enough for any stack. */
    private static final int MAX_DEPTH = 200;

    // The order of these lists, and the codes after them, are the format.
    private static final List<TypeSchema.Kind> KINDS =
            List.of(TypeSchema.Kind.COMPONENT, TypeSchema.Kind.SINGLETON, TypeSchema.Kind.MESSAGE);
    private static final int TOGGLED_COMPONENT = 3;
    private static final List<FieldType.Basic> BASICS = List.of(
            FieldType.Basic.BOOLEAN,
            FieldType.Basic.BYTE,
            FieldType.Basic.SHORT,
            FieldType.Basic.CHAR,
            FieldType.Basic.INT,
            FieldType.Basic.LONG,
            FieldType.Basic.FLOAT,
            FieldType.Basic.DOUBLE,
            FieldType.Basic.ENTITY);
    private static final int TEXT = 9;
    private static final int CHOICE = 10;
    private static final int ARRAY = 11;
    private static final int GROUP = 12;

    private SchemaFormat() {}

    public static void write(Schema schema, ByteWriter out) {
        out.text(schema.game());
        out.varint(schema.types().size());
        for (TypeSchema type : schema.types()) {
            writeId(type.id(), out);
            out.text(type.name());
            out.varint(schema.toggled().contains(type.name()) ? TOGGLED_COMPONENT : KINDS.indexOf(type.kind()));
            writeFields(type.record(), out);
        }
        out.textMap(schema.writers());
        schema.history().forEach((name, ticks) -> {
            out.text(name);
            out.varint(ticks);
        });
    }

    /** Identifies a type where no schema goes with it: the CRC-32C of its id and its fields, as a schema has them. */
    public static int signature(TypeSchema type) {
        ByteWriter out = new ByteWriter();
        writeId(type.id(), out);
        writeFields(type.record(), out);
        CRC32C crc = new CRC32C();
        crc.update(out.array(), 0, out.size());
        return (int) crc.getValue();
    }

    private static void writeId(UniqueID id, ByteWriter out) {
        out.fixed(Long.BYTES, id.high());
        out.fixed(Long.BYTES, id.low());
    }

    private static void writeFields(FieldType.Group group, ByteWriter out) {
        out.varint(group.fields().size());
        for (FieldSchema field : group.fields()) {
            out.text(field.name());
            writeType(field.type(), out);
        }
    }

    private static void writeType(FieldType type, ByteWriter out) {
        if (type instanceof FieldType.Text text) {
            out.varint(TEXT);
            out.varint(text.capacity());
        } else if (type instanceof FieldType.Choice choice) {
            out.varint(CHOICE);
            out.varint(choice.constants().size());
            choice.constants().forEach(out::text);
        } else if (type instanceof FieldType.Array array) {
            out.varint(ARRAY);
            out.varint(array.capacity());
            writeType(array.element(), out);
        } else if (type instanceof FieldType.Group group) {
            out.varint(GROUP);
            writeFields(group, out);
        } else {
            out.varint(BASICS.indexOf(type));
        }
    }

    public static Schema read(ByteReader in) {
        String game = in.text();
        List<TypeSchema> types = new ArrayList<>();
        Set<String> toggled = new HashSet<>();
        for (int left = in.count(); left > 0; left--) {
            UniqueID id = new UniqueID(in.fixed(Long.BYTES), in.fixed(Long.BYTES));
            String name = in.text();
            int code = in.upTo(TOGGLED_COMPONENT);
            if (code == TOGGLED_COMPONENT) toggled.add(name);
            TypeSchema.Kind kind = code == TOGGLED_COMPONENT ? TypeSchema.Kind.COMPONENT : KINDS.get(code);
            types.add(new TypeSchema(id, name, kind, readFields(in, 0)));
        }
        Map<String, String> writers = in.textMap();
        Map<String, Integer> history = new HashMap<>();
        while (in.remaining() > 0) {
            ByteReader.require(
                    history.put(in.text(), in.upTo(Schema.MAX_HISTORY)) == null, "A component has two histories.");
        }
        return new Schema(game, types, writers, toggled, history);
    }

    private static FieldType.Group readFields(ByteReader in, int depth) {
        List<FieldSchema> fields = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            fields.add(new FieldSchema(in.text(), readType(in, depth + 1)));
        }
        return new FieldType.Group(fields);
    }

    private static FieldType readType(ByteReader in, int depth) {
        ByteReader.require(depth <= MAX_DEPTH, "Records are nested more than " + MAX_DEPTH + " deep.");
        int code = in.upTo(GROUP);
        return switch (code) {
            case TEXT -> new FieldType.Text(in.upTo(Integer.MAX_VALUE));
            case CHOICE -> {
                List<String> constants = new ArrayList<>();
                for (int left = in.count(); left > 0; left--) {
                    constants.add(in.text());
                }
                yield new FieldType.Choice(constants);
            }
            case ARRAY -> new FieldType.Array(in.upTo(Integer.MAX_VALUE), readType(in, depth + 1));
            case GROUP -> readFields(in, depth);
            default -> BASICS.get(code);
        };
    }
}
