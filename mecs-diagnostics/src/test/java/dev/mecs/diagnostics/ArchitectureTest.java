package dev.mecs.diagnostics;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The package rules of this module. */
class ArchitectureTest {
    private static final String CLI = "dev.mecs.diagnostics.cli";
    private static final String JSON = "dev.mecs.diagnostics.json";
    private static final String INSPECTOR = "dev.mecs.diagnostics.inspector";

    /** Each package uses only those before it. */
    private static final List<String> ORDER = List.of(
            "dev.mecs.diagnostics",
            "dev.mecs.diagnostics.text",
            "dev.mecs.diagnostics.graph",
            "dev.mecs.diagnostics.rules",
            "dev.mecs.diagnostics.report",
            "dev.mecs.diagnostics.report.drawing",
            "dev.mecs.diagnostics.report.format",
            "dev.mecs.diagnostics.assets",
            JSON,
            INSPECTOR,
            CLI);

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mecs.diagnostics");

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(MAIN);
    }

    @Test
    void noPackageUsesALaterOne() {
        for (int i = 1; i < ORDER.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(ORDER.subList(0, i).toArray(String[]::new))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(ORDER.get(i))
                    .check(MAIN);
        }
    }

    @Test
    void allButTheToolsNeedsOnlyTheJdkAndJackson() {
        classes()
                .that()
                .resideOutsideOfPackages(JSON, INSPECTOR, CLI)
                .and()
                // The processor loads it only for an asset database, and once it has found the driver.
                .haveNameNotMatching(".*\\.assets\\.Sqlite(\\$.*)?")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..", "dev.mecs.diagnostics..", "com.fasterxml.jackson.core..", "org.jspecify.annotations")
                .check(MAIN);
    }

    @Test
    void theInspectorNeedsNoOptionalLibrary() {
        classes()
                .that()
                .resideInAnyPackage(JSON, INSPECTOR)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "com.sun.net.httpserver",
                        "dev.mecs..",
                        "com.fasterxml.jackson.core..",
                        "org.jspecify.annotations")
                .check(MAIN);
    }

    /** Replacing a file safely is not API, and should not be written twice. */
    @Test
    void theToolsUseOnlyThePublicApiOfTheRuntimeAndItsAtomicFile() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.mecs.runtime.internal..", "dev.mecs.runtime.spi..")
                        .and(not(belongToAnyOf(AtomicFile.class))))
                .check(MAIN);
    }
}
