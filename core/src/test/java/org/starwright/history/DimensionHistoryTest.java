package org.starwright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.starwright.history.DimensionFeed.Deletes;
import org.starwright.history.DimensionFeed.Load;
import org.starwright.history.DimensionFeed.Timing;
import org.starwright.history.ReferenceDimension.Values;
import org.starwright.history.ReferenceDimension.Version;

/** Random loads of a dimension and its fact, compared with the reference after each run. */
class DimensionHistoryTest {
    private static final String MODEL = """
            dimensions:
              flat: { file: "shops*.csv", key: id, tolerate: 1000, %1$s,
                columns: { zone: text, size: integer, label: text, stamp: date, gone: boolean } }
              shop: { file: "shops*.csv", key: id, tolerate: 1000, %1$s,
                columns: { zone: text, size: integer, label: text, stamp: date, gone: boolean },
                history: [zone, size], fixed: [origin], previous: [zone], current: [zone] }
            facts:
              sales: { file: "sales*.csv", key: sale, time: sold, columns: { sold: date }, links: { shop: shop_id } }
            """;

    private record Sale(@Nullable String shop, @Nullable Integer sold) {}

    private final Map<Integer, Sale> sales = new TreeMap<>();
    private final Map<String, String> memberOfKey = new HashMap<>();
    private Map<String, String> keyOfVersion = Map.of();

    @Provide
    Arbitrary<Integer> seeds() {
        return Trial.seeds(9);
    }

    @Property(generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void historyAndFactsEqualTheReference(@ForAll("seeds") int seed) {
        new DimensionHistoryTest().play(seed);
    }

    private void play(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Timing timing = List.of(Timing.values()).get(seed % 3);
        Deletes deletes = List.of(Deletes.values()).get(seed / 3 % 3);
        DimensionFeed feed = new DimensionFeed(random, timing, deletes);
        try (Trial trial = new Trial(random, MODEL.formatted(feed.options()), "dim_flat", "dim_shop", "fact_sales")) {
            Trial.takeFilesForLarge(random.nextBoolean());
            for (int now = 7; now <= 23; now += 4) {
                Load load = feed.next(now);
                feed.write(load, trial);
                if (now > 7 && random.nextInt(8) == 0) {
                    if (!trial.runByMistake(now)) {
                        feed.keep(load);
                    }
                } else {
                    feed.keep(load);
                    boolean withSales = now == 7 || random.nextBoolean();
                    if (withSales) {
                        writeSales(random, now, trial);
                    }
                    trial.run(now, withSales ? new String[0] : new String[] {"flat", "shop"});
                }
                Map<String, List<Version>> versions = feed.reference().versions();
                checkVersions(versions, feed.deletes(), trial);
                checkLatest(versions, feed.deletes(), trial);
                checkSales(versions, trial);
                checkKeys(trial);
            }
        }
    }

    private void writeSales(Random random, int now, Trial trial) {
        List<String> lines = new ArrayList<>();
        for (int id : random.ints(25, 0, 70).distinct().toArray()) {
            String shop = random.nextInt(15) == 0 ? null : "S" + random.nextInt(DimensionFeed.MEMBERS + 1);
            Integer sold = random.nextInt(15) == 0 ? null : random.nextInt(-2, 26);
            sales.put(id, new Sale(shop, sold));
            lines.add(Trial.line(id, shop, sold == null ? null : Trial.day(sold)));
        }
        trial.write("sales" + now + ".csv", "sale,shop_id,sold", lines);
    }

    private static void checkVersions(Map<String, List<Version>> versions, boolean deletes, Trial trial) {
        List<String> expected = new ArrayList<>();
        versions.forEach((member, own) -> own.forEach(version -> {
            Values values = version.values();
            expected.add(Trial.line(
                    member,
                    own.indexOf(version) + 1,
                    Trial.day(version.from()),
                    Trial.day(version.to()),
                    version.to() == ReferenceDimension.END,
                    values.gone(),
                    values.zone(),
                    values.size(),
                    values.label(),
                    values.origin(),
                    version.previousZone(),
                    version.currentZone()));
        }));
        assertThat(trial.query("""
                        SELECT id, version, CAST(valid_from AS DATE), CAST(valid_to AS DATE), is_current, %s,
                            zone, size, label, origin, previous_zone, current_zone
                        FROM dim_shop WHERE shop_key > 0 AND NOT is_inferred ORDER BY id, version
                        """.formatted(deletes ? "is_deleted" : "false")))
                .as(trial.story("the versions"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    /** A dimension without history holds each member's last version. */
    private static void checkLatest(Map<String, List<Version>> versions, boolean deletes, Trial trial) {
        List<String> expected = new ArrayList<>();
        versions.forEach((member, own) -> {
            Values last = own.get(own.size() - 1).values();
            expected.add(Trial.line(member, last.gone(), last.zone(), last.size(), last.label()));
        });
        assertThat(trial.query("SELECT id, %s, zone, size, label FROM dim_flat WHERE flat_key > 0"
                        .formatted(deletes ? "is_deleted" : "false")))
                .as(trial.story("the members without history"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private void checkSales(Map<String, List<Version>> versions, Trial trial) {
        List<String> expected = new ArrayList<>();
        sales.forEach((id, sale) -> expected.add(id + "," + versionOf(sale, versions)));
        assertThat(trial.query("""
                        SELECT sale, id, version, is_inferred FROM fact_sales LEFT JOIN dim_shop USING (shop_key)
                        """))
                .as(trial.story("each fact's version"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String versionOf(Sale sale, Map<String, List<Version>> versions) {
        Integer sold = sale.sold();
        if (sale.shop() == null || sold == null) {
            return Trial.line(null, 1, false);
        }
        List<Version> own = versions.get(sale.shop());
        return own == null
                ? Trial.line(sale.shop(), 1, true)
                : Trial.line(
                        sale.shop(),
                        own.stream().filter(version -> version.from() <= sold).count(),
                        false);
    }

    /** A version that begins when it did keeps its key, and a key that is not in use is never used again. */
    private void checkKeys(Trial trial) {
        Map<String, String> keys = new HashMap<>();
        for (String row :
                trial.query("SELECT shop_key, id, valid_from, is_inferred FROM dim_shop WHERE shop_key > 0")) {
            String[] cells = row.split(",", -1);
            String key = cells[0];
            String version = cells[1] + " from " + cells[2];
            assertThat(keys.put(version, key))
                    .as(trial.story("a second " + version))
                    .isNull();
            // A member that went with a replaced extract, and that a fact then names, is a new one.
            if (!Boolean.parseBoolean(cells[3])) {
                assertThat(key)
                        .as(trial.story("the key of " + version))
                        .isEqualTo(keyOfVersion.getOrDefault(version, key));
            }
            String owner = memberOfKey.put(key, cells[1]);
            if (owner != null) {
                assertThat(owner).as(trial.story("the member of key " + key)).isEqualTo(cells[1]);
                assertThat(keyOfVersion).as(trial.story("the keys in use")).containsValue(key);
            }
        }
        assertThat(keys.values()).as(trial.story("the keys")).doesNotHaveDuplicates();
        keyOfVersion = keys;
    }
}
