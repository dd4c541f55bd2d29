package org.starwright.cli.nights;

import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the warehouse must hold after some nights, computed from all of their files with none of the product's code. */
public final class Expected {
    private static final String LINK =
            "CASE WHEN %1$s.id IS NULL THEN 'unknown' ELSE concat_ws(' ', %1$s.id, %1$s.version, %1$s.is_inferred) END";
    private static final String VERSIONS =
            "SELECT id, version, valid_from, valid_to, is_current, %s FROM %s WHERE id IS NOT NULL AND NOT is_inferred";

    private final List<Night> nights;
    private final Night last;

    /** Each file's latest text, in the order of the files' first loads. */
    private final Map<String, String> files = new LinkedHashMap<>();

    private final Map<String, Timeline> customers = new TreeMap<>();
    private final Map<String, Timeline> products = new TreeMap<>();

    /** The nights are those that were loaded and not undone. */
    public Expected(List<Night> nights) {
        this.nights = nights;
        this.last = nights.get(nights.size() - 1);
        nights.forEach(night -> files.putAll(night.files()));
        followCustomers();
        followProducts();
    }

    /** Queries, each with the lines of CSV that it must give, in any order. */
    public Map<String, List<String>> answers() {
        Map<String, List<String>> answers = new LinkedHashMap<>();
        answers.put(
                VERSIONS.formatted(
                        last.design().segmentHasHistory()
                                ? "city, country, segment, is_deleted, name"
                                : "city, country, is_deleted, name, segment",
                        "dim_customer"),
                versions(customers));
        answers.put(VERSIONS.formatted("price, is_deleted, name, category", "dim_product"), versions(products));
        answers.put(salesQuery(), sales());
        answers.put(
                "SELECT number, amount, %s FROM fact_refunds LEFT JOIN dim_customer c USING (customer_key)"
                        .formatted(LINK.formatted("c")),
                refunds());
        answers.put(
                "SELECT page, seconds FROM visits",
                rowsIn("visits/").map(row -> String.join(",", row)).distinct().toList());
        return answers;
    }

    private Stream<List<String>> rowsIn(String folder) {
        return files.keySet().stream()
                .filter(name -> name.startsWith(folder))
                .flatMap(name -> Night.rows(files.get(name)).stream());
    }

    private static Map<String, String> pairs(Night night, String file) {
        return Night.rows(night.files().get(file)).stream()
                .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1)));
    }

    private void followCustomers() {
        Map<String, String> codes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        pairs(last, "countries.csv").forEach((code, name) -> codes.put(name, code));
        codes.putAll(pairs(last, "spellings.csv"));
        rowsIn("customers/").forEach(row -> {
            Timeline member = customers.computeIfAbsent(row.get(0), id -> new Timeline());
            LocalDateTime time = LocalDateTime.parse(row.get(1));
            String place = row.get(4) + "," + codes.getOrDefault(row.get(6), row.get(6));
            if (Boolean.parseBoolean(row.get(2))) {
                member.deleted(time);
            } else if (last.design().segmentHasHistory()) {
                member.saw(time, place + "," + row.get(5), row.get(3));
            } else {
                member.saw(time, place, row.get(3) + "," + row.get(5));
            }
        });
    }

    private void followProducts() {
        List<List<String>> present = List.of();
        for (Night night : nights) {
            // A run refreshes the lookups of the members that it finds, even of those that it then deletes.
            seeProducts(present, night, night.time().minusSeconds(1));
            products.values().forEach(member -> member.deleted(night.time()));
            present = Night.rows(night.files().get("products.csv"));
            seeProducts(present, night, night.time());
        }
    }

    private void seeProducts(List<List<String>> rows, Night night, LocalDateTime time) {
        Map<String, String> categories = pairs(night, "categories.csv");
        for (List<String> row : rows) {
            products.computeIfAbsent(row.get(0), id -> new Timeline())
                    .saw(time, row.get(2), row.get(1) + "," + categories.get(row.get(3)));
        }
    }

    private static List<String> versions(Map<String, Timeline> members) {
        return members.keySet().stream()
                .flatMap(key -> members.get(key).rows(key).stream())
                .toList();
    }

    private String salesQuery() {
        boolean linked = last.design().salesLinkToProducts();
        return "SELECT number, amount, %s, d.date, e.value, %s, %s FROM fact_sales LEFT JOIN dim_customer c USING (customer_key) LEFT JOIN dim_date d USING (date_key) LEFT JOIN channel e USING (channel_key)%s"
                .formatted(
                        last.design().tax() == 0 ? "0" : "gross",
                        LINK.formatted("c"),
                        linked ? LINK.formatted("p") : "product_id",
                        linked ? " LEFT JOIN dim_product p USING (product_key)" : "");
    }

    private List<String> sales() {
        int tax = last.design().tax();
        return standing(rowsIn("sales/"), 1)
                .map(row -> String.join(
                        ",",
                        row.get(0),
                        row.get(6),
                        "" + (tax == 0 ? 0 : Integer.parseInt(row.get(6)) * (100 + tax)),
                        LocalDateTime.parse(row.get(2)).toLocalDate().toString(),
                        row.get(5),
                        Timeline.link(customers, row.get(3), row.get(2)),
                        last.design().salesLinkToProducts()
                                ? Timeline.link(products, row.get(4), row.get(2))
                                : row.get(4)))
                .toList();
    }

    private List<String> refunds() {
        return standing(rowsIn("refunds/").sorted(Comparator.comparing(row -> LocalDateTime.parse(row.get(1)))), 2)
                .map(row -> String.join(",", row.get(0), row.get(5), Timeline.link(customers, row.get(4), row.get(3))))
                .toList();
    }

    /** The last row of each number, unless it is void. */
    private static Stream<List<String>> standing(Stream<List<String>> rows, int voidColumn) {
        return rows
                .collect(Collectors.toMap(row -> row.get(0), row -> row, (earlier, later) -> later))
                .values()
                .stream()
                .filter(row -> !Boolean.parseBoolean(row.get(voidColumn)));
    }
}
