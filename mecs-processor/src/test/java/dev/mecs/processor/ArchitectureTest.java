package dev.mecs.processor;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The package rules of the processor. */
class ArchitectureTest {
    private static final int MAX_CLASSES = 20;

    /** Each package uses only those before it. */
    private static final List<String> ORDER = List.of(
            "dev.mecs.processor.model",
            "dev.mecs.processor.prediction",
            "dev.mecs.processor.parse",
            "dev.mecs.processor.assets",
            "dev.mecs.processor.prefabs",
            "dev.mecs.processor.validate",
            "dev.mecs.processor.analysis.ir",
            "dev.mecs.processor.analysis.read",
            "dev.mecs.processor.analysis.callgraph",
            "dev.mecs.processor.analysis.rules",
            "dev.mecs.processor.analysis.rules.determinism",
            "dev.mecs.processor.analysis",
            "dev.mecs.processor.generate",
            "dev.mecs.processor",
            "dev.mecs.processor.dev.classes",
            "dev.mecs.processor.dev.game",
            "dev.mecs.processor.dev");

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mecs.processor");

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
    void noPackageIsTooLarge() {
        Map<String, Long> sizes = MAIN.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        sizes.forEach((name, size) -> assertTrue(size <= MAX_CLASSES, name + " has " + size + " classes"));
    }

    @Test
    void onlyGenerateUsesJavaPoet() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.mecs.processor.generate")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..javapoet..")
                .check(MAIN);
    }

    @Test
    void onlyTheAnalysisAndDevModeUseJavacsOwnApi() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.mecs.processor.analysis..", "dev.mecs.processor.dev")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.sun..")
                .check(MAIN);
    }

    @Test
    void theProcessorDoesNotLoadTheRuntime() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.mecs.processor.dev.game")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.mecs.runtime..", "dev.mecs.annotations")
                .check(MAIN);
    }
}
