package dev.mecs.processor.fixes;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mecs.diagnostics.Code;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every fix that an error or a warning suggests compiles, without a warning. {@link Case} says how to add one. */
class SuggestedFixesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Code.class)
    void aCodeHasCasesAndEachHasAFix(Code code) throws IOException {
        List<Case> cases = Case.allOf(code);
        assertWithMessage("the cases in %s.txt", code).that(cases).isNotEmpty();
        cases.forEach(each -> assertWithMessage(each.title()).that(each.fixes()).isNotEmpty());
    }

    /** Each code has its own run, since some errors end a compilation before other rules are checked. */
    @TestFactory
    List<DynamicTest> aMistakeGetsOneMessageWhichSuggestsItsFixes() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Code code : Code.values()) {
            List<Case> cases = Case.allOf(code);
            List<Program> programs = new ArrayList<>();
            cases.forEach(each -> programs.add(new Program(programs.size(), each.mistake())));
            Map<Program, List<String>> messages = Program.compile(programs, folder);
            for (Program program : programs) {
                Case mistake = cases.get(program.number());
                tests.add(dynamicTest(
                        code + ": " + mistake.title(), () -> assertSuggests(messages.get(program), mistake)));
            }
        }
        return tests;
    }

    private static void assertSuggests(List<String> messages, Case mistake) {
        assertThat(messages).hasSize(1);
        String message = messages.get(0);
        assertThat(message).startsWith("[" + mistake.code() + "] ");
        mistake.fixes().forEach(fix -> assertThat(message).contains(fix.advice()));
        mistake.unsaid().forEach(assertThat(message)::doesNotContain);
    }

    @TestFactory
    List<DynamicTest> aFixCompiles() throws IOException {
        List<Program> programs = new ArrayList<>();
        List<String> titles = new ArrayList<>();
        for (Code code : Code.values()) {
            for (Case each : Case.allOf(code)) {
                for (Case.Fix fix : each.fixes()) {
                    programs.add(new Program(programs.size(), fix.program()));
                    titles.add(code + ": " + each.title() + ": " + fix.advice());
                }
            }
        }
        Map<Program, List<String>> messages = Program.compile(programs, folder);
        return programs.stream()
                .map(program -> dynamicTest(
                        titles.get(program.number()),
                        () -> assertWithMessage(program.text())
                                .that(messages.get(program))
                                .isEmpty()))
                .toList();
    }
}
