package org.poolproof.checker.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.report.Status;
import org.poolproof.checker.report.Words;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.text.Formats;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code poolproof} command. Only its arguments, output files and exit statuses are a promise, not this class. */
@Command(
        name = "poolproof",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "Checks the bytecode of a thread pool: Poolproof's, the JDK's or yours.",
        commandListHeading = "%nCommands:%n",
        optionListHeading = "%nOptions:%n",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:All passed.",
            "1:A violation; for mutants, a fault that survived.",
            "2:Wrong usage.",
            "3:No violation, but something is inconclusive."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  poolproof                                   the same as poolproof verify",
            "  poolproof --budget 2h --shard 1/4 --out nightly-1",
            "  poolproof explore --pool jdk --core 1 --max 1",
            "  poolproof explore --class-path app.jar --pool com.acme.Pools#create",
            "  poolproof explore --help                    the options of one command"
        })
public final class Main {
    /** The exit status of wrong usage. */
    public static final int USAGE = 2;

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        List<String> arguments = List.of(args);
        System.exit(LargerHeap.isNeedlesslySmall() ? LargerHeap.runWithMore(arguments) : runOnConsole(arguments));
    }

    static int runOnConsole(List<String> arguments) {
        Charset charset = Charset.defaultCharset();
        boolean live = Ansi.AUTO.enabled() && System.getenv("CI") == null;
        Terminal terminal = new Terminal(new PrintWriter(System.out, true, charset), live, Installation.program());
        return run(arguments, null, terminal, new PrintWriter(System.err, true, charset));
    }

    /** Runs the command in this JVM, with plain output, and returns its exit status. */
    public static int run(List<String> arguments, PrintWriter out, PrintWriter err) {
        return run(arguments, null, new Terminal(out, false, Words.PROGRAM), err);
    }

    /** The same for one layer's command, on what a test has named. */
    public static int run(Layer layer, Preset preset, List<String> options, PrintWriter out) {
        List<String> arguments =
                Stream.concat(Stream.of(layer.label()), options.stream()).toList();
        return run(arguments, preset, new Terminal(out, false, Words.PROGRAM), out);
    }

    private static int run(List<String> arguments, @Nullable Preset preset, Terminal terminal, PrintWriter err) {
        try {
            CommandLine.ParseResult parsed = parse(arguments, terminal, err);
            if (preset != null) {
                preset.applyTo(parsed.subcommand());
            }
            if (CommandLine.printHelpIfRequested(parsed)) {
                return 0;
            }
            CommandSpec chosen = parsed.subcommand().commandSpec();
            return ((Subcommand) chosen.userObject()).run(chosen.name(), terminal);
        } catch (ParameterException e) {
            return complain(terminal, err, explain(e), USAGE);
        } catch (UsageException e) {
            return complain(terminal, err, String.valueOf(e.getMessage()), USAGE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return complain(terminal, err, "interrupted", Status.INCONCLUSIVE.exitStatus());
        } catch (UncheckedIOException e) {
            return complain(terminal, err, String.valueOf(e.getMessage()), Status.INCONCLUSIVE.exitStatus());
        } catch (Exception | Error e) {
            // Left to the JVM this would be status 1, which means a violation.
            e.printStackTrace(err);
            return complain(terminal, err, "internal error: " + e, Status.INCONCLUSIVE.exitStatus());
        } finally {
            terminal.out().flush();
        }
    }

    private static CommandLine.ParseResult parse(List<String> arguments, Terminal terminal, PrintWriter err) {
        Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
        commands.put("verify", VerifyCommand::new);
        commands.put("prove", ProveCommand::new);
        commands.put("explore", ExploreCommand::new);
        commands.put("lincheck", LincheckCommand::new);
        commands.put("stress", StressCommand::new);
        commands.put("mutants", MutantsCommand::new);
        commands.put("report", ReportCommand::new);

        List<String> words = withCommand(arguments);
        String name = words.get(0).toLowerCase(Locale.ROOT);
        CommandLine line = new CommandLine(new Main());
        if (commands.containsKey(name)) {
            words.set(0, name);
            // Reading the other commands' annotations would only slow the start.
            commands.keySet().retainAll(List.of(name));
        } else if (name.startsWith("-")) {
            line.addMixin("shown in the help", new CommonOptions());
        } else {
            throw new UsageException(
                    "unknown command '" + words.get(0) + "'; the commands are " + String.join(", ", commands.keySet()));
        }
        commands.forEach((key, command) -> line.addSubcommand(key, command.get()));
        return line.setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(err)
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.live() ? Ansi.ON : Ansi.OFF))
                .parseArgs(words.toArray(String[]::new));
    }

    /** Options with no command before them are {@code verify}'s, and {@code help X} is {@code X --help}. */
    private static List<String> withCommand(List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        String first = words.isEmpty() ? "--" : words.get(0);
        if (first.equalsIgnoreCase("help")) {
            words.remove(0);
            words.add("--help");
        } else if (first.startsWith("-")
                && !List.of("-h", "--help", "-V", "--version").contains(first)) {
            words.add(0, "verify");
        }
        return words;
    }

    private static String explain(ParameterException e) {
        String message = String.valueOf(e.getMessage());
        String hint = "see " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help";
        if (e instanceof UnmatchedArgumentException unmatched) {
            if (!unmatched.isUnknownOption()) {
                message = "unexpected argument '" + unmatched.getUnmatched().get(0) + "'";
            } else {
                message = "unknown option '" + unmatched.getUnmatched().get(0) + "'";
                if (!unmatched.getSuggestions().isEmpty()) {
                    hint = "did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
                }
            }
        }
        return message + "; " + hint;
    }

    private static int complain(Terminal terminal, PrintWriter err, String message, int status) {
        terminal.clearProgress();
        err.println("poolproof: " + Formats.printable(message).replace('\n', ' '));
        err.flush();
        return status;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"poolproof " + Installation.version()};
        }
    }
}
