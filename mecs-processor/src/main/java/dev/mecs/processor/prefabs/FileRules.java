package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.PrefabFile.Node;
import dev.mecs.processor.model.PrefabFile.Part;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.Mirrors;
import dev.mecs.processor.parse.RejectedException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that a file's prefabs, with what they inherit, can become one class that compiles. */
final class FileRules {
    /** One method makes an entity. It has at most 64 KiB, and a value takes up to 15 bytes of that. */
    private static final int MAX_ENTITY_VALUES = 4_000;

    /** Inheritance multiplies values, and javac would take minutes over more. */
    private static final int MAX_FILE_VALUES = 250_000;

    private final PrefabSource source;
    private final String noun;
    private final Declarations declarations;
    private final Set<Node> seen = PrefabFile.newNodeSet();
    private final Set<ClassRef> types = new HashSet<>();
    private @Nullable RecordModel first;
    private long values;

    FileRules(PrefabSource source, Declarations declarations) {
        this.source = source;
        noun = source.origin().noun();
        this.declarations = declarations;
    }

    static void checkSize(Node node, JsonValue at) {
        if (node.size() > MAX_ENTITY_VALUES) {
            throw new PrefabException(
                    at,
                    "The entity has more than " + MAX_ENTITY_VALUES + " values and children.",
                    "Spread them over its children.");
        }
    }

    /** Checks the next prefab of the file. */
    void check(String name, Node prefab, JsonValue at) {
        if (values > MAX_FILE_VALUES) throw new RejectedException();
        for (Node node : PrefabFile.reachable(List.of(prefab), seen)) {
            values += 1 + node.size();
            for (Part part : node.components()) {
                if (types.add(part.record().type())) {
                    checkVisible(name, part.record(), at);
                    checkSide(name, part.record(), at);
                }
            }
        }
        if (values > MAX_FILE_VALUES) {
            throw new PrefabException(
                    at,
                    "With " + name + ", the " + noun + " has more than " + MAX_FILE_VALUES
                            + " values, inherited ones included.",
                    "Move this prefab and the rest to another " + noun + ".");
        }
    }

    private void checkVisible(String name, RecordModel record, JsonValue at) {
        String home = source.type().packageName();
        for (Shape shape : record.shape().descendants().toList()) {
            ClassRef type = shape instanceof Shape.Group group
                    ? group.type()
                    : shape instanceof Shape.Constant constant ? constant.type() : null;
            if (type != null
                    && ((type.packageName().isEmpty() && !home.isEmpty())
                            || !Mirrors.isVisible(declarations.element(type.canonicalName()), home))) {
                throw new PrefabException(
                        at,
                        name + " needs " + type.canonicalName() + ", which the " + noun + "'s package cannot reach.",
                        source.origin().moveTo(type.packageName())
                                + (type.packageName().isEmpty()
                                        ? ", or give that class a package."
                                        : ", or make that class public, with any class around it."));
            }
        }
    }

    /** A server loads no view's class, and a view spawns only its own components. */
    private void checkSide(String name, RecordModel record, JsonValue at) {
        if (first == null) first = record;
        if (first.isOfView() != record.isOfView()) {
            throw new PrefabException(
                    at,
                    name + " has " + record.name() + " and the " + noun + " also has " + first.name() + ", but only "
                            + (record.isOfView() ? record : first).name() + " is a view's component.",
                    "One " + noun
                            + " is for the simulation or for views. Move the view's prefabs to one of their own.");
        }
    }
}
