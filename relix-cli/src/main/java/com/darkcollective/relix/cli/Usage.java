package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Style;
import com.darkcollective.relix.cli.output.StyledText;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;

/** The text of {@code --help}: what picocli makes of the options, then examples. */
final class Usage {
    /** A command line that works as it stands, in a clone or in the unpacked archive. */
    private record Example(String purpose, String arguments) {}

    private static final Example OPTIMIZE = new Example(
            "Show a plan before and after, and the rules that fired", "optimize docs/examples/orders.relix");
    private static final Example RUN = new Example("Print the rows of a query", "run docs/examples/orders.relix");
    private static final Example CHECK =
            new Example("Find a database that tells two queries apart", "check docs/examples/not-in.sql");
    private static final Example RULES = new Example("List the codes that 'optimize --disable' takes", "rules");

    private static final Example STATISTICS =
            new Example("Print the sizes of a database's tables", "statistics --source shop=docs/examples/shop.sqlite");

    private Usage() {}

    static StyledText of(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .synopsisHeading("Usage: ")
                .abbreviateSynopsis(true)
                .descriptionHeading("%n")
                .parameterListHeading("%nArguments:%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n");
        StyledText text = new StyledText();
        for (String line : command.getUsageMessage(Help.Ansi.OFF).lines().toList()) {
            int heading = line.startsWith(" ") ? 0 : line.indexOf(':') + 1;
            if (heading > 0 && line.lastIndexOf(' ', heading - 1) < 0) {
                text.add(Style.HEADING, line.substring(0, heading)).line(line.substring(heading));
            } else {
                text.line(line);
            }
        }
        text.line("").line(Style.HEADING, "Examples:");
        for (Example example : examples(command.getCommandName())) {
            text.line("  # " + example.purpose());
            example.arguments()
                    .lines()
                    .forEach(line -> text.add(Style.PLAIN, "  ")
                            .line(Style.NAME, line.startsWith(" ") ? line : "relix " + line));
        }
        return text.line("").line("The manual is in docs/, beside the examples; start at docs/command.md.");
    }

    private static List<Example> examples(String command) {
        return switch (command) {
            case "optimize" ->
                List.of(
                        OPTIMIZE,
                        new Example(
                                "Draw the plans on a page, with each step between",
                                "optimize --to html docs/examples/loans.sql > loans.html"),
                        new Example("Rewrite a query for SQLite", "optimize --to sqlite docs/examples/loans.sql"),
                        new Example(
                                "Leave a rule out, and ask why others did not fire",
                                "optimize --disable EQ-001 --why docs/examples/loans.sql"),
                        new Example("Give the tables in a file, and the query in place", """
                                optimize --schema docs/examples/loans.sql --json \\
                                  -e 'SELECT DISTINCT id, title FROM book'"""));
            case "run" ->
                List.of(
                        RUN,
                        new Example("Query a CSV file, and print CSV", """
                                run --source returns=docs/examples/returns.csv --format csv \\
                                  -e 'SELECT reason, count(*) FROM returns GROUP BY 1 ORDER BY 1'"""),
                        new Example("Join a CSV file with a SQLite database, and count the rows fetched", """
                                run --source returns=docs/examples/returns.csv \\
                                  --source shop=docs/examples/shop.sqlite --stats docs/examples/refunds.sql"""));
            case "check" ->
                List.of(
                        CHECK,
                        new Example(
                                "Compare a query with its optimized plan",
                                "check --databases 200 docs/examples/loans.sql"));
            case "statistics" -> List.of(STATISTICS);
            case "rules" -> List.of(RULES);
            default -> List.of(OPTIMIZE, RUN, CHECK, STATISTICS, RULES);
        };
    }
}
