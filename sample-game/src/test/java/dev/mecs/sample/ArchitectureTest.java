package dev.mecs.sample;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses SAMPLES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackagesOf(Samples.class);

    @ParameterizedTest
    @ValueSource(
            strings = {"dev.mecs.sample.arena.sim", "dev.mecs.sample.bounce.sim", "dev.mecs.sample.platformer.sim"})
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
    void noClientEditsTheWorldOrTicksItself() {
        Set<String> driving = Set.of("edit", "submit", "tick", "advance");
        noClasses()
                .that()
                // The soak also measures rooms whose players have no views to send their input through.
                .doNotHaveFullyQualifiedName("dev.mecs.sample.soak.SoakPlayers")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "drives a simulation or a replay",
                        call -> driving.contains(call.getName())
                                && (call.getTargetOwner().isEquivalentTo(Simulation.class)
                                        || call.getTargetOwner().isEquivalentTo(Replay.class))))
                .check(SAMPLES);
    }

    @Test
    void eachLibraryStaysWithItsClients() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..window", "dev.mecs.sample.gdx")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "org.lwjgl..", "dev.mecs.sample.gdx")
                .check(SAMPLES);
        noClasses()
                .that()
                .resideOutsideOfPackage("..terminal")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.googlecode.lanterna..")
                .check(SAMPLES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"window", "terminal"})
    void onlyItsCommandKnowsAClient(String client) {
        noClasses()
                .that()
                .resideOutsideOfPackage(".." + client)
                .and()
                .haveSimpleNameNotEndingWith("Command")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.mecs.sample.*." + client)
                .check(SAMPLES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.mecs.(**)").should().beFreeOfCycles().check(SAMPLES);
    }
}
