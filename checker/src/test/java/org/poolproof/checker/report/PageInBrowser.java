package org.poolproof.checker.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The page in headless Chromium. Its name keeps it out of {@code mvn verify}; run it with {@code mvn -pl checker -am test
 * -Dtest=PageInBrowser}, adding {@code -Dbrowser=PROGRAM} if that is not {@code chromium}.
 */
class PageInBrowser {
    /** Shows the report in a frame, unfolds all of it, and writes what it measures into its own body. */
    private static final String PROBE = """
            <iframe src="index.html" width="WIDTH" height="900"></iframe><pre></pre>
            <script>
            onload = () => {
              const view = frames[0], page = view.document, all = query => [...page.querySelectorAll(query)];
              all('details').forEach(details => details.open = true);
              document.querySelector('pre').textContent = JSON.stringify({
                title: page.title,
                overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
                loaded: view.performance.getEntriesByType('resource').length + page.images.length,
                chipStyles: new Set(all('.legend .chip').map(c => view.getComputedStyle(c).backgroundColor)).size,
                laneEdges: all('.step').map(step => Math.round(step.getBoundingClientRect().left))
              });
            };
            </script>
            """;

    record Measures(String title, int overflow, int loaded, int chipStyles, List<Integer> laneEdges) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {375, 1280})
    void pageFitsItsWindowAndGivesEachThreadALane(int width) throws Exception {
        Measures measures = measure(ResultsJson.read(Samples.storedFile()), width);
        assertEquals(0, measures.overflow());
        assertEquals(0, measures.loaded());
        assertEquals(5, measures.chipStyles());
        // The sample's steps are by A, B, the shutdown thread, and A again.
        List<Integer> edges = measures.laneEdges();
        assertTrue(edges.get(0) < edges.get(1) && edges.get(1) < edges.get(2), edges.toString());
        assertEquals(edges.get(0), edges.get(3));
    }

    @Test
    void markupInNamesIsShownAndNotObeyed() throws Exception {
        Measures measures = measure(Samples.saying(Samples.MARKUP), 1280);
        assertEquals("Poolproof: " + Samples.MARKUP + " is violated", measures.title());
        assertEquals(0, measures.loaded());
        assertEquals(0, measures.overflow());
    }

    private Measures measure(Run run, int width) throws IOException, InterruptedException {
        ReportFiles.in(folder).write(run);
        Path probe = Files.writeString(folder.resolve("probe.html"), PROBE.replace("WIDTH", Integer.toString(width)));
        Path dom = folder.resolve("dom.html");
        List<String> command = new ArrayList<>(List.of(System.getProperty("browser", "chromium")));
        // Chromium has no sandbox as root, which is how containers run it. No host name resolves.
        command.addAll(List.of("--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"));
        command.addAll(List.of("--disable-background-networking", "--allow-file-access-from-files"));
        command.addAll(List.of(
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                probe.toUri().toString()));
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertTrue(browser.waitFor(2, TimeUnit.MINUTES), "the browser did not finish");
        } finally {
            browser.destroyForcibly();
        }
        return new Gson().fromJson(Jsoup.parse(dom).select("pre").text(), Measures.class);
    }
}
