package org.starwright.cli.nights;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A made-up firm that sends files each night: late, twice, corrected and withdrawn. The seed decides all of it. */
public final class Business {
    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 2, 0);
    private static final List<String> COUNTRIES = List.of("DE", "France", "Norge", "Allemagne", "Noreg", "germany");
    private static final List<String> SPELLINGS = List.of("Norge", "Allemagne", "Noreg");

    /** These are in the first file, so that a deletion always has an earlier row to keep the values of. */
    private static final int FIRST_CUSTOMERS = 12;

    private static final int CUSTOMERS = 60;
    private static final int PRODUCTS = 15;

    private final Random random;
    private final SortedMap<String, String> delayed = new TreeMap<>();
    private SortedMap<String, String> files = new TreeMap<>();
    private Night.Design design = new Night.Design(false, 0, false);
    private int night = -1;
    private int sales;
    private int moments;

    public Business(long seed) {
        this.random = new Random(seed);
    }

    public Night next() {
        night++;
        files = new TreeMap<>(files);
        if (night == 0) {
            open();
        } else {
            disturb();
        }
        send("customers", "id,changed,gone,name,city,segment,country", 4, this::customer);
        send("refunds", "number,changed,void,paid,customer_id,amount", 3, this::refund);
        send("visits", "page,seconds", 2, () -> line("page" + moments++, random.nextInt(90)));
        String header = "number,void,sold,customer_id,product_id,channel_name,amount";
        send("sales", header, 5, new Corrections());
        // So each night changes something, and is what an undo takes back.
        files.put("sales/%03d-own.csv".formatted(night), table(header, 8, () -> sale(++sales, false)));
        return new Night(START.plusDays(night), design, files);
    }

    /** Puts the files and the model back as they were on that night. */
    public void returnTo(Night earlier) {
        files = earlier.files();
        design = earlier.design();
    }

    private void open() {
        files.put("countries.csv", "code,name\nDE,Germany\nFR,France\nNO,Norway\n");
        files.put("spellings.csv", "value,code\nAllemagne,DE\n");
        files.put("categories.csv", "id,label\n1,Pans\n2,Knives\n3,Linen\n");
        int[] id = {0};
        files.put(
                "customers/first.csv",
                table(
                        "id,changed,gone,name,city,segment,country",
                        FIRST_CUSTOMERS,
                        () -> customer(++id[0], START.minusYears(1).plusSeconds(1), false)));
        files.put("products.csv", products(Map.of()));
    }

    private void disturb() {
        for (String name : List.copyOf(delayed.keySet())) {
            if (oneIn(4)) {
                files.put(name, delayed.remove(name));
            }
        }
        if (oneIn(3)) {
            String name = anyFile(pick(List.of("customers/", "refunds/", "visits/", "sales/")));
            files.put(name.replaceFirst("/.*", "/%03d-again.csv".formatted(night)), files.get(name));
        }
        if (oneIn(3)) {
            files.computeIfPresent(
                    anyFile("sales/"), (name, text) -> text.replaceFirst(",\\d+\n", "," + amount() + "\n"));
        }
        if (oneIn(2)) {
            String folder = pick(List.of("customers/", "refunds/", "visits/", "sales/"));
            if (filesIn(folder).size() > 2) {
                files.remove(anyFile(folder));
            }
        }
        if (oneIn(2)) {
            files.put(
                    "products.csv",
                    products(Night.rows(files.get("products.csv")).stream()
                            .collect(Collectors.toMap(row -> row.get(0), row -> String.join(",", row)))));
        }
        if (oneIn(5)) {
            files.put(
                    "spellings.csv",
                    "value,code\nD,DE\n"
                            + SPELLINGS.stream()
                                    .filter(any -> !oneIn(3))
                                    .map(spelling -> line(spelling, pick(List.of("DE", "NO", "NO"))) + "\n")
                                    .collect(Collectors.joining()));
        }
        if (oneIn(7)) {
            files.compute("categories.csv", (name, text) -> text.replaceFirst("\n2,.*", "\n2,Knives " + night));
        }
        if (oneIn(5)) {
            design = new Night.Design(
                    random.nextBoolean(), pick(List.of(0, 7, 19)), design.salesLinkToProducts() || oneIn(2));
        }
    }

    private void send(String folder, String header, int rows, Supplier<String> row) {
        (night > 0 && oneIn(4) ? delayed : files).put("%s/%03d.csv".formatted(folder, night), table(header, rows, row));
    }

    private String customer() {
        int id = 1 + random.nextInt(oneIn(2) ? FIRST_CUSTOMERS : CUSTOMERS);
        return customer(id, moment(), id <= FIRST_CUSTOMERS && oneIn(6));
    }

    private String customer(int id, LocalDateTime changed, boolean gone) {
        return line(
                "C" + id,
                changed,
                gone,
                "Person %s of C%s.".formatted(random.nextInt(3), id),
                pick(List.of("Ulm", "Lyon", "Oslo")),
                pick(List.of("home", "trade")),
                pick(COUNTRIES));
    }

    private String refund() {
        return line(1 + random.nextInt(5 + night), moment(), oneIn(5), moment(), anyCustomer(), amount());
    }

    private String sale(int number, boolean cancelled) {
        return line(
                number,
                cancelled,
                moment(),
                oneIn(12) ? "" : anyCustomer(),
                "P" + random.nextInt(PRODUCTS + 2),
                "channel" + random.nextInt(2 + night / 10),
                amount());
    }

    /** Rows for sales that other files have too, no two for the same one. */
    private final class Corrections implements Supplier<String> {
        private int number = random.nextInt(sales + 1);

        @Override
        public String get() {
            number += 1 + random.nextInt(3);
            return sale(number, oneIn(4));
        }
    }

    /** A whole extract, most of whose rows are as they were. */
    private String products(Map<String, String> before) {
        StringBuilder text = new StringBuilder("id,name,price,category_id\n");
        for (int number = 0; number < PRODUCTS; number++) {
            String id = "P" + number;
            if (number < 3 || !oneIn(8)) {
                text.append(
                                before.containsKey(id) && !oneIn(6)
                                        ? before.get(id)
                                        : line(
                                                id,
                                                "Thing" + random.nextInt(4),
                                                10 + random.nextInt(3),
                                                1 + random.nextInt(3)))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** In the last ten days, and unlike every other. */
    private LocalDateTime moment() {
        return START.plusDays(night - random.nextInt(10)).plusSeconds(60L * moments++ % 72_000 + 1 + moments / 1200);
    }

    private String anyCustomer() {
        return "C" + (1 + random.nextInt(CUSTOMERS));
    }

    private int amount() {
        return 1 + random.nextInt(500);
    }

    private List<String> filesIn(String folder) {
        return files.keySet().stream().filter(name -> name.startsWith(folder)).toList();
    }

    private String anyFile(String folder) {
        return pick(filesIn(folder));
    }

    private static String table(String header, int rows, Supplier<String> row) {
        return Stream.generate(row).limit(rows).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static String line(Object... values) {
        return Stream.of(values).map(String::valueOf).collect(Collectors.joining(","));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }
}
