package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.Charset;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Deletes;
import org.starwright.model.Derivation;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Loading;
import org.starwright.model.Located;
import org.starwright.model.Measure;
import org.starwright.model.Model;
import org.starwright.model.ReadOptions;
import org.starwright.model.Relation;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.model.Table;
import org.starwright.sql.SqlType;

class ObjectsTest extends ProjectFixture {
    private Model model;

    @BeforeEach
    void readFullModel() throws IOException {
        model = read(fullModel());
    }

    private ColumnSpec column(String name) {
        return table(model, "orders").rows().columns().stream()
                .filter(column -> column.name().text().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void settingsAndStoredNames() throws IOException {
        assertThat(model.warehouse()).isEqualTo(project.resolve("out/shop.duckdb"));
        assertThat(model.timezone()).isEqualTo(ZoneId.of("Europe/Oslo"));
        assertThat(model.objects())
                .extracting(object -> object.header().table())
                .containsExactly(
                        "OrderBook",
                        "bands",
                        "months",
                        "recent",
                        "ref_country",
                        "channel",
                        "dim_customer",
                        "dim_flags",
                        "dim_date",
                        "dim_time",
                        "fact_sales");
        assertThat(table(model, "bands").header().stored()).isFalse();
        assertThat(read(""))
                .extracting(Model::directory, Model::warehouse, Model::timezone, Model::objects, Model::relations)
                .containsExactly(project, project.resolve("warehouse.duckdb"), ZoneId.of("UTC"), List.of(), List.of());
    }

    @Test
    void rowsAndLoading() {
        Table orders = table(model, "orders");
        assertThat(files(model, "orders")).containsExactly("a.csv", "b/*.csv");
        assertThat(orders.rows().read())
                .isEqualTo(new ReadOptions(
                        '\t', Charset.forName("windows-1252"), 3, null, ',', List.of("NULL", "#N/A"), true));
        assertThat(orders.rows().tolerance()).hasToString("1.5%");
        assertThat(orders.rows().keep()).isNull();
        assertThat(orders.rows().rules())
                .extracting(Rows.Rule::warning, Rows.Rule::message)
                .containsExactly(tuple(true, "Free"));
        assertThat(orders.loading().mode()).isEqualTo(Loading.Mode.MERGE);
        assertThat(Located.texts(orders.loading().key())).containsExactly("order_id");
        assertThat(orders.loading().update()).isEmpty();
        assertThat(table(model, "bands").loading().mode()).isEqualTo(Loading.Mode.REPLACE);
        assertThat(table(model, "bands").loading().update()).isNull();
        assertThat((Source.Dates) table(model, "months").rows().source())
                .extracting(Source.Dates::from, Source.Dates::to, Source.Dates::every)
                .containsExactly(LocalDate.of(2002, 1, 31), LocalDate.of(2014, 12, 31), Source.Step.MONTH);
    }

    @Test
    void columns() {
        assertThat(column("amount").type()).isEqualTo(SqlType.decimal(12, 2));
        assertThat(column("amount").trim()).isTrue();
        assertThat(column("origin").source().text()).isEqualTo("_file");
        assertThat(column("origin").defaultValue()).isEqualTo("007");
        assertThat(((Derivation.Expression) column("net").derivation()).sql().text())
                .isEqualTo("Amount * 0.8");
        Derivation.Translate translate = (Derivation.Translate) column("land").derivation();
        assertThat(translate.take().text()).isEqualTo("alpha_2");
        assertThat(translate.unmatched()).isEqualTo(Derivation.Unmatched.KEEP);
    }

    @Test
    void lookups() {
        Derivation.Lookup single = (Derivation.Lookup) column("latest").derivation();
        assertThat(single.refresh()).isTrue();
        Derivation.Candidate latest = single.candidates().get(0);
        assertThat(latest.target()).hasToString("orders.amount");
        assertThat(latest.pairs())
                .extracting(pair -> pair.own().text(), pair -> pair.other().text())
                .containsExactly(tuple("buyer", "seller"));
        assertThat(latest.take()).isEqualTo(Derivation.Take.LAST);
        assertThat(Located.texts(latest.orderBy())).containsExactly("day");

        Derivation.Lookup several = (Derivation.Lookup) column("label").derivation();
        assertThat(several.firstValue()).isTrue();
        assertThat(several.refresh()).isFalse();
        assertThat(several.candidates().get(0).condition().text()).isEqualTo("this.amount < that.high");
        assertThat(several.candidates().get(1).target()).hasToString("customer.name");
        assertThat(model.relations())
                .extracting(Relation::from, Relation::fromColumns, Relation::to, Relation::toColumns)
                .containsExactly(
                        tuple("orders", List.of("buyer"), "customer", List.of("id")),
                        tuple("sales", List.of("order_id", "day"), "orders", List.of("order_id", "sold_on")));
    }

    @Test
    void referenceData() {
        assertThat(((Dictionary) model.object("country", null)).ignore())
                .containsExactly(Dictionary.Ignored.CASE, Dictionary.Ignored.SPACES);
        assertThat((Enumeration) model.object("channel", null))
                .extracting(Enumeration::index, Enumeration::value, Enumeration::numbered)
                .containsExactly("channel_key", "value", null);
    }

    @Test
    void dimensions() {
        Dimension customer = (Dimension) model.object("customer", null);
        assertThat(customer.history().all()).isTrue();
        assertThat(customer.ignoreCase()).isTrue();
        assertThat(Located.texts(customer.history().fixed())).containsExactly("origin");
        assertThat(customer.deletes()).isInstanceOf(Deletes.When.class);
        assertThat(customer.tree().parent().text()).isEqualTo("manager_id");
        assertThat(Located.texts(customer.hierarchies().get(0).levels())).containsExactly("country", "city");
        Dimension flags = (Dimension) model.object("flags", null);
        assertThat(flags.junk()).isTrue();
        assertThat(flags.rows().source()).isInstanceOf(Source.Generated.class);
        assertThat(((Clock) model.object("time", null)).every()).isEqualTo(Duration.ofMinutes(15));
    }

    @Test
    void calendar() {
        Calendar date = (Calendar) model.object("date", null);
        assertThat(date.weekStart()).isEqualTo(DayOfWeek.SUNDAY);
        assertThat(date.locale()).isEqualTo(Locale.forLanguageTag("pt-BR"));
        assertThat(date.fiscal())
                .isEqualTo(new Calendar.Fiscal(
                        Month.FEBRUARY, true, new Calendar.Weeks(List.of(4, 5, 4), DayOfWeek.FRIDAY, false)));
        assertThat(Located.texts(date.holidayRegions())).containsExactly("NO");
        assertThat(Located.texts(date.holidayObjects())).containsExactly("months");
        assertThat(date.periods().get(0).column().text()).isEqualTo("season");
    }

    @Test
    void facts() {
        Fact sales = (Fact) model.object("sales", null);
        assertThat((Source.From) sales.rows().source())
                .extracting(Source.From::object, Source.From::raw)
                .containsExactly("orders", true);
        assertThat(sales.loading().mode()).isEqualTo(Loading.Mode.MERGE);
        assertThat(sales.loading().deletes()).isInstanceOf(Deletes.MissingWithin.class);
        assertThat(sales.links())
                .extracting(
                        link -> link.name().text(),
                        link -> link.dimension().text(),
                        link -> Located.texts(link.by()),
                        Fact.Link::unmatched)
                .containsExactly(
                        tuple("customer", "customer", List.of("buyer"), Fact.Unmatched.INFER),
                        tuple("flags", "flags", List.of("wrap", "note"), Fact.Unmatched.INFER),
                        tuple("shipped", "date", List.of("shipped_on"), Fact.Unmatched.REJECT));
        assertThat(sales.measures())
                .extracting(
                        Measure::aggregate,
                        measure -> measure.column() == null
                                ? null
                                : measure.column().text(),
                        Measure::balance)
                .containsExactly(
                        tuple(Measure.Aggregate.AVG, "amount", false),
                        tuple(Measure.Aggregate.SUM, "units", true),
                        tuple(Measure.Aggregate.COUNT, null, false),
                        tuple(Measure.Aggregate.SUM, null, false));
        assertThat(sales.measures().get(3).formula().text()).isEqualTo("stock / lines");
    }
}
