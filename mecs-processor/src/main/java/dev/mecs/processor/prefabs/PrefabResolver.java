package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.model.PrefabFile.Node;
import dev.mecs.processor.model.PrefabFile.Part;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.RejectedException;
import dev.mecs.processor.parse.UnresolvedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns the JSON of all prefab files and rows into their components and children, following {@code @extends}. What is
 * invalid is reported and left out, so that one build shows all the mistakes and none of them twice.
 */
public final class PrefabResolver {
    private static final String EXTENDS = "@extends";
    private static final String CHILDREN = "@children";

    // The runtime's Prefab has the same two limits.
    private static final int MAX_DEPTH = 64;
    private static final int MAX_ENTITIES = 65_536;

    /** Bounds the recursion through bases and children together. */
    private static final int MAX_NESTING = 200;

    private record Name(PrefabSource source, String constant) {}

    private final List<PrefabSource> sources;
    private final Declarations declarations;
    private final Map<PrefabSource, ComponentNames> componentNames = new HashMap<>();
    private final Map<Name, Node> resolved = new HashMap<>();
    private final List<Name> open = new ArrayList<>();
    private int nesting;

    private PrefabResolver(List<PrefabSource> sources, Declarations declarations) {
        this.sources = sources;
        this.declarations = declarations;
    }

    /**
     * The files, in the same order.
     *
     * @throws UnresolvedException if one names a component that a later round may bring
     */
    public static List<PrefabFile> resolve(List<PrefabSource> sources, Declarations declarations) {
        PrefabResolver resolver = new PrefabResolver(sources, declarations);
        return sources.stream().map(resolver::resolve).toList();
    }

    private PrefabFile resolve(PrefabSource source) {
        FileRules rules = new FileRules(source, declarations);
        Map<String, Node> prefabs = new LinkedHashMap<>();
        source.prefabs().forEach((constant, json) -> {
            Node node = resolve(new Name(source, constant));
            source.enter(constant);
            prefabs.put(constant, source.attempt(() -> rules.check(constant, node, json)) ? node : Node.EMPTY);
        });
        return new PrefabFile(source.type(), prefabs);
    }

    private Node resolve(Name name) {
        Node node = resolved.get(name);
        if (node == null) {
            open.add(name);
            String outer = name.source().enter(name.constant());
            node = entity(
                    name.source(),
                    Objects.requireNonNull(name.source().prefabs().get(name.constant())),
                    true);
            name.source().enter(outer);
            open.remove(open.size() - 1);
            resolved.put(name, node);
        }
        return node;
    }

    private Node entity(PrefabSource source, JsonValue json, boolean named) {
        if (source.hasEnoughErrors() || !source.attempt(json::members)) return Node.EMPTY;
        Map<ClassRef, Part> components = new LinkedHashMap<>();
        List<Node> children = new ArrayList<>();
        nesting++;
        json.find(EXTENDS)
                .ifPresent(name -> source.attempt(() -> {
                    Node base = named(source, name);
                    base.components()
                            .forEach(part -> components.put(part.record().type(), part));
                    children.addAll(base.children());
                }));
        Map<ClassRef, JsonValue> given = new HashMap<>();
        json.members().forEach((key, member) -> {
            if (source.hasEnoughErrors()) return;
            source.attempt(() -> {
                if (key.equals(CHILDREN)) {
                    member.items().forEach(child -> source.attempt(() -> children.add(child(source, child))));
                } else if (key.startsWith("@")) {
                    checkKey(key, member, named);
                } else {
                    Part part = component(source, key, member, components, given);
                    components.put(part.record().type(), part);
                }
            });
        });
        nesting--;
        return node(source, json, List.copyOf(components.values()), children);
    }

    private static void checkKey(String key, JsonValue at, boolean named) {
        List<String> keys = named ? List.of(EXTENDS, CHILDREN, PrefabSource.FORMERLY) : List.of(EXTENDS, CHILDREN);
        if (!keys.contains(key)) {
            throw new PrefabException(
                    at, "There is no key " + JsonValue.quote(key) + " here.", PrefabException.suggest(key, keys, ""));
        }
    }

    private Part component(
            PrefabSource source,
            String name,
            JsonValue fields,
            Map<ClassRef, Part> inherited,
            Map<ClassRef, JsonValue> given) {
        if (List.of(EXTENDS, CHILDREN).contains("@" + name)) {
            throw new PrefabException(
                    fields, "There is no component \"" + name + "\".", "Did you mean \"@" + name + "\"?");
        }
        RecordModel record = componentNames
                .computeIfAbsent(source, key -> new ComponentNames(declarations, source))
                .find(name, fields);
        JsonValue earlier = given.putIfAbsent(record.type(), fields);
        if (earlier != null) {
            throw JsonValue.repeated(record.name(), fields.position(), earlier.position());
        }
        Part base = inherited.get(record.type());
        return new Part(
                record,
                FieldValues.read(record.shape(), fields, base == null ? Map.of() : base.fields(), record.name()));
    }

    /** A child that is only a name stands for that prefab. */
    private Node child(PrefabSource source, JsonValue json) {
        checkNesting(json);
        Node child = json.isText() ? named(source, json) : entity(source, json, false);
        if (child.components().stream()
                .anyMatch(part -> part.record().type().canonicalName().equals(ClassRef.API + ".ChildOf"))) {
            throw new PrefabException(
                    json, "The child has a ChildOf, but its parent is the prefab that holds it.", "Remove ChildOf.");
        }
        return child;
    }

    private static Node node(PrefabSource source, JsonValue json, List<Part> components, List<Node> children) {
        int depth = 1 + children.stream().mapToInt(Node::depth).max().orElse(0);
        long entities = 1 + children.stream().mapToLong(Node::entities).sum();
        if (depth > MAX_DEPTH || entities > MAX_ENTITIES) {
            source.report(new PrefabException(
                    json,
                    depth > MAX_DEPTH
                            ? "The prefab has more than " + MAX_DEPTH + " levels of entities."
                            : "The prefab has more than " + MAX_ENTITIES + " entities.",
                    "Spawn some of them apart, with a ChildOf."));
            return Node.EMPTY;
        }
        Node node = new Node(components, List.copyOf(children), depth, (int) entities);
        return source.attempt(() -> FileRules.checkSize(node, json)) ? node : Node.EMPTY;
    }

    private Node named(PrefabSource source, JsonValue reference) {
        Name name = find(source, reference);
        int start = open.indexOf(name);
        if (start >= 0) {
            throw new PrefabException(
                    reference,
                    "A prefab extends or contains itself: "
                            + Stream.concat(open.subList(start, open.size()).stream(), Stream.of(name))
                                    .map(each -> spelling(each, source))
                                    .collect(Collectors.joining(" -> "))
                            + ".",
                    "Move what they share to a prefab of its own, and extend that.");
        }
        checkNesting(reference);
        return resolve(name);
    }

    private void checkNesting(JsonValue at) {
        if (nesting >= MAX_NESTING) {
            throw new PrefabException(
                    at, "This lies under more than " + MAX_NESTING + " bases and parents.", "Use fewer levels.");
        }
    }

    /** A prefab of another file has its enum before it, and that enum its package if it is another. */
    private Name find(PrefabSource source, JsonValue reference) {
        String text = reference.string();
        int dot = text.lastIndexOf('.');
        String constant = text.substring(dot + 1);
        for (PrefabSource other : dot < 0 ? List.of(source) : filesNamed(text.substring(0, dot), source)) {
            if (other.prefabs().containsKey(constant)) return new Name(other, constant);
            if (!other.isWhole()) throw new RejectedException();
        }
        List<String> names = sources.stream()
                .flatMap(other -> other.prefabs().keySet().stream().map(each -> new Name(other, each)))
                .filter(name -> !open.contains(name))
                .map(name -> spelling(name, source))
                .toList();
        List<String> namesakes =
                names.stream().filter(name -> name.endsWith("." + constant)).toList();
        throw new PrefabException(
                reference,
                "There is no prefab " + JsonValue.quote(text) + ".",
                PrefabException.suggest(text, namesakes.isEmpty() ? names : namesakes, "Add it, or remove this."));
    }

    private List<PrefabSource> filesNamed(String name, PrefabSource from) {
        return sources.stream()
                .filter(other -> other.type().canonicalName().equals(name)
                        || (isBeside(other, from) && other.type().simpleName().equals(name)))
                .toList();
    }

    private static String spelling(Name name, PrefabSource from) {
        ClassRef type = name.source().type();
        return name.source().equals(from)
                ? name.constant()
                : (isBeside(name.source(), from) ? type.simpleName() : type.canonicalName()) + "." + name.constant();
    }

    private static boolean isBeside(PrefabSource one, PrefabSource other) {
        return one.type().packageName().equals(other.type().packageName());
    }
}
