package org.starwright.cli;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Fills a command's options from its arguments, and words what is wrong with them. */
final class Parsing {
    private Parsing() {}

    static void parse(CommandLine parser, List<String> arguments) {
        parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false);
        parser.registerConverter(LocalDateTime.class, new TimeConverter());
        String help = "See '" + parser.getCommandName() + " --help'.";
        try {
            parser.parseArgs(arguments.toArray(String[]::new));
        } catch (UnmatchedArgumentException e) {
            throw unmatched(e.getUnmatched().get(0), parser, help);
        } catch (ParameterException e) {
            throw StarwrightException.model(null, String.valueOf(e.getMessage()), help);
        }
    }

    private static StarwrightException unmatched(String word, CommandLine parser, String help) {
        if (!word.startsWith("-")) {
            return StarwrightException.model(
                    null,
                    "'%s' is one argument too many for '%s'.".formatted(word, parser.getCommandName()),
                    "Put quotes around an argument that holds spaces, and -p before a project's folder. " + help);
        }
        String option = word.split("=", 2)[0];
        String hint = option.contains(" ")
                ? "Put -- before an argument that begins with '-'."
                : Hints.nearest(option, parser.getCommandSpec().optionsMap().keySet());
        return StarwrightException.model(
                null, "'%s' has no option '%s'.".formatted(parser.getCommandName(), option), hint + " " + help);
    }

    /** Not a lambda, which would keep all of picocli's converters out of the class archive. */
    private static final class TimeConverter implements CommandLine.ITypeConverter<LocalDateTime> {
        @Override
        public LocalDateTime convert(String text) {
            return time(text);
        }
    }

    /** A date means its midnight. */
    static LocalDateTime time(String text) {
        String iso = text.strip().replace(' ', 'T');
        try {
            return iso.contains("T")
                    ? LocalDateTime.parse(iso)
                    : LocalDate.parse(iso.replace('.', '-')).atStartOfDay();
        } catch (DateTimeParseException e) {
            throw new TypeConversionException("'" + text + "' is not a date such as 2024-05-01 or a time such as"
                    + " '2024-05-01 12:00:00'. Give it in the project's timezone, without an offset.");
        }
    }
}
