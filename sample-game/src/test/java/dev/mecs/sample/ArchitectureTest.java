package dev.mecs.sample;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses SAMPLES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackagesOf(Samples.class);

    @ParameterizedTest
    @ValueSource(strings = {"dev.mecs.sample.bounce.sim", "dev.mecs.sample.platformer.sim"})
    void aSimulationUsesNoClientNoCommandLineAndNoFiles(String sim) {
        classes()
                .that()
                .resideInAPackage(sim)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        sim,
                        "dev.mecs.annotations",
                        "dev.mecs.runtime..",
                        "org.jspecify..",
                        "java.lang..",
                        "java.util..")
                .check(SAMPLES);
    }

    @Test
    void aSimulationHasNoMutableStatics() {
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage("..sim")
                .and()
                .areStatic()
                .should()
                .beFinal()
                .check(SAMPLES);
    }

    @Test
    void botsDoNotEditTheWorld() {
        noClasses()
                .that()
                .resideInAPackage("..bot")
                .should()
                .callMethod(Simulation.class, "edit")
                .check(SAMPLES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.mecs.(**)").should().beFreeOfCycles().check(SAMPLES);
    }
}
