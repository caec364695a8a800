package org.poolproof.checker.report;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import com.github.mustachejava.resolver.ClasspathResolver;
import java.io.StringWriter;
import org.poolproof.checks.text.Formats;

/** {@code index.html}: one file with no script, which loads nothing. The templates escape every value. */
final class HtmlReport {
    private static final Mustache PAGE =
            new DefaultMustacheFactory(new ClasspathResolver("org/poolproof/checker/report")).compile("page.html");

    private HtmlReport() {}

    static String write(Run run) {
        return Formats.printable(PAGE.execute(new StringWriter(), Page.of(run)).toString());
    }
}
