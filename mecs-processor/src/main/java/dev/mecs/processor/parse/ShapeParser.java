package dev.mecs.processor.parse;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.processor.model.Argument;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.ColumnModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Lays out a record's fields as columns. They are in order of declaration, which every compiler preserves. */
final class ShapeParser {
    /** Nested records can multiply, so reading stops after this many fields, far past what fits. */
    private static final int MAX_FIELDS = 8192;

    private static final String ALLOWED =
            "A field is a primitive, an enum, Entity, a record of those, a @Capacity(n) array of those,"
                    + " or a @Capacity(n) String.";

    private final Declarations declarations;
    private final ClassRef root;
    private final Deque<FieldRef> enclosing = new ArrayDeque<>();
    private final SortedMap<String, List<String>> formerNames = new TreeMap<>();
    private long size;
    private int fieldsRead;

    /** A field that is being read. */
    private record FieldRef(ClassRef owner, String field) {
        Location location() {
            return owner.location().field(field);
        }
    }

    ShapeParser(Declarations declarations, ClassRef root) {
        this.declarations = declarations;
        this.root = root;
    }

    /** The bytes laid out so far. Once this is over the limit, the columns' counts and offsets are meaningless. */
    long size() {
        return size;
    }

    /** See {@link RecordModel#formerNames}. */
    SortedMap<String, List<String>> formerNames() {
        return formerNames;
    }

    /** Notes the earlier names of the type, field or enum constant at a path. */
    void noteFormerNames(Element element, String path) {
        if (MecsAnnotation.FORMERLY.isOn(element)) {
            formerNames.put(path, MecsAnnotation.FORMERLY.strings(element));
        }
    }

    /** Lays out a top-level field of the record. */
    Shape.Field parse(RecordComponentElement field) {
        return fieldOf(root, field, "", 1);
    }

    private Shape.Field fieldOf(ClassRef owner, RecordComponentElement field, String prefix, long count) {
        enclosing.push(new FieldRef(owner, field.getSimpleName().toString()));
        try {
            return declarations.resolving(owner.canonicalName(), () -> field(field, prefix, count));
        } finally {
            enclosing.pop();
        }
    }

    private Shape.Field field(RecordComponentElement field, String prefix, long count) {
        if (++fieldsRead > MAX_FIELDS) {
            throw declarations.reject(
                    Code.MECS004,
                    root.location(),
                    root.simpleName() + " has more than " + MAX_FIELDS + " nested fields, but a record takes at most "
                            + RecordModel.MAX_SIZE + " bytes.",
                    "Split it into several smaller records.");
        }
        String path = prefix + field.getSimpleName();
        noteFormerNames(field, path);
        TypeMirror type = field.asType();
        boolean text = Mirrors.isNamed(Mirrors.classOf(type), "java.lang.String");
        boolean sized = text || type.getKind() == TypeKind.ARRAY;
        if (!sized) {
            Shape shape = single(type, path, count);
            if (MecsAnnotation.CAPACITY.isOn(field)) {
                throw notAllowed(
                        "has a @Capacity, but " + Mirrors.describe(type) + " is no array or String",
                        "Remove @Capacity.");
            }
            return new Shape.Field(field.getSimpleName().toString(), path, shape);
        }
        int capacity = capacity(field, text);
        ColumnModel length = column(path + ".length", ColumnModel.Scalar.holding(capacity), count);
        long inner = Math.min(count * capacity, Integer.MAX_VALUE);
        Shape shape = text
                ? new Shape.Text(capacity, length, column(path, ColumnModel.Scalar.BYTE, inner))
                : new Shape.Array(capacity, length, element((ArrayType) type, path, inner));
        return new Shape.Field(field.getSimpleName().toString(), path, shape);
    }

    private int capacity(RecordComponentElement field, boolean text) {
        String unit = text ? "bytes of UTF-8" : "elements";
        if (!MecsAnnotation.CAPACITY.isOn(field)) {
            throw notAllowed(
                    "is of type " + Mirrors.describe(field.asType()) + " but has no @Capacity",
                    "It is stored inline, so say how many " + unit + " it may hold, as in @Capacity(16).");
        }
        int capacity = MecsAnnotation.CAPACITY.value(field, "value", Integer.class);
        if (capacity < 1) {
            throw notAllowed(
                    "has @Capacity(" + capacity + "), which holds nothing",
                    "Give the most " + unit + " that it may hold: at least 1.");
        }
        return capacity;
    }

    private Shape element(ArrayType array, String path, long count) {
        TypeMirror element = array.getComponentType();
        if (element.getKind() == TypeKind.ARRAY || Mirrors.isNamed(Mirrors.classOf(element), "java.lang.String")) {
            throw notAllowed(
                    "is of type " + Mirrors.describe(array) + ", whose elements have no @Capacity",
                    "Use an array of a record that holds one, as in record Line(@Capacity(16) "
                            + Mirrors.describe(element) + " value).");
        }
        return single(element, path, count);
    }

    private Shape single(TypeMirror type, String path, long count) {
        if (type.getKind().isPrimitive()) {
            ColumnModel.Scalar scalar = switch (type.getKind()) {
                case BOOLEAN -> ColumnModel.Scalar.BYTE;
                case CHAR -> ColumnModel.Scalar.SHORT;
                default -> ColumnModel.Scalar.valueOf(type.getKind().name());
            };
            return new Shape.Primitive(Mirrors.describe(type), column(path, scalar, count));
        }
        TypeElement element = Mirrors.classOf(type);
        if (Mirrors.isNamed(element, Argument.Service.ENTITY.type().canonicalName())) {
            return new Shape.Handle(column(path, ColumnModel.Scalar.LONG, count));
        }
        if (element == null
                || (element.getKind() != ElementKind.ENUM && element.getKind() != ElementKind.RECORD)
                || !element.getTypeParameters().isEmpty()) {
            throw notAllowed(
                    "is of type " + Mirrors.describe(type) + ", which cannot be stored off-heap", alternativeTo(type));
        }
        if (!Mirrors.isVisible(element, root.packageName())) {
            throw notAllowed(
                    "is of type " + element.getSimpleName() + ", which generated code beside " + root.simpleName()
                            + " cannot reach",
                    "Make " + element.getSimpleName() + " public, or package-private in the same package.");
        }
        return element.getKind() == ElementKind.ENUM ? constant(element, path, count) : group(element, path, count);
    }

    private String alternativeTo(TypeMirror type) {
        TypeElement element = Mirrors.classOf(type);
        for (TypeKind kind : TypeKind.values()) {
            if (kind.isPrimitive()
                    && declarations
                            .types()
                            .boxedClass(declarations.types().getPrimitiveType(kind))
                            .equals(element)) {
                return "Use " + kind.name().toLowerCase(Locale.ROOT) + ". A field cannot be null.";
            }
        }
        if (Mirrors.isNamed(element, ClassRef.API + ".Prefab")) {
            return "Use an enum that implements Prefab: that of a prefab file, or one of your own.";
        }
        if (element != null && KotlinClasses.isKotlin(element)) {
            return "Declare " + element.getSimpleName() + " in a Java file, as a record. " + ALLOWED;
        }
        return ALLOWED + " Keep other data in a @Resource, and store an index into it.";
    }

    private Shape constant(TypeElement type, String path, long count) {
        SortedSet<String> constants = new TreeSet<>();
        for (Element member : type.getEnclosedElements()) {
            if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                constants.add(member.getSimpleName().toString());
                noteFormerNames(member, path + "." + member.getSimpleName());
            }
        }
        if (constants.isEmpty()) {
            throw notAllowed(
                    "is of the enum " + type.getSimpleName() + ", which has no constants",
                    "Give it one. A zeroed field holds the first.");
        }
        return new Shape.Constant(
                Mirrors.refOf(type),
                List.copyOf(constants),
                column(path, ColumnModel.Scalar.holding(constants.size() - 1), count));
    }

    private Shape group(TypeElement type, String path, long count) {
        ClassRef ref = Mirrors.refOf(type);
        if (enclosing.stream().anyMatch(current -> current.owner().equals(ref))) {
            throw notAllowed(
                    "makes " + ref.simpleName() + " contain itself",
                    "Records are stored inline, so none can be recursive. Refer to another entity with an"
                            + " Entity field.");
        }
        List<Shape.Field> fields = new ArrayList<>();
        for (RecordComponentElement field : Mirrors.componentsOf(type)) {
            fields.add(fieldOf(ref, field, path + ".", count));
        }
        return new Shape.Group(ref, path, List.copyOf(fields));
    }

    private ColumnModel column(String path, ColumnModel.Scalar scalar, long count) {
        ColumnModel column = new ColumnModel(path, scalar, (int) count, (int) size);
        size += scalar.size() * count;
        return column;
    }

    /** Reports on the innermost field, so that a record nested in several others gives one error. */
    private RejectedException notAllowed(String problem, String fix) {
        FieldRef current = enclosing.element();
        String summary = "The field " + current.owner().simpleName() + "." + current.field() + " " + problem + ".";
        return declarations.reject(new Diagnostic(
                Code.MECS003, enclosing.stream().map(FieldRef::location).toList(), summary, fix));
    }
}
