package org.starwright.benchmarks;

import java.io.IOException;
import java.util.List;

/** One question of the main workload's warehouse, through the semantic layer and as SQL written by hand. */
final class QueryTrials {
    private static final String SQL = """
            SELECT d.year, c.country, sum(f.amount), sum(f.quantity)
            FROM fact_sales f JOIN dim_date d USING (date_key) JOIN dim_customer c USING (customer_key)
            GROUP BY 1, 2 ORDER BY 1, 2""";
    private static final String[] QUESTION = {
        "query",
        "sales",
        "--by",
        "date.year",
        "--by",
        "customer.country",
        "--measure",
        "amount",
        "--measure",
        "quantity",
        "--format",
        "csv"
    };

    static final Trial BY_HAND = new Trial("query-by-hand", workspace -> byHand(loaded(workspace)), Trial.Check.NONE);
    static final Trial QUERY =
            new Trial("query", workspace -> loaded(workspace).starwright(QUESTION), QueryTrials::check);

    private QueryTrials() {}

    private static Workspace loaded(Workspace workspace) throws IOException {
        StarTrials.FIRST_LOAD.procedure().measure(workspace);
        return workspace;
    }

    private static Measurement byHand(Workspace workspace) throws IOException {
        return workspace.starwright("sql", SQL, "--format", "csv");
    }

    private static void check(Workspace workspace) throws IOException {
        List<String> answer = rows(workspace);
        byHand(workspace);
        if (answer.isEmpty() || !answer.equals(rows(workspace))) {
            throw new IOException("query and the SQL written by hand give different rows");
        }
    }

    private static List<String> rows(Workspace workspace) throws IOException {
        return Processes.said(workspace.folder()).lines().skip(1).toList();
    }
}
