package org.starwright.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.SemanticLayer;
import org.starwright.report.Question;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        description = {
            "Answer a question from a fact or a model.",
            "Without --by there is one row of totals. Rows are sorted by the attributes, with null last."
        },
        footer = {
            "  starwright query sales --by date.year --by customer.city --measure amount",
            "  starwright query sales --by product.name --measure amount --order \"amount desc\" --limit 10",
            "  starwright query sales --measure amount --where \"date.year = 2024\" --explain"
        })
final class QueryCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "A fact, or an entry of 'models'.")
    private String model = "";

    @Option(names = "--by", order = 1, paramLabel = "LINK.ATTRIBUTE", description = "Group by it. Repeatable.")
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--measure",
            order = 2,
            paramLabel = "NAME",
            description = "Show it. Repeatable. Default: all that are not hidden.")
    private List<String> measures = new ArrayList<>();

    @Option(
            names = "--where",
            order = 3,
            paramLabel = "CONDITION",
            description = "Count only the rows that meet this SQL over attributes and columns. Repeatable.")
    private List<String> where = new ArrayList<>();

    @Option(
            names = "--having",
            order = 4,
            paramLabel = "CONDITION",
            description = "Show only the groups that meet this SQL over measures. Repeatable.")
    private List<String> having = new ArrayList<>();

    @Option(
            names = {"--order", "--order-by"},
            order = 5,
            paramLabel = "NAME[:desc]",
            description = "Sort first by this measure or attribute. Repeatable.")
    private List<String> order = new ArrayList<>();

    @Option(names = "--limit", order = 6, paramLabel = "ROWS", description = "The most rows to show.")
    private @Nullable Long limit;

    @Option(names = "--explain", order = 7, description = "Print the SQL instead of running it.")
    private boolean explain;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        SemanticLayer layer = open(invocation).semanticLayer();
        Question question = new Question(model, by, measures, where, having, order, limit);
        if (explain) {
            layer.explain(question).lines().forEach(invocation.results()::line);
        } else {
            format.print(invocation, sink -> layer.query(question, sink));
        }
    }
}
