package org.starwright.studio;

import java.util.function.BiConsumer;

/** A small project with a dictionary, a dimension with history, a fact, a reject and markup in its data. */
final class Shop {
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    static final String MODEL = """
            dictionaries:
              country:
                master: { file: countries.csv }
                translation: { file: spellings.csv }
                ignore: [case, spaces, accents]
              hidden:
                master: { file: countries.csv }
                store: false
            dimensions:
              date: { calendar: { from: 2024-01-01, to: 2024-12-31 } }
              firm:
                file: firms.csv
                key: id
                changed_at: changed
                history: [city]
                columns:
                  country: { translate: country, dictionary: country }
            facts:
              bills:
                file: bills*.csv
                key: bill
                time: billed
                tolerate: 1
                columns:
                  gross: { expr: amount * 2 }
                rules: [{ check: amount > 0, message: A bill is positive }]
                links: { firm: firm_id, date: billed }
                measures:
                  amount: sum
                  gross: sum
                  firms: { count_distinct: payer }
            """;

    private Shop() {}

    static void write(BiConsumer<String, String> writer) {
        writer.accept("starwright.yaml", MODEL);
        writer.accept(
                "countries.csv", "code,name,currency\nGB,United Kingdom,GBP\nPL,Poland,PLN\nUS,United States,USD\n");
        writer.accept("spellings.csv", "value,code,system\nUSA,US,\nŁódź,PL,\nhome,GB,crm\nhome,US,\n");
        writer.accept("firms.csv", """
                id,name,city,country,changed
                F1,Acme,Leeds,united kingdom,2024-01-10
                F1,Acme,York,united kingdom,2024-09-01
                F2,%s,Reno,Atlantis,2024-01-10
                """.formatted(MARKUP));
        writer.accept("bills.csv", """
                bill,billed,firm_id,payer,amount
                1,2024-02-15,F1,ann,10.50
                2,2024-06-15,F1,ann,20.00
                3,2024-10-15,F1,ann,5.25
                4,2024-10-16,F2,bob,100.00
                5,2024-10-17,F2,bob,-1.00
                """);
    }
}
