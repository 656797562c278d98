package dev.mecs.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.mecs.runtime";
    private static final String MEMORY = ROOT + ".internal.memory";
    private static final String BYTES = ROOT + ".bytes";
    private static final String QUIC = ROOT + ".internal.net.quic";

    private static final int MAX_CLASSES = 22;

    /** Each may use only those before it. */
    private static final List<String> PACKAGES = List.of(
            ROOT + ".internal.service",
            ROOT + ".internal.prefab",
            ROOT,
            ROOT + ".schema",
            ROOT + ".spi",
            ROOT + ".internal.dev",
            MEMORY,
            ROOT + ".internal.concurrent",
            ROOT + ".internal.codec",
            ROOT + ".internal.change",
            ROOT + ".internal.storage",
            ROOT + ".internal.tracking",
            ROOT + ".internal.timer",
            ROOT + ".internal.history",
            ROOT + ".internal.sorting",
            ROOT + ".internal.spatial",
            ROOT + ".internal.index",
            ROOT + ".internal.query",
            ROOT + ".internal.command",
            ROOT + ".internal.checkpoint",
            ROOT + ".internal.schedule.setup",
            ROOT + ".internal.schedule.stats",
            ROOT + ".internal.schedule.staging",
            ROOT + ".internal.schedule",
            ROOT + ".internal.snapshot",
            ROOT + ".internal.migration",
            ROOT + ".internal.recording",
            ROOT + ".internal.delta",
            ROOT + ".internal.sight",
            ROOT + ".internal.replication",
            ROOT + ".internal.view",
            ROOT + ".internal.input",
            ROOT + ".internal.prediction",
            ROOT + ".internal.engine",
            ROOT + ".internal.rollback",
            ROOT + ".internal.net.impair",
            ROOT + ".internal.net.fragment",
            ROOT + ".internal.net.congestion",
            ROOT + ".internal.net.protocol",
            QUIC,
            ROOT + ".internal.net.agones",
            ROOT + ".net",
            ROOT + ".internal.net.server.seat",
            ROOT + ".internal.net.server.save",
            ROOT + ".internal.net.server",
            ROOT + ".internal.net.client",
            BYTES);

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(ROOT);

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).collect(Collectors.toSet()))
                .containsExactlyElementsIn(PACKAGES);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < PACKAGES.size() - 1; i++) {
            String[] later = PACKAGES.subList(i + 1, PACKAGES.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(PACKAGES.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CLASSES);
        }
    }

    /** These find an enum's values() or a class by name, which an obfuscator changes. */
    @Test
    void nothingFindsEnumConstantsOrServicesByReflection() {
        Pattern reflective =
                Pattern.compile("java.util.(EnumMap|EnumSet|ServiceLoader)\\..*|.*\\.getEnumConstants\\(\\)"
                        + "|dev\\.mecs\\..*\\.valueOf\\(java.lang.String\\)");

        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .filter(call -> reflective
                                .matcher(call.getTarget().getFullName())
                                .matches()))
                .isEmpty();
    }

    /**
     * ProGuard's -allowaccessmodification gives such a method package access, which the JVM refuses in an interface.
     */
    @Test
    void noOtherClassCallsAnInterfacesPrivateMethod() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isInterface)
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.getModifiers().contains(JavaModifier.PRIVATE))
                        .flatMap(method -> method.getAccessesToSelf().stream())
                        .filter(call -> !call.getOriginOwner().equals(call.getTargetOwner())))
                .isEmpty();
    }

    @Test
    void anInternalPackageIsSmallEnoughToSurvey() {
        Map<String, Long> sizes = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(sizes.keySet().stream().filter(name -> name.contains(".internal.") && sizes.get(name) > MAX_CLASSES))
                .isEmpty();
    }

    @Test
    void thePublicNetPackageHoldsOnlyItsApi() {
        classes()
                .that()
                .resideInAPackage(ROOT + ".net")
                .and()
                .areTopLevelClasses()
                .and()
                .doNotHaveSimpleName("package-info")
                .should()
                .bePublic()
                .check(CLASSES);
    }

    @Test
    void onlyTheMemoryPackageUsesChronicleCoreOrUnsafe() {
        noClasses()
                .that()
                .resideOutsideOfPackage(MEMORY)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("net.openhft.chronicle.core..", "sun..")
                .check(CLASSES);
    }

    @Test
    void onlyTheBytesPackageUsesChronicleBytes() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BYTES)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.openhft.chronicle.bytes..")
                .check(CLASSES);
    }

    @Test
    void onlyTheQuicPackageUsesNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage(QUIC)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(CLASSES);
    }

    @Test
    void chronicleIsInNoOtherPublicSignature() {
        Set<String> packages = CLASSES.stream()
                .filter(type -> !type.getPackageName().equals(BYTES))
                .flatMap(ArchitectureTest::exposedTypes)
                .map(JavaClass::getPackageName)
                .collect(Collectors.toSet());

        assertThat(packages).contains("java.util");
        assertThat(packages.stream().filter(name -> name.startsWith("net.openhft") || name.startsWith("sun.")))
                .isEmpty();
    }

    private static Stream<JavaClass> exposedTypes(JavaClass type) {
        Stream<JavaClass> supertypes =
                Stream.concat(type.getAllRawSuperclasses().stream(), type.getAllRawInterfaces().stream());
        return Stream.concat(
                supertypes,
                type.getMembers().stream()
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                                || member.getModifiers().contains(JavaModifier.PROTECTED))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()));
    }
}
