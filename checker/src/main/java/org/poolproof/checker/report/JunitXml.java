package org.poolproof.checker.report;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.text.CheckText;
import org.poolproof.checks.text.Formats;

/**
 * {@code junit.xml}: a suite for each layer, and one for the planted faults. What is inconclusive is an error and never
 * skipped, because CI servers show a skipped test as green.
 */
final class JunitXml {
    private static final TextReport TEXT = new TextReport(Words.PROGRAM);

    private record Case(String name, double seconds, Status status, String message, String body) {}

    private final XMLStreamWriter xml;

    private JunitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String write(Run run) {
        Map<String, List<Case>> suites = new LinkedHashMap<>();
        for (Layer layer : run.layers()) {
            suites.put(
                    layer.label(),
                    run.checksOf(layer).stream().map(JunitXml::caseOf).toList());
        }
        suites.put("mutants", run.faults().stream().map(JunitXml::caseOf).toList());
        suites.values().removeIf(List::isEmpty);
        StringWriter text = new StringWriter();
        try {
            new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).document(suites);
        } catch (XMLStreamException e) {
            throw new IllegalStateException("cannot write XML to a string", e);
        }
        return Formats.printable(text + "\n");
    }

    private static Case caseOf(Check check) {
        if (check.verdict().passed()) {
            return new Case(check.name(), check.seconds(), Status.PASSED, "", CheckText.of(check));
        }
        Status status = check.verdict() == Verdict.VIOLATED ? Status.VIOLATED : Status.INCONCLUSIVE;
        String message = status == Status.VIOLATED ? CheckText.headline(check) : String.valueOf(check.reason());
        return new Case(check.name(), check.seconds(), status, message, TEXT.failure(check));
    }

    private static Case caseOf(MutantResult fault) {
        return switch (fault.status()) {
            case CAUGHT, EQUIVALENT ->
                new Case(fault.name(), fault.seconds(), Status.PASSED, "", TextReport.line(fault));
            case SURVIVED ->
                new Case(
                        fault.name(),
                        fault.seconds(),
                        Status.VIOLATED,
                        "survived every layer: " + fault.sentence(),
                        TEXT.failure(fault));
            default ->
                new Case(fault.name(), fault.seconds(), Status.INCONCLUSIVE, fault.sentence(), TEXT.failure(fault));
        };
    }

    private void document(Map<String, List<Case>> suites) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites");
        totals("poolproof", suites.values().stream().flatMap(List::stream).toList());
        for (Map.Entry<String, List<Case>> suite : suites.entrySet()) {
            String name = "poolproof." + suite.getKey();
            open(1, "testsuite");
            totals(name, suite.getValue());
            for (Case test : suite.getValue()) {
                testCase(name, test);
            }
            close(1);
        }
        close(0);
        xml.close();
    }

    private void totals(String name, List<Case> cases) throws XMLStreamException {
        xml.writeAttribute("name", name);
        xml.writeAttribute("tests", Integer.toString(cases.size()));
        xml.writeAttribute("failures", count(cases, Status.VIOLATED));
        xml.writeAttribute("errors", count(cases, Status.INCONCLUSIVE));
        time(cases.stream().mapToDouble(Case::seconds).sum());
    }

    private static String count(List<Case> cases, Status status) {
        return Long.toString(
                cases.stream().filter(test -> test.status() == status).count());
    }

    private void testCase(String suite, Case test) throws XMLStreamException {
        open(2, "testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", test.name());
        time(test.seconds());
        if (test.status() == Status.PASSED) {
            open(3, "system-out");
        } else {
            open(3, test.status() == Status.VIOLATED ? "failure" : "error");
            xml.writeAttribute("type", test.status().label());
            xml.writeAttribute("message", test.message());
        }
        xml.writeCharacters(test.body());
        xml.writeEndElement();
        close(2);
    }

    private void time(double seconds) throws XMLStreamException {
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", seconds));
    }

    private void open(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void close(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }
}
