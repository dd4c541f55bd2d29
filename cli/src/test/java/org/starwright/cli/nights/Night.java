package org.starwright.cli.nights;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that a project's folder holds on one night, and the time of that night's run.
 *
 * @param files each source file's text, by its path
 */
public record Night(LocalDateTime time, Design design, SortedMap<String, String> files) {
    public static final String MART = "jdbc:sqlite:mart.db";

    private static final List<String> FOLDERS = List.of("customers", "sales", "refunds", "visits");

    /**
     * What varies in the model.
     *
     * @param tax the percentage that the sales' column {@code gross} adds; without one there is no such column
     */
    public record Design(boolean segmentHasHistory, int tax, boolean salesLinkToProducts) {
        String model() {
            return """
                    metastore: metastore
                    dictionaries:
                      country: { master: { file: countries.csv }, translation: { file: spellings.csv } }
                    enumerations:
                      channel: { of: [sales.channel_name] }
                    tables:
                      categories: { file: categories.csv, key: id }
                      visits: { file: visits/*.csv, load: append }
                    dimensions:
                      date: { calendar: { from: 2024-01-01, to: 2024-01-10 } }
                      customer:
                        file: customers/*.csv
                        key: id
                        changed_at: changed
                        columns: { country: { translate: country, dictionary: country } }
                        history: [city, country%s]
                        deletes: { when: gone }
                        personal: [name]
                      product:
                        file: products.csv
                        key: id
                        columns: { category: { lookup: categories.label, match: { category_id: id } } }
                        history: [price]
                        deletes: missing
                    facts:
                      sales:
                        file: sales/*.csv
                        key: number
                        time: sold
                        columns: { %s }
                        deletes: { when: void }
                        links: { customer: customer_id, channel: channel_name, date: sold%s }
                      refunds:
                        file: refunds/*.csv
                        key: number
                        time: paid
                        changed_at: changed
                        deletes: { when: void }
                        links: { customer: customer_id }
                    views:
                      takings: select city, sum(amount) as amount from sales join customer using (customer_key) group by city
                    connections:
                      mart: { url: "%s" }
                    targets:
                      mart: { connection: mart, restorable: true }
                    exports:
                      - { object: customer, file: out/customers.csv }
                      - { object: sales, file: out/sales.jsonl }
                    """.formatted(
                            segmentHasHistory ? ", segment" : "",
                            tax == 0 ? "" : "gross: { expr: amount * " + (100 + tax) + " }",
                            salesLinkToProducts ? ", product: product_id" : "",
                            MART);
        }
    }

    /** The sources and the model. */
    public SortedMap<String, String> texts() {
        SortedMap<String, String> texts = new TreeMap<>(files);
        texts.put("starwright.yaml", design.model());
        return texts;
    }

    /** Makes the folder's sources and model this night's. A file that is as it should be is not touched. */
    public void deliverTo(Path project) throws IOException {
        for (String folder : FOLDERS) {
            try (Stream<Path> present = Files.list(Files.createDirectories(project.resolve(folder)))) {
                for (Path file : present.toList()) {
                    if (!files.containsKey(folder + "/" + file.getFileName())) {
                        Files.delete(file);
                    }
                }
            }
        }
        for (Map.Entry<String, String> text : texts().entrySet()) {
            Path file = project.resolve(text.getKey());
            if (!Files.exists(file) || !Files.readString(file).equals(text.getValue())) {
                Files.writeString(file, text.getValue());
            }
        }
    }

    /** The command line that loads it. */
    public String[] run() {
        return new String[] {"run", "--prune", "--as-of", time.toString()};
    }

    /** The values of each line below a file's header. */
    static List<List<String>> rows(String text) {
        return text.lines().skip(1).map(line -> List.of(line.split(",", -1))).toList();
    }
}
