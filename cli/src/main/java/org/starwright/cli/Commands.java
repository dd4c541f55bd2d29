package org.starwright.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands. Only the one that is asked for is built, since building one takes start-up time. */
final class Commands {
    /** In the order of the help. */
    private static final List<Class<? extends Subcommand>> ALL = List.of(
            InitCommand.class,
            CheckCommand.class,
            PlanCommand.class,
            DeployCommand.class,
            RunCommand.class,
            UndoCommand.class,
            EraseCommand.class,
            PreviewCommand.class,
            DescribeCommand.class,
            SqlCommand.class,
            QueryCommand.class,
            TranslateCommand.class,
            GenerateCommand.class,
            PublishCommand.class,
            RestoreCommand.class,
            MoveCommand.class,
            ServeCommand.class,
            CompletionCommand.class,
            HelpCommand.class);

    private Commands() {}

    static void execute(Arguments arguments, Invocation invocation) {
        CommandLine parser = arguments.command().map(Commands::parser).orElseGet(Commands::overview);
        Parsing.parse(parser, arguments.rest());
        if (parser.isUsageHelpRequested()) {
            printHelp(arguments.command(), invocation);
        } else if (parser.isVersionHelpRequested()) {
            invocation.results().line(version());
        } else {
            parser.<Subcommand>getCommand().execute(invocation);
        }
    }

    /** Prints one command's help, or else the overview. */
    static void printHelp(Optional<String> command, Invocation invocation) {
        CommandLine parser = command.map(Commands::parser).orElseGet(Commands::whole);
        parser.setUsageHelpWidth(100).setUsageHelpLongOptionsMaxWidth(24);
        parser.getUsageMessage(CommandLine.Help.Ansi.OFF).lines().forEach(invocation.results()::line);
    }

    /** The overview with every command under it. */
    static CommandLine whole() {
        CommandLine overview = overview();
        ALL.forEach(type -> overview.addSubcommand(new CommandLine(type)));
        return overview;
    }

    static List<String> names() {
        return ALL.stream().map(Commands::name).toList();
    }

    private static CommandLine overview() {
        return new CommandLine(new Overview());
    }

    private static CommandLine parser(String name) {
        return ALL.stream()
                .filter(type -> name(type).equals(name))
                .findFirst()
                .map(type -> new CommandLine(type).setCommandName("starwright " + name))
                .orElseThrow(() -> StarwrightException.model(
                        null,
                        "There is no command '" + name + "'.",
                        Hints.nearest(name, names()) + " See 'starwright --help'."));
    }

    private static String name(Class<? extends Subcommand> type) {
        return type.getAnnotation(Command.class).name();
    }

    private static String version() {
        try (InputStream text = Objects.requireNonNull(Commands.class.getResourceAsStream("version.txt"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
