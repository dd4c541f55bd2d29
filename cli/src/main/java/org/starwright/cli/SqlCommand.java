package org.starwright.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = {
            "Query the warehouse, read-only.",
            "Dimensions are stored as dim_NAME, facts as fact_NAME and dictionaries as ref_NAME. audit.runs,"
                    + " audit.rejects and audit.unmatched tell what the runs did."
        },
        footer = {
            "  starwright sql \"select * from dim_customer where is_current\"",
            "  starwright sql \"select * from audit.rejects\" --format csv > rejects.csv"
        })
final class SqlCommand extends Subcommand {
    @Parameters(paramLabel = "QUERY", description = "One SELECT, in quotes.")
    private String query = "";

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        format.print(invocation, sink -> open(invocation).sql(query, sink));
    }
}
