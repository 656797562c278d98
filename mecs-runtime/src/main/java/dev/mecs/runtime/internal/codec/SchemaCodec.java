package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.RecordFactory;
import dev.mecs.runtime.spi.Values;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/**
 * Reads and writes a game's types from its schema alone, for files and tools that lack the generated code. A type's
 * number in frames and tables is its place in the schema.
 */
public final class SchemaCodec {
    private final Schema schema;
    private final List<Layout> layouts;
    private final BitSet toggled = new BitSet();

    public SchemaCodec(Schema schema) {
        this.schema = schema;
        layouts = schema.types().stream().map(Layout::new).toList();
        schema.toggled().forEach(name -> toggled.set(schema.indexOf(schema.type(name))));
    }

    /** The schema codec of a compiled game, whose generated layouts must be the ones that follow from its schema. */
    static SchemaCodec of(GameDescriptor game) {
        game.checkCurrent();
        SchemaCodec schemaCodec = new SchemaCodec(game.schema());
        for (int type = 0; type < schemaCodec.size(); type++) {
            RecordFactory<?> factory = game.records().get(type);
            if (!factory.columns().equals(schemaCodec.layout(type).columns())) {
                throw new IllegalStateException("An enum in " + factory.name()
                        + " has changed since its code was generated. Rebuild the game.");
            }
        }
        return schemaCodec;
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return layouts.size();
    }

    public Layout layout(int type) {
        return layouts.get(type);
    }

    public TypeSchema type(int type) {
        return layouts.get(type).type();
    }

    public boolean isToggled(int type) {
        return toggled.get(type);
    }

    public boolean hasToggled() {
        return !toggled.isEmpty();
    }

    /** The ticks of a type's history, or 0. */
    public int history(int type) {
        return schema.history().getOrDefault(type(type).name(), 0);
    }

    public boolean hasHistory() {
        return !schema.history().isEmpty();
    }

    /** The number of a type that a user gave, which must be of that kind. */
    public int indexOf(TypeSchema type, TypeSchema.Kind kind) {
        if (type.kind() != kind) {
            throw new IllegalArgumentException(
                    type.simpleName() + " is a " + type.kind().name().toLowerCase(Locale.ROOT) + ", not a "
                            + kind.name().toLowerCase(Locale.ROOT)
                            + ". Singletons belong to Entity.NONE, and messages are submitted.");
        }
        return schema.indexOf(type);
    }

    /** The number of a component, or for {@link Entity#NONE} of a singleton. */
    public int componentOf(Entity entity, TypeSchema type) {
        return indexOf(
                type,
                Values.bitsOf(entity) == 0 && type.kind() == TypeSchema.Kind.SINGLETON
                        ? type.kind()
                        : TypeSchema.Kind.COMPONENT);
    }

    /** Whether both give the same types the same numbers. */
    public boolean sameTypesAs(SchemaCodec other) {
        return schema.types().equals(other.schema.types());
    }

    /** Whether a value has the same bytes and the same checksum under both. */
    public static boolean storedAlike(TypeSchema first, TypeSchema second) {
        return first.id().equals(second.id())
                && first.kind() == second.kind()
                && first.record().equals(second.record());
    }
}
