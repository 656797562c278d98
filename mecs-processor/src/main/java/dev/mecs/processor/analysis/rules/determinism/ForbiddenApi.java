package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.processor.analysis.callgraph.CallPath;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.rules.Violation;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The members of the JDK that the simulation must not use, grouped by the reason. Each constant has the reason and the
 * fix for the diagnostic, and then regular expressions.
 *
 * <p>A pattern matches the start of {@code owner.name(descriptor)}, with the leading {@code java/} left out. The first
 * constant that matches is reported. In a fix, {@code %s} stands for the member's name.
 */
enum ForbiddenApi {
    TRANSCENDENTAL(
            "its result differs between machines",
            "Use StrictMath.%s, which gives the same bits everywhere.",
            "lang/Math\\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot)\\("),
    NAN_SIGN(
            "it shows the sign of a NaN, which differs between machines",
            "Use StrictMath.%s, which takes every NaN as positive.",
            "lang/Math\\.copySign\\("),
    NAN_BITS(
            "it shows the bits of a NaN, which differ between machines",
            "Use Float.floatToIntBits or Double.doubleToLongBits, which give every NaN the same bits.",
            "lang/(Float\\.floatToRawIntBits|Double\\.doubleToRawLongBits)\\("),
    UNSEEDED(
            "it gives other numbers in every run",
            "Take an Rng parameter, and draw from that.",
            "lang/(Strict)?Math\\.random\\(",
            "util/(Splittable)?Random\\.<init>\\(\\)",
            "util/(concurrent/ThreadLocalRandom\\.|UUID\\.randomUUID\\(|random/RandomGeneratorFactory\\.)",
            "util/random/RandomGenerator[$\\w]*\\.(of|getDefault)\\(",
            "util/Collections\\.shuffle\\(Ljava/util/List;\\)",
            "security/SecureRandom\\."),
    UNSPECIFIED_ALGORITHM(
            "its algorithm differs between versions of the JDK",
            "Take an Rng parameter, and draw from that.",
            "util/random/RandomGenerator[$\\w]*\\.(next(?!Long\\(\\))|ints|longs|doubles|equiDoubles)",
            "util/(Splittable)?Random\\.(next(Int\\(II|Long\\(J|Float\\(F|Double\\(D|Gaussian\\(D|Exponential)"
                    + "|(ints|longs|doubles|equiDoubles)\\()",
            "util/SplittableRandom\\.next(Int\\(I|Float|Gaussian)"),
    IDENTITY(
            "it differs in every run",
            "Use a number from the game's state, such as entity.index() or an enum's ordinal().",
            "lang/System\\.identityHashCode\\(",
            "util/Objects\\.toIdentityString\\("),
    CLOCK(
            "the clock differs in every run",
            "Take a Tick parameter: number() counts ticks, and seconds() is the time between two runs.",
            "lang/System\\.(nanoTime|currentTimeMillis)\\(",
            "time/[/\\w]+\\.(now|dateNow)\\(",
            "time/(Clock|InstantSource)\\.(system|tick|millis|instant)",
            "util/(Date\\.<init>\\(\\)|Calendar\\.getInstance\\(|GregorianCalendar\\.<init>\\((\\)|L))"),
    PARALLEL(
            "the order of its work differs in every run",
            "Use a sequential stream or a loop. MECS itself spreads systems over threads.",
            "util/[/\\w]+\\.(parallel|parallelStream|parallelPrefix|parallelSetAll)\\(",
            "util/stream/StreamSupport\\.",
            "util/concurrent/ConcurrentHashMap\\.(forEach|reduce|search)\\w*\\(J"),
    THREADS(
            "threads are scheduled differently in every run",
            "Do the work in the system itself: MECS spreads systems over threads. For a buffer, take a @Scratch"
                    + " parameter.",
            "lang/(Thread(Group|Local|\\$\\w+)?|InheritableThreadLocal)\\.",
            "[/$\\w]+\\.(wait\\((J|JI)?\\)|notify(All)?\\(\\))V",
            "util/Timer\\.",
            "util/concurrent/(\\w*(Executor|Future|ForkJoin|Recursive|Completion)\\w*|CountDownLatch|CyclicBarrier"
                    + "|Phaser|Semaphore|Exchanger|locks/(LockSupport|Condition))\\.",
            "util/concurrent/TimeUnit\\.(sleep|timed)"),
    LOCALE(
            "the default locale differs between machines",
            "Give it a locale, as in String.format(Locale.ROOT, ...). For case, use dev.mecs.runtime.Ascii.",
            "lang/String\\.(to(Upper|Lower)Case\\(\\)|format\\(Ljava/lang/String;|formatted\\()",
            "io/Print(Stream|Writer)\\.(printf|format)\\(Ljava/lang/String;",
            "util/Locale\\.[gs]etDefault\\(",
            "(util/Formatter|text/\\w+Format(Symbols)?)\\.(<init>|get\\w*Instance)" + "\\((?!.*(Locale|Symbols);.*\\))",
            "text/MessageFormat\\.format\\(Ljava/lang/String;",
            "time/format/DateTimeFormatter\\.(ofPattern\\(Ljava/lang/String;\\)|ofLocalized)"),
    FLOAT_TEXT(
            "a float or a double as text has other digits under other versions of the JDK",
            "Use Decimals.toString(value) or Decimals.toString(value, places), from dev.mecs.runtime. Or keep the"
                    + " number, and let a view format it.",
            "lang/(Float|Double)\\.toString\\(",
            "lang/(String\\.valueOf|StringBu(ilder|ffer)\\.(append|insert))\\(I?[FD]\\)",
            "util/Arrays\\.toString\\(\\[[FD]\\)",
            "io/Print(Stream|Writer)\\.print(ln)?\\([FD]\\)",
            "math/BigDecimal\\.valueOf\\(D\\)",
            "text/\\w+Format\\.format\\(D"),
    UNICODE(
            "Unicode's tables differ between versions of the JDK",
            "Use dev.mecs.runtime.Ascii, which has isLetter, toUpperCase, toLowerCase, equalsIgnoreCase and more. In a"
                    + " pattern, list the characters, as in [A-Za-z].",
            "lang/Character\\.(is(Letter|Alphabetic|Defined|Ideographic|(Upper|Lower|Title)Case|Java|Unicode|Identifier"
                    + "|Mirrored|Emoji|Extended)|(isDigit|digit)\\(I|to(Upper|Lower|Title)Case|codePointOf"
                    + "|get(Type|Name|NumericValue|Directionality))",
            "lang/Character\\$Unicode\\w+\\.of\\(",
            "lang/String\\.(to(Upper|Lower)Case|(equals|compareTo)IgnoreCase|regionMatches\\(Z|CASE_INSENSITIVE_ORDER)",
            "(text/(Normalizer|Bidi)|net/IDN)\\.",
            "text/(Collator|BreakIterator)\\.get\\w*Instance"),
    CHARSET(
            "the default charset differs between machines",
            "Give it a charset, such as StandardCharsets.UTF_8.",
            "lang/String\\.(getBytes\\(\\)|<init>\\(\\[B(II)?\\))",
            "nio/charset/Charset\\.defaultCharset\\(",
            "(io/(InputStreamReader|OutputStreamWriter|PrintStream|PrintWriter)|util/Scanner)"
                    + "\\.<init>\\(Ljava/io/(In|Out)putStream;Z?\\)",
            "io/ByteArrayOutputStream\\.toString\\(\\)"),
    INPUT_OUTPUT(
            "I/O differs between machines, and happens again or not at all when a tick is replayed or skipped",
            "Load data in the host, and pass it as a @Resource or a message. To print or save, send a message with"
                    + " Commands.send, and let the host act on it.",
            "lang/System\\.((in|out|err)L|(console|getLogger|set(In|Out|Err)|load(Library)?|exit)\\()",
            "lang/(System\\$Logger|IO|Process(Builder|Handle)?)\\.",
            "lang/(Class|ClassLoader|Module)\\.get(System)?Resource",
            "[/$\\w]+\\.printStackTrace\\(\\)",
            "io/(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile|Console)\\.",
            "io/File\\.(?!<init>|getName|getPath|getParent|toPath|toString|equals|compareTo)",
            "(io/Print(Stream|Writer)|util/Scanner)\\.<init>\\(Ljava/(io/File|nio/file/Path);",
            "io/Print(Stream|Writer)\\.<init>\\(Ljava/lang/String;",
            "(nio/file/(Files|FileSystems?|WatchService)|nio/channels/\\w+|util/(zip/Zip|jar/Jar)File)\\.",
            "util/(logging/\\w+|prefs/\\w+|ResourceBundle|ServiceLoader)\\.",
            "(net/(?!URI\\.|URL(En|De)coder)|sql/(DriverManager|Connection|\\w*Statement|ResultSet)\\.)"),
    PROPERTY(
            "it depends on the JVM's settings",
            "Read it in the host, and pass the value as a @Resource or a message.",
            "lang/(System\\.getProperty|Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)\\(",
            "lang/Class\\.desiredAssertionStatus\\("),
    ENVIRONMENT(
            "it depends on the machine or the JVM's settings",
            "Read it in the host, and pass the value as a @Resource or a message.",
            "lang/System\\.(getenv|[gs]etPropert(y|ies)|clearProperty|lineSeparator|gc)\\(",
            "lang/(Runtime\\.|management/|StackWalker\\.|\\w*(Throwable|Exception|Error)\\.getStackTrace\\()",
            "(nio/ByteOrder\\.nativeOrder|time/ZoneId\\.systemDefault|util/TimeZone\\.getDefault)\\("),
    COLLECTOR(
            "what it holds depends on when the garbage collector runs",
            "Hold the object with an ordinary reference.",
            "(lang/ref/(Weak|Soft|Phantom)?Reference|util/WeakHashMap)\\."),
    REFLECTION(
            "what it runs or reads cannot be checked",
            "Call the method or read the field directly, or through an interface or a lambda.",
            "lang/(reflect/(Method\\.invoke|Constructor\\.newInstance|Proxy\\.newProxyInstance)"
                    + "|Class\\.newInstance)\\(",
            "lang/reflect/Field\\.[gs]et\\w*\\(Ljava/lang/Object;",
            "lang/Class\\.get(Declared)?(Fields|Methods|Constructors)\\(",
            "lang/(invoke/(MethodHandle\\.invoke|VarHandle\\.|MethodHandleProxies\\.)|foreign/Linker\\.)",
            "io/ObjectInputStream\\.",
            "(sun|jdk/internal)/misc/Unsafe\\."),
    /** Native methods outside the JDK. Those of the JDK are matched by name, like its other methods. */
    NATIVE(
            "what it does cannot be checked",
            "Do the work in Java, or in the host, which sends the result as a message.");

    private final String why;
    private final String fix;
    private final String regex;

    ForbiddenApi(String why, String fix, String... patterns) {
        this.why = why;
        this.fix = fix;
        regex = patterns.length == 0 ? "(?!)" : "(?:java/)?+(?:" + String.join("|", patterns) + ")";
    }

    /** Returns a caching function from a member of the JDK to the constant that forbids it. */
    static Function<Member, Optional<ForbiddenApi>> finder() {
        Map<ForbiddenApi, Pattern> patterns = new EnumMap<>(ForbiddenApi.class);
        Arrays.stream(values()).forEach(api -> patterns.put(api, Pattern.compile(api.regex)));
        Map<Member, Optional<ForbiddenApi>> known = new HashMap<>();
        return member -> known.computeIfAbsent(
                member,
                key -> patterns.entrySet().stream()
                        .filter(entry ->
                                entry.getValue().matcher(key.fullName()).lookingAt())
                        .map(Map.Entry::getKey)
                        .findFirst());
    }

    /** Whether it can only change some text, which does no harm in an exception's message. */
    boolean isOnlyText() {
        return this == LOCALE || this == CHARSET || this == FLOAT_TEXT || this == UNICODE;
    }

    Violation at(CallPath path, String what) {
        return new Violation(path, what, why, fix.replace("%s", path.operation().name()) + forBuilders(path.root()));
    }

    /** Some fixes ask for a parameter that a system which builds a resource may not take. */
    private String forBuilders(MethodCode root) {
        boolean needsParameter =
                this == UNSEEDED || this == UNSPECIFIED_ALGORITHM || this == CLOCK || this == INPUT_OUTPUT;
        boolean builds = root.owner().entries().stream()
                .filter(entry -> entry.site().method().equals(root))
                .flatMap(entry -> entry.parameterAnnotations().stream())
                .anyMatch(annotations -> annotations.contains("Builds"));
        return needsParameter && builds
                ? " But " + root.label() + " @Builds a resource, so it cannot take Rng, Tick or Commands. Do that in"
                        + " another system, and pass values in a component."
                : "";
    }
}
