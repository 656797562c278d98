package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.MecsAnnotation;
import dev.mecs.processor.parse.Mirrors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/**
 * Finds the component that a file names. Any end of a canonical name will do for those of the file's package, of this
 * compilation and of the runtime, and the package's come first. Others need their whole name.
 */
final class ComponentNames {
    private final Declarations declarations;
    private final PrefabSource source;
    private final SortedSet<String> inPackage = new TreeSet<>();
    private final SortedSet<String> all = new TreeSet<>();
    private final SortedSet<String> plainRecords = new TreeSet<>();
    private final Map<String, RecordModel> found = new HashMap<>();

    ComponentNames(Declarations declarations, PrefabSource source) {
        this.declarations = declarations;
        this.source = source;
        Stream.of(
                        declarations.typesIn(source.type().packageName()).stream(),
                        declarations.typesIn(ClassRef.API).stream(),
                        declarations.own().stream().flatMap(name -> declarations.find(name).stream()))
                .flatMap(types -> types)
                .forEach(element -> {
                    ClassRef type = Mirrors.refOf(element);
                    if (!Mirrors.isData(element)) {
                        if (element.getKind() == ElementKind.RECORD) plainRecords.add(type.canonicalName());
                        return;
                    }
                    all.add(type.canonicalName());
                    if (type.packageName().equals(source.type().packageName())) inPackage.add(type.canonicalName());
                });
    }

    RecordModel find(String name, JsonValue at) {
        RecordModel record = found.get(name);
        if (record == null) {
            record = declarations.use(element(name, at), source.locate(at.position()));
            if (record.kind() != RecordModel.Kind.COMPONENT) {
                throw new PrefabException(
                        at,
                        record.name() + " is a " + (record.isMessage() ? "message" : "singleton")
                                + ", which no entity has.",
                        "Remove it. " + (record.isMessage() ? "Send it from code." : "Set it with setSingleton."));
            }
            found.put(name, record);
        }
        return record;
    }

    private TypeElement element(String name, JsonValue at) {
        List<String> matches = matches(name);
        if (matches.size() > 1) {
            throw new PrefabException(
                    at,
                    JsonValue.quote(name) + " is ambiguous: it fits " + Diagnostic.list(matches) + ".",
                    "Give more of the name, as in \"" + shortest(matches.get(0)) + "\".");
        }
        return matches.stream()
                .findFirst()
                .or(() -> Stream.of(name).filter(SourceVersion::isName).findFirst())
                .flatMap(declarations::find)
                .filter(Mirrors::isData)
                .orElseThrow(() -> unknown(name, at));
    }

    private PrefabException unknown(String name, JsonValue at) {
        // Another processor may yet generate it.
        declarations.waitIfPossible();
        for (String plain : endingIn(name, plainRecords)) {
            if (!plain.startsWith(ClassRef.API + ".")) {
                return new PrefabException(at, "The record " + plain + " is no component.", "Mark it @Component.");
            }
        }
        List<String> components = all.stream()
                .filter(each -> MecsAnnotation.COMPONENT.isOn(declarations.element(each)))
                .map(each -> name.contains(".") ? each : shortest(each))
                .toList();
        return new PrefabException(
                at,
                "There is no component " + JsonValue.quote(name) + ".",
                PrefabException.suggest(name, components, "Declare it.")
                        + " One from a library needs its package too.");
    }

    private List<String> matches(String name) {
        if (all.contains(name) && name.contains(".")) return List.of(name);
        List<String> near = endingIn(name, inPackage);
        return near.isEmpty() ? endingIn(name, all) : near;
    }

    private static List<String> endingIn(String name, SortedSet<String> names) {
        return names.stream().filter(each -> ("." + each).endsWith("." + name)).toList();
    }

    /** The shortest end of a canonical name that finds it. */
    private String shortest(String canonicalName) {
        for (int dot = canonicalName.lastIndexOf('.'); dot > 0; dot = canonicalName.lastIndexOf('.', dot - 1)) {
            String end = canonicalName.substring(dot + 1);
            if (matches(end).equals(List.of(canonicalName))) return end;
        }
        return canonicalName;
    }
}
