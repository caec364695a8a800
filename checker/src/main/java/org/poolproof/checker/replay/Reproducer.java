package org.poolproof.checker.replay;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.text.Formats;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.vm.Subject;

/**
 * One source file that forces a counterexample on a second JVM.
 *
 * @param className that of its main class
 */
record Reproducer(String className, String source) {

    /** By these a file is known to be one, and so may be overwritten. */
    static final String FIRST_WORDS = "// Shows a fault that needs one particular interleaving";

    private static final Pattern TYPE_NAME = Pattern.compile("\\b[A-Z]\\w*");
    private static final Pattern WHOLE_PACKAGE = Pattern.compile("(?m)^import ([\\w.]+)\\.\\*;");

    /**
     * What the file is made for.
     *
     * @param command the arguments of the command that finds the counterexample
     */
    record Setting(String fileName, List<String> command, Subject subject, List<Path> classPath, ClassFiles files) {}

    static Reproducer of(Cast cast, Violation found, Setting setting) {
        List<Path> entries = setting.classPath().stream()
                .map(entry -> entry.toAbsolutePath().normalize())
                .toList();
        String jars = entries.stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> run = entries.isEmpty()
                ? List.of("java", setting.fileName())
                : List.of("java", "-cp", jars, setting.fileName());
        String machinery = Stream.of("Story", "Stage", "Conductor", "Place")
                .map(part -> Template.named(part).text())
                .collect(Collectors.joining("\n"));
        Template file = Template.named("Reproducer")
                .with("run", Template.comment(Formats.shell(run)))
                .with("java", Runtime.version())
                .with("command", Template.comment("poolproof " + Formats.shell(setting.command())))
                .withText(Map.of("fault", found.trace().summary()))
                .with("scenario", indented(cast.scenario(found), 8))
                .with("story", indented(StoryText.of(cast, found), 8))
                .with(
                        "classPath",
                        Template.literals(entries.stream().map(Path::toString).toList()))
                .with("options", Template.literals(jvmOptions(cast, found.schedule(), setting.subject())))
                .with("machinery", indented(machinery, 4));
        String draft = file.with("name", "").with("imports", "").text();
        Set<String> used = TYPE_NAME
                .matcher(draft.replaceAll("\"(\\\\.|[^\"\\\\\n])*+\"|//.*", ""))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(TreeSet::new));
        String name = setting.fileName().replaceFirst("\\.java$", "").replaceAll("\\W", "");
        while (!name.matches("[A-Z]\\w*")
                || !SourceVersion.isName(name)
                || used.contains(name)
                || setting.files().resource(name + ".class") != null) {
            name = "Show" + name;
        }
        return new Reproducer(
                name,
                file.with("name", name)
                        .with("imports", imports(draft, used, setting.files()))
                        .text());
    }

    private static String indented(String code, int spaces) {
        return code.indent(spaces).replaceAll("(?m)^ +$", "").stripTrailing();
    }

    /** A class of the user's in no package would hide one of the JDK's that is not imported by name. */
    private static String imports(String source, Set<String> used, ClassFiles files) {
        List<String> packages = Stream.concat(
                        Stream.of("java.lang"),
                        WHOLE_PACKAGE.matcher(source).results().map(each -> each.group(1)))
                .toList();
        return used.stream()
                .filter(name -> files.resource(name + ".class") != null)
                .flatMap(name -> packages.stream()
                        .map(each -> each + "." + name)
                        .filter(full -> files.resource(full.replace('.', '/') + ".class") != null)
                        .limit(1))
                .map(full -> "\nimport " + full + ";")
                .collect(Collectors.joining());
    }

    /** The world that the explorer assumed. */
    private static List<String> jvmOptions(Cast cast, Schedule schedule, Subject subject) {
        List<String> options = new ArrayList<>(List.of(
                "-ea",
                "-Xmx512m",
                "-XX:ActiveProcessorCount=" + subject.processors(),
                "-Duser.language=en",
                "-Duser.country=US"));
        new TreeMap<>(subject.properties()).forEach((key, value) -> options.add("-D" + key + "=" + value));
        if (schedule.liberties().contains(Liberty.HASH_CODE)) {
            // Every identity hash code is then the same, and a hash table keeps the order of insertion.
            options.addAll(List.of("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"));
        }
        if (schedule.needs().contains(Schedule.Need.THREAD_FOR_EACH_TASK)) {
            options.add("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
        }
        options.addAll(cast.jvmOptions());
        return options;
    }
}
