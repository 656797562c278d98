package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.diagnostics.text.TextPosition;
import dev.mecs.processor.assets.Identifiers;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.PrefabFile;
import dev.mecs.processor.parse.RejectedException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.SourceVersion;

/** One enum's prefabs as JSON, before their components are known. It reports the errors that lie in them. */
public final class PrefabSource {
    static final String FORMERLY = "@formerly";

    /** An enum's constants are made by one method, which has at most 64 KiB. */
    private static final int MAX_PREFABS = 2_000;

    private static final int MAX_FORMER_NAMES = 16;
    private static final int MAX_ERRORS = 25;

    private final PrefabOrigin origin;
    private final Consumer<Diagnostic> reporter;
    private final Map<String, JsonValue> prefabs = new LinkedHashMap<>();
    private final Map<String, List<String>> constants = new LinkedHashMap<>();
    private final Set<String> errors = new HashSet<>();
    private ClassRef type = new ClassRef("", List.of(""));
    private String current = "";
    private boolean whole;

    PrefabSource(PrefabOrigin origin, Consumer<Diagnostic> reporter) {
        this.origin = origin;
        this.reporter = reporter;
    }

    /** The enum that it becomes. */
    public ClassRef type() {
        return type;
    }

    PrefabOrigin origin() {
        return origin;
    }

    /** The enum's constants in order, each with its former names. */
    public Map<String, List<String>> constants() {
        return constants;
    }

    Map<String, JsonValue> prefabs() {
        return prefabs;
    }

    /** Whether all its prefabs were read, so that a name which it lacks is a mistake of its own. */
    boolean isWhole() {
        return whole;
    }

    /** Runs a reader that adds the prefabs, up to any error that stops it. */
    void read(ClassRef enumType, Runnable reader) {
        type = enumType;
        whole = attempt(reader);
    }

    /** Says in which prefab the positions of further errors lie, and returns the one that they lay in. */
    String enter(String prefab) {
        String outer = current;
        current = prefab;
        return outer;
    }

    void add(String name, JsonValue prefab) {
        if (prefabs.size() == MAX_PREFABS) {
            throw new PrefabException(
                    prefab,
                    "One " + origin.noun() + " has at most " + MAX_PREFABS + " prefabs.",
                    "Move this one and the rest to another.");
        }
        attempt(() -> {
            checkName(name, prefab);
            prefabs.put(name, prefab);
            constants.put(name, List.of());
            prefab.find(FORMERLY).ifPresent(names -> constants.put(name, formerNames(names)));
        });
    }

    private void checkName(String name, JsonValue prefab) {
        try {
            Identifiers.plain(name);
        } catch (AssetException e) {
            String valid = name.strip().replaceAll("[^\\p{L}\\p{Nd}_]+", "_");
            throw new PrefabException(
                    prefab,
                    e.summary(),
                    (!valid.equals(name) && SourceVersion.isName(valid) ? "Did you mean \"" + valid + "\"? " : "")
                            + e.fix());
        }
        if (name.equals(PrefabFile.FIELD)
                || name.equals(PrefabFile.definitionsOf(type).simpleName())) {
            throw new PrefabException(prefab, "The name \"" + name + "\" is reserved.", "Choose another.");
        }
    }

    private List<String> formerNames(JsonValue names) {
        List<JsonValue> items = names.isList() ? names.items() : List.of(names);
        if (items.size() > MAX_FORMER_NAMES) {
            throw new PrefabException(
                    names, "A prefab has at most " + MAX_FORMER_NAMES + " former names.", "Drop the oldest.");
        }
        items.forEach(item -> checkName(item.string(), item));
        return items.stream().map(JsonValue::string).toList();
    }

    /** Runs a step, and says whether it passed. A mistake in these prefabs that stops it is reported. */
    boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (PrefabException e) {
            report(e);
        } catch (InvalidJsonException e) {
            report(new PrefabException(e.position(), e.problem(), origin.example()));
        } catch (RejectedException reportedElsewhere) {
            return false;
        }
        return false;
    }

    void report(PrefabException error) {
        TextPosition at = error.position;
        String summary = origin.nameOf(current) + (at.line() > 0 ? ":" + at.line() + ":" + at.column() : "") + ": "
                + error.summary;
        if (!hasEnoughErrors() && errors.add(summary)) {
            reporter.accept(
                    new Diagnostic(Code.MECS018, locate(at), Terminal.sanitize(summary), Terminal.sanitize(error.fix)));
        }
    }

    /** Past this, more would only be slow to find and to read. */
    boolean hasEnoughErrors() {
        return errors.size() >= MAX_ERRORS;
    }

    Location locate(TextPosition position) {
        return origin.locate(current, position);
    }
}
