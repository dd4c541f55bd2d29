package org.starwright.init;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.sql.Values;

/** Random customers, products, orders and lines, with the totals that a warehouse of them must give. */
final class Shop {
    final List<Map<String, Object>> lines = new ArrayList<>();
    long quantity;
    BigDecimal freight = BigDecimal.ZERO;

    private final Random random;
    private final boolean scrambled;
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Long> quantities = new HashMap<>();
    private final List<Map<String, Object>> orders = new ArrayList<>();
    private final List<Map<String, Object>> joined = new ArrayList<>();
    private final List<Map<String, Object>> customers;
    private final List<Map<String, Object>> products;

    Shop(Random random) {
        this.random = random;
        scrambled = random.nextBoolean();
        customers = members("customer", 40 + random.nextInt(20));
        products = members("product", 12 + random.nextInt(15));
        for (int number = 0, count = 150 + random.nextInt(200); number < count; number++) {
            order(10_000 + number);
        }
    }

    private List<Map<String, Object>> members(String thing, int count) {
        int style = random.nextInt(3);
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> row(
                        thing + "_id",
                                style == 0
                                        ? number
                                        : style == 1 ? count * 100 + number * 7 : thing.charAt(0) + "-" + number,
                        thing + "_name", thing + " " + number,
                        thing + "_group", "group " + random.nextInt(4)))
                .toList();
    }

    private void order(int number) {
        Map<String, Object> customer = customers.get(random.nextInt(customers.size()));
        BigDecimal charge = BigDecimal.valueOf(101 + random.nextInt(9000), 2);
        freight = freight.add(charge);
        Map<String, Object> order = row(
                "order_id",
                number,
                "customer_id",
                value(customer, "customer_id"),
                "order_date",
                LocalDate.of(2023, 1, 1).plusDays(random.nextInt(700)),
                "freight",
                charge);
        orders.add(order);
        List<Map<String, Object>> shelf = new ArrayList<>(products);
        Collections.shuffle(shelf, random);
        for (Map<String, Object> product : shelf.subList(0, 1 + random.nextInt(4))) {
            long units = 1L + random.nextInt(6);
            quantity += units;
            quantities.merge(value(customer, "customer_name").toString(), units, Long::sum);
            quantities.merge(value(product, "product_name").toString(), units, Long::sum);
            Map<String, Object> line =
                    row("order_id", number, "product_id", value(product, "product_id"), "quantity", units);
            lines.add(line);
            Map<String, Object> wide = new LinkedHashMap<>(line);
            Stream.of(order, customer, product).forEach(wide::putAll);
            joined.add(wide);
        }
    }

    private static Object value(Map<String, Object> row, String column) {
        return Objects.requireNonNull(row.get(column));
    }

    private static Map<String, Object> row(Object... cells) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int index = 0; index < cells.length; index += 2) {
            row.put(cells[index].toString(), cells[index + 1]);
        }
        return row;
    }

    List<String> quantitiesBy(String thing) {
        return quantities.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(thing))
                .map(entry -> entry.getKey() + "," + entry.getValue())
                .toList();
    }

    /** What the files call a table or column. */
    String name(String meaning) {
        return scrambled ? names.computeIfAbsent(meaning, unused -> nonsense()) : meaning;
    }

    private String nonsense() {
        return random.ints(8, 0, 6)
                .mapToObj(index -> "bfgqxz".substring(index, index + 1))
                .collect(Collectors.joining());
    }

    void write(Path folder, boolean flat) throws IOException {
        write(folder, "order_lines", flat ? joined : lines);
        if (!flat) {
            write(folder, "orders", orders);
            write(folder, "customers", customers);
            write(folder, "products", products);
        }
    }

    /** A scrambled identifier has another name in each file. */
    private void write(Path folder, String table, List<Map<String, Object>> rows) throws IOException {
        List<String> text = new ArrayList<>();
        text.add(rows.get(0).keySet().stream()
                .map(column -> scrambled && column.endsWith("_id") ? nonsense() : name(column))
                .collect(Collectors.joining(",")));
        rows.forEach(row -> text.add(row.values().stream().map(Values::text).collect(Collectors.joining(","))));
        Files.write(folder.resolve(name(table) + ".csv"), text);
    }
}
