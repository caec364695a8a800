package org.poolproof.checker.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.text.Formats;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class FormatsTest {
    @TempDir
    Path folder;

    private static Run stored() throws Exception {
        return ResultsJson.read(Samples.storedFile());
    }

    private static Element junitXml(Run run) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(JunitXml.write(run))))
                .getDocumentElement();
    }

    /** If this fails the schema has changed: keep the old members, or raise its number. */
    @Test
    void storedSampleOfSchema1IsReadAndWrittenUnchanged() throws Exception {
        assertEquals(
                Files.readAllLines(Samples.storedFile()),
                ResultsJson.write(stored()).lines().toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "schema": 1          | "schema": 2         | it has schema 2
                    "verdict": "sampled" | "verdict": "fine"   | unknown value
                    "verdict": "sampled" | "verdict": "proved" | cannot have given
                    "verdict":           | "opinion":          | a member is missing
                    "parts":             | "pieces":           | a member is missing
                    """)
    void resultsThatAreNotOfSchema1AreRefused(String sound, String damaged, String expected) throws Exception {
        Path file = Files.writeString(
                folder.resolve("results.json"),
                Files.readString(Samples.storedFile()).replace(sound, damaged));
        String message =
                assertThrows(UsageException.class, () -> ResultsJson.read(file)).getMessage();
        assertTrue(message.contains(expected), message);
    }

    @Test
    void junitXmlFailsAViolationAndErrsOnWhatIsInconclusive() throws Exception {
        Element suites = junitXml(stored());
        assertEquals(
                List.of("6", "1", "1"),
                List.of(suites.getAttribute("tests"), suites.getAttribute("failures"), suites.getAttribute("errors")));
        assertEquals(1, suites.getElementsByTagName("error").getLength());
        String failure = suites.getElementsByTagName("failure").item(0).getTextContent();
        assertTrue(failure.contains("submitter-B") && failure.contains("Repeat with: poolproof explore"), failure);
    }

    @Test
    void pageShowsEveryPartOfARunAndLoadsNothing() throws Exception {
        Document page = Jsoup.parse(HtmlReport.write(stored()));
        assertEquals("never-stranded is violated", page.select("h1").text());
        assertEquals(
                List.of("not checked", "violated", "inconclusive", "sampled"),
                page.select("#invariants tr:contains(never-stranded) .chip").eachText());
        assertEquals(
                List.of("submitter-A", "submitter-B", "shutdown"),
                page.select(".lanes th.lane").eachText());
        assertEquals(
                List.of("0x00000001", "SHUTDOWN"),
                page.select(".lanes tbody tr:nth-child(3) mark").eachText());
        assertEquals(
                1,
                page.select(".lanes tbody tr:nth-child(3) td:nth-child(4) .step")
                        .size());
        assertTrue(page.select("#checks .outcomes").text().contains("34,145"));
        assertTrue(page.select("#faults").text().contains("caught in 0.4 s"));
        assertTrue(page.select("#states svg").text().contains("TIDYING"));
        assertEquals(List.of(), page.select("script, link, [src], [href~=^[^#]]"));
        assertFalse(page.select("style").html().matches("(?s).*(url\\(|@import).*"));
    }

    @Test
    void markupInNamesAndMessagesStaysText() throws Exception {
        Document plain = Jsoup.parse(HtmlReport.write(Samples.saying("plain")));
        Document marked = Jsoup.parse(HtmlReport.write(Samples.saying(Samples.MARKUP)));
        assertEquals(
                plain.getAllElements().stream().map(FormatsTest::shape).toList(),
                marked.getAllElements().stream().map(FormatsTest::shape).toList());
        assertEquals(Samples.MARKUP, marked.select(".reason").text());

        Element suites = junitXml(Samples.saying(Samples.MARKUP));
        assertEquals(
                Samples.MARKUP, ((Element) suites.getElementsByTagName("error").item(0)).getAttribute("message"));
    }

    private static String shape(org.jsoup.nodes.Element element) {
        return element.tagName() + element.attributes().size();
    }

    @Test
    void charactersThatXmlCannotHoldAreReplaced() throws Exception {
        Element suites = junitXml(Samples.saying("a\0b\033c" + (char) 0xD800 + "d"));
        assertEquals(
                "a?b?c?d".replace('?', (char) 0xFFFD),
                ((Element) suites.getElementsByTagName("testcase").item(0)).getAttribute("name"));
    }

    @Test
    void reportsAreTheSameInEveryLocale() throws Exception {
        Run run = stored();
        String expected = HtmlReport.write(run) + JunitXml.write(run) + TextReport.tables(run);
        Locale before = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertEquals(expected, HtmlReport.write(run) + JunitXml.write(run) + TextReport.tables(run));
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void shellSplitsAQuotedCommandIntoItsWords() throws Exception {
        List<String> words = List.of("a b", "it's", "A$B#c", "#x", "", "*", "`id`;\"", "~", "a.B#c", "two\nlines");
        Process shell = new ProcessBuilder("sh", "-c", "printf '[%s]' " + Formats.shell(words)).start();
        assertEquals(
                "[" + String.join("][", words) + "]",
                new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }
}
