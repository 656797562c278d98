package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.SearchMarks;
import dev.mecs.processor.model.Shape;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Parses a record's {@code @Coordinates} and {@code @Indexed}, and refuses those that mean nothing (MECS016). */
final class SearchMarksParser {
    private static final Set<String> INTEGERS = Set.of("byte", "short", "char", "int", "long");
    private static final List<String> AXES = List.of("x", "y", "z");

    private final Declarations declarations;
    private final TypeElement type;
    private final ClassRef ref;
    private final RecordModel.Kind kind;
    private final List<Shape.Field> fields;

    /** The fields are all of the record's. */
    SearchMarksParser(Declarations declarations, TypeElement type, RecordModel.Kind kind, List<Shape.Field> fields) {
        this.declarations = declarations;
        this.type = type;
        this.kind = kind;
        this.fields = fields;
        ref = Mirrors.refOf(type);
    }

    SearchMarks parse() {
        return new SearchMarks(MecsAnnotation.COORDINATES.isOn(type) ? coordinates() : List.of(), indexed());
    }

    private List<ColumnModel> coordinates() {
        requireComponent(MecsAnnotation.COORDINATES, ref.location());
        int dimensions = MecsAnnotation.COORDINATES.value(type, "dimensions", Integer.class);
        if (dimensions != 2 && dimensions != 3) {
            throw declarations.reject(
                    Code.MECS016,
                    ref.location(),
                    "@Coordinates on " + ref.simpleName() + " has dimensions = " + dimensions + ".",
                    "Give 2 or 3. For places along a line, keep a y that is always 0.");
        }
        List<ColumnModel> floats = fields.stream()
                .filter(field -> field.shape() instanceof Shape.Primitive primitive
                        && primitive.keyword().equals("float"))
                .map(field -> ((Shape.Primitive) field.shape()).column())
                .toList();
        if (floats.size() < dimensions) {
            throw declarations.reject(
                    Code.MECS016,
                    ref.location(),
                    "@Coordinates on " + ref.simpleName() + " needs " + dimensions + " float fields, but it has "
                            + floats.size() + ".",
                    "Declare them in the component itself, as in record " + ref.simpleName()
                            + (dimensions == 2 ? "(float x, float y)" : "(float x, float y, float z)")
                            + ". To find what is on a tile, mark the tile's number @Indexed instead.");
        }
        checkNames(floats.stream().map(ColumnModel::path).toList(), dimensions);
        return floats.subList(0, dimensions);
    }

    /** With a radius or an angle before x and y, every search would go by that field, and nothing would say so. */
    private void checkNames(List<String> floats, int dimensions) {
        List<String> axes = AXES.subList(0, dimensions);
        List<String> taken = floats.subList(0, dimensions);
        if (floats.containsAll(axes) && !AXES.containsAll(taken)) {
            throw declarations.reject(
                    Code.MECS016,
                    ref.location(),
                    "@Coordinates on " + ref.simpleName() + " takes its first float fields, which are "
                            + Diagnostic.list(taken) + ".",
                    "Declare " + Diagnostic.list(axes) + " before the other floats. Saves follow fields by name.");
        }
    }

    private Shape.@Nullable Single indexed() {
        Shape.Single found = null;
        List<? extends RecordComponentElement> elements = Mirrors.componentsOf(type);
        for (int i = 0; i < elements.size(); i++) {
            if (MecsAnnotation.INDEXED.isOn(elements.get(i))) found = indexed(fields.get(i), found);
        }
        return found;
    }

    private Shape.Single indexed(Shape.Field field, Shape.@Nullable Single earlier) {
        Location location = ref.location().field(field.name());
        requireComponent(MecsAnnotation.INDEXED, location);
        if (!(field.shape() instanceof Shape.Single single)
                || (single instanceof Shape.Primitive primitive && !INTEGERS.contains(primitive.keyword()))) {
            throw declarations.reject(
                    Code.MECS016,
                    location,
                    "@Indexed is on " + ref.simpleName() + "." + field.name()
                            + ", which is no integer, enum or Entity.",
                    "Remove it. For a flag, filter by a tag with @With; for a place, use @Coordinates; for a name,"
                            + " index a number or an enum that stands for it.");
        }
        if (earlier != null) {
            throw declarations.reject(
                    Code.MECS016,
                    location,
                    ref.simpleName() + " has two @Indexed fields, "
                            + earlier.column().path() + " and " + field.name() + ".",
                    "A search names only the component. Keep one mark, or move " + field.name()
                            + " to a component of its own.");
        }
        return single;
    }

    private void requireComponent(MecsAnnotation mark, Location location) {
        if (kind != RecordModel.Kind.COMPONENT) {
            throw declarations.reject(
                    Code.MECS016,
                    location,
                    ref.simpleName() + " has " + mark + ", but is a "
                            + kind.name().toLowerCase(Locale.ROOT) + ", which no query finds.",
                    "Remove " + mark + ", or put it on a component of entities.");
        }
    }
}
