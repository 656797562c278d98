package dev.mecs.harness;

import static com.google.common.truth.Truth.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One browser for a test class. A test fails if a page of its own throws or logs. */
public final class Chromium implements AfterEachCallback, AfterAllCallback {
    private final String purpose;
    private final List<Page> pages = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;

    /** The purpose is what goes untested where there is no Chromium. */
    public Chromium(String purpose) {
        this.purpose = purpose;
    }

    /** A blank page, which may load only the addresses that are allowed. */
    public Page newPage(Predicate<String> allowed) {
        if (browser == null) {
            Path program = Programs.require(purpose, "chromium", "chromium-browser");
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program)
                            .setArgs(List.of(
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-quic")));
        }
        Page page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1440, 900));
        pages.add(page);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            // The browser itself notes every refused request to a server.
            boolean refused = message.text().startsWith("Failed to load resource")
                    && page.url().startsWith("http:");
            if (!refused) complaints.add(message.text());
        });
        page.onRequest(request -> {
            if (!allowed.test(request.url())) complaints.add("loads " + request.url());
        });
        return page;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        pages.forEach(Page::close);
        pages.clear();
        List<String> seen = List.copyOf(complaints);
        complaints.clear();
        assertThat(seen).isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
        }
    }
}
