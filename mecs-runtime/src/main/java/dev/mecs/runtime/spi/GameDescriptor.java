package dev.mecs.runtime.spi;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.UniqueID;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole game, as its generated registry puts it together. */
public final class GameDescriptor implements GameRegistry {
    /** Changes whenever code generated for one version would not work with another. */
    public static final int SPI_VERSION = 7;

    private final String name;
    private final int ticksPerSecond;
    private final List<RecordFactory<?>> records;
    private final List<QueryFactory<?>> queries;
    private final List<MethodDescriptor> methods;
    private final Map<Class<?>, String> resourceNames;
    private final Map<String, Prefab> prefabs;
    private final Set<String> unchecked;
    private final boolean makesVisibleTo;
    private final PredictionDescriptor prediction;
    private final List<String> faults;
    private final Map<String, List<Integer>> positionsByName = new HashMap<>();

    private @Nullable Schema schema;

    private GameDescriptor(Builder builder) {
        name = builder.name;
        ticksPerSecond = builder.ticksPerSecond;
        records = List.copyOf(builder.records);
        queries = List.copyOf(builder.queries);
        methods = List.copyOf(builder.ordered);
        resourceNames = Map.copyOf(builder.resourceNames);
        prefabs = Collections.unmodifiableMap(new LinkedHashMap<>(builder.prefabs));
        unchecked = Set.copyOf(builder.unchecked);
        makesVisibleTo = builder.makesVisibleTo;
        prediction = new PredictionDescriptor(
                List.copyOf(builder.predictedMethods),
                List.copyOf(builder.predictedTypes),
                List.copyOf(builder.predictedByEveryone));
        faults = List.copyOf(builder.faults);
        for (int position = 0; position < methods.size(); position++) {
            MethodDescriptor method = methods.get(position);
            index(method.name(), position);
            if (method.trigger() instanceof Trigger.EachTick step
                    && !step.system().equals(method.name())) {
                index(step.system(), position);
            }
        }
    }

    private void index(String canonicalName, int position) {
        int start = 0;
        do {
            String suffix = canonicalName.substring(start);
            List<Integer> positions = positionsByName.get(suffix);
            if (positions == null) {
                positions = new ArrayList<>(1);
                positionsByName.put(suffix, positions);
            }
            positions.add(position);
            start = canonicalName.indexOf('.', start) + 1;
        } while (start > 0);
    }

    /** Casts a registry that a user gave. */
    public static GameDescriptor of(GameRegistry registry) {
        if (registry instanceof GameDescriptor game) {
            return game;
        }
        throw new IllegalArgumentException(
                registry + " is no generated registry. For an @EcsGame class Bounce, give BounceRegistry.get().");
    }

    public static Builder builder(String name, int spiVersion, int ticksPerSecond) {
        return new Builder(name, spiVersion, ticksPerSecond);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int ticksPerSecond() {
        return ticksPerSecond;
    }

    @Override
    public List<String> systems() {
        List<String> names = new ArrayList<>();
        for (MethodDescriptor method : methods) {
            if (method.trigger() instanceof Trigger.EachTick) {
                names.add(displayName(method));
            }
        }
        return List.copyOf(names);
    }

    @Override
    public List<Method> describeMethods() {
        return methods.stream().map(this::describe).toList();
    }

    @Override
    public Map<String, List<String>> describeReplication() {
        Map<String, List<String>> described = new LinkedHashMap<>();
        for (RecordFactory<?> record : records) {
            List<String> words =
                    record instanceof ComponentFactory<?> component ? component.describeReplication() : List.of();
            if (!words.isEmpty()) described.put(record.canonicalName(), words);
        }
        return Collections.unmodifiableMap(described);
    }

    private Method describe(MethodDescriptor method) {
        Set<Class<?>> reads = new LinkedHashSet<>();
        Set<Class<?>> writes = new LinkedHashSet<>();
        for (Parameter parameter : method.parameters()) {
            for (Parameter part : parameter.parts()) {
                if (part instanceof Parameter.Access access && !access.previous()) {
                    (access.writes() ? writes : reads).add(access.component().type());
                } else if (part instanceof Parameter.Shared shared) {
                    reads.add(shared.type());
                } else if (part instanceof Parameter.Built built) {
                    writes.add(built.type());
                }
            }
        }
        Method.Kind kind = Method.Kind.STARTUP;
        String system = "";
        Class<?> subject = null;
        if (method.trigger() instanceof Trigger.EachTick step) {
            kind = Method.Kind.SYSTEM;
            system = systemName(method, step);
        } else if (method.trigger() instanceof Trigger.OnMessage trigger) {
            kind = Method.Kind.INTERPRETER;
            subject = trigger.message().type();
        } else if (method.trigger() instanceof Trigger.OnDifference trigger) {
            kind = Method.Kind.OBSERVER;
            subject = trigger.component().type();
        }
        return new Method(
                displayName(method),
                kind,
                system,
                subject,
                List.copyOf(reads),
                List.copyOf(writes),
                method.describeConditions(),
                method.describeIndexes());
    }

    private String systemName(MethodDescriptor method, Trigger.EachTick step) {
        if (step.system().equals(method.name())) {
            return displayName(method);
        }
        String simple = step.system().substring(step.system().lastIndexOf('.') + 1);
        return Objects.equals(positionsByName.get(simple), positionsByName.get(step.system())) ? simple : step.system();
    }

    @Override
    public UniqueID idOf(Class<?> type) {
        for (RecordFactory<?> record : records) {
            if (record.type() == type) return record.id();
        }
        for (QueryFactory<?> query : queries) {
            if (query.type() == type) return query.id();
        }
        throw outside(type);
    }

    @Override
    public UniqueID idOf(String method) {
        List<Integer> positions = positionsOf(method);
        MethodDescriptor first = methods.get(positions.get(0));
        if (!endsWith(first.name(), method)) {
            throw new IllegalArgumentException(
                    method + " is a class of steps. Name one, such as " + displayName(first) + ".");
        }
        return first.id();
    }

    @Override
    public Map<String, Prefab> prefabs() {
        return prefabs;
    }

    /** The components and messages. */
    public List<RecordFactory<?>> records() {
        return records;
    }

    /** The components and messages, in the same order, as tools see them. It is made on first use. */
    public synchronized Schema schema() {
        if (schema == null) {
            checkCurrent();
            Set<String> toggled = records.stream()
                    .filter(record -> record instanceof ComponentFactory<?> component && component.toggled())
                    .map(RecordFactory::canonicalName)
                    .collect(Collectors.toSet());
            Map<String, Integer> history = new HashMap<>();
            for (RecordFactory<?> record : records) {
                if (record instanceof ComponentFactory<?> component && component.history() > 0) {
                    history.put(record.canonicalName(), component.history());
                }
            }
            List<TypeSchema> types = records.stream().map(RecordFactory::schema).toList();
            schema = new Schema(name, types, writers(), toggled, history);
        }
        return schema;
    }

    private Map<String, String> writers() {
        Map<String, String> writers = new LinkedHashMap<>();
        for (Method method : describeMethods()) {
            for (Class<?> written : method.writes()) {
                for (RecordFactory<?> record : records) {
                    if (method.kind() == Method.Kind.SYSTEM && record.type() == written) {
                        writers.put(record.canonicalName(), method.system());
                    }
                }
            }
        }
        return writers;
    }

    /**
     * The name under which a resource's fingerprint is stored and sent: its binary name when the game was compiled. The
     * compiler never saw a type that no method takes, so that has only its present name.
     */
    public String resourceName(Class<?> type) {
        return resourceNames.getOrDefault(type, type.getName());
    }

    public List<QueryFactory<?>> queries() {
        return queries;
    }

    /** Every method. Those of one kind are in the order in which one thread runs them. */
    public List<MethodDescriptor> methods() {
        return methods;
    }

    /** Whether the method may depend on more than its parameters, since the compiler did not check all that it runs. */
    public boolean isUnchecked(MethodDescriptor method) {
        return unchecked.contains("*") || unchecked.contains(method.name());
    }

    /** Whether the compiler saw the simulation's code make a {@code VisibleTo}. */
    public boolean makesVisibleTo() {
        return makesVisibleTo;
    }

    public PredictionDescriptor prediction() {
        return prediction;
    }

    /** The name that users see: the short one, unless another method has it too. */
    public String displayName(MethodDescriptor method) {
        List<Integer> namesakes = positionsByName.getOrDefault(method.shortName(), List.of());
        return namesakes.size() == 1 ? method.shortName() : method.name();
    }

    /** The positions in {@link #methods} of the method, or of the steps of the class, that a user named. */
    public List<Integer> positionsOf(String method) {
        Map<String, List<Integer>> meanings = new TreeMap<>();
        for (int position : positionsByName.getOrDefault(method, List.of())) {
            MethodDescriptor found = methods.get(position);
            String meaning = !endsWith(found.name(), method) && found.trigger() instanceof Trigger.EachTick step
                    ? step.system()
                    : found.name();
            meanings.putIfAbsent(meaning, new ArrayList<>());
            Objects.requireNonNull(meanings.get(meaning)).add(position);
        }
        if (meanings.isEmpty()) {
            throw new IllegalArgumentException(name + " has no method " + method + ". Name one of "
                    + methods.stream().map(this::displayName).toList() + ".");
        }
        if (meanings.size() > 1 && !meanings.containsKey(method)) {
            throw new IllegalArgumentException(method + " is ambiguous. Name one of " + meanings.keySet() + ".");
        }
        return meanings.getOrDefault(method, meanings.values().iterator().next());
    }

    private static boolean endsWith(String canonicalName, String suffix) {
        return canonicalName.equals(suffix) || canonicalName.endsWith(".".concat(suffix));
    }

    /** The failure for a type that the game does not have. */
    public IllegalArgumentException outside(Class<?> type) {
        for (RecordFactory<?> record : records) {
            if (record.type() != type && record.type().getName().equals(type.getName())) {
                return new IllegalArgumentException(type.getSimpleName() + " is from another class loader than the"
                        + " game's. After a reload, use the new version of the class.");
            }
            if (type.isInterface() && type.getSimpleName().matches(Pattern.quote(record.name()) + "(Reader|Writer)")) {
                return new IllegalArgumentException(
                        type.getSimpleName() + " is only for parameters. Here, give " + record.name() + ".class.");
            }
        }
        return new IllegalArgumentException(type.getTypeName() + " is not in the game " + name
                + ". Annotate it with @Component, @Message or @Query, and declare it in a module's"
                + " package or add it to @EcsGame(include = ...).");
    }

    /** Refuses generated code that does not fit this runtime, or whose parts come from different builds. */
    public void checkCurrent() {
        if (!faults.isEmpty()) {
            throw new IllegalStateException("The generated code of " + name + " is out of date: " + faults.get(0)
                    + ". Rebuild the whole game, with the same version of mecs-processor and mecs-runtime.");
        }
    }

    /** Collects what a generated registry lists. */
    public static final class Builder {
        private final String name;
        private final int ticksPerSecond;
        private final List<RecordFactory<?>> records = new ArrayList<>();
        private final List<QueryFactory<?>> queries = new ArrayList<>();
        private final Map<String, MethodDescriptor> declared = new HashMap<>();
        private final List<MethodDescriptor> ordered = new ArrayList<>();
        private final Map<Class<?>, String> resourceNames = new HashMap<>();
        private final Map<String, Prefab> prefabs = new LinkedHashMap<>();
        private final List<String> unchecked = new ArrayList<>();
        private final List<String> faults = new ArrayList<>();
        private final List<String> predictedMethods = new ArrayList<>();
        private final List<RecordFactory<?>> predictedTypes = new ArrayList<>();
        private final List<RecordFactory<?>> predictedByEveryone = new ArrayList<>();
        private boolean makesVisibleTo;

        private Builder(String name, int spiVersion, int ticksPerSecond) {
            this.name = name;
            this.ticksPerSecond = ticksPerSecond;
            checkVersion("its registry", spiVersion);
        }

        private void checkVersion(String part, int spiVersion) {
            if (spiVersion != SPI_VERSION) {
                faults.add(
                        part + " was generated for SPI version " + spiVersion + ", but the runtime has " + SPI_VERSION);
            }
        }

        public void type(RecordFactory<?> factory) {
            records.add(factory);
        }

        public void type(QueryFactory<?> factory) {
            queries.add(factory);
        }

        /** Adds a module, which had {@code fingerprint} when the game was checked and ordered. */
        public void module(ModuleDescriptor module, long fingerprint) {
            checkVersion(module.name(), module.spiVersion());
            expect(module.name(), module.fingerprint(), fingerprint);
            for (MethodDescriptor method : module.methods()) {
                declared.put(method.name(), method);
            }
        }

        /** Adds the binary names that resource types had when they were compiled. */
        public void resources(Map<Class<?>, String> names) {
            resourceNames.putAll(names);
        }

        /** Adds the constants of a prefab file's enum. */
        public <P extends Enum<P> & Prefab> void prefabs(String canonicalName, P[] constants) {
            for (P constant : constants) {
                prefabs.put(canonicalName + "." + constant.name(), constant);
            }
        }

        /** Notes whether something that the registry lists is still as it was when the game was checked and ordered. */
        public void expect(String part, long actualFingerprint, long expectedFingerprint) {
            if (actualFingerprint != expectedFingerprint) {
                faults.add(part + " has changed since the registry was generated");
            }
        }

        /** Puts a module's method next in the order. */
        public void method(String canonicalName) {
            MethodDescriptor method = declared.get(canonicalName);
            if (method == null) {
                faults.add(canonicalName + " is gone");
            } else {
                ordered.add(method);
            }
        }

        /** Says that clients run a method ahead. */
        public void predict(String canonicalName) {
            predictedMethods.add(canonicalName);
        }

        /** Says that clients predict a type, and perhaps that all of them predict each entity that has it. */
        public void predict(RecordFactory<?> type, boolean everyone) {
            predictedTypes.add(type);
            if (everyone) predictedByEveryone.add(type);
        }

        /** Names the methods that reach code which MECS008 did not check, with spaces between. {@code *} is all. */
        public void unchecked(String canonicalNames) {
            unchecked.addAll(List.of(canonicalNames.split(" ", -1)));
        }

        public void makesVisibleTo(boolean makes) {
            makesVisibleTo = makes;
        }

        /** Notes that a class which the registry lists is gone, or no longer fits. */
        public void failed(LinkageError error) {
            faults.add(
                    0, "loading it gave " + (error.getCause() instanceof IllegalStateException cause ? cause : error));
        }

        public GameDescriptor build() {
            return new GameDescriptor(this);
        }
    }
}
