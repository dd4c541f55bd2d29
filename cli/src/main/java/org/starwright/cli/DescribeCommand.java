package org.starwright.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.cli.output.Format;
import org.starwright.cli.output.Listing;
import org.starwright.cli.output.Words;
import org.starwright.report.ObjectDescription;
import org.starwright.report.ObjectDescription.Field;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        description = "List the objects, or one object's fields and their lineage.",
        footer = {"  starwright describe", "  starwright describe customer --format json"})
final class DescribeCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The object. Default: list them all.")
    private @Nullable String name;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void execute(Invocation invocation) {
        Project project = open(invocation);
        if (name == null) {
            list(project.describe(), invocation);
        } else {
            detail(project.describe(name), invocation);
        }
    }

    private void list(List<ObjectDescription> objects, Invocation invocation) {
        new Listing<ObjectDescription>()
                .text("name", ObjectDescription::name)
                .text("kind", ObjectDescription::kind)
                .text("table", ObjectDescription::table)
                .number("rows", ObjectDescription::rows)
                .text("summary", ObjectDescription::summary)
                .print(objects, format.value(), invocation.results());
    }

    private void detail(ObjectDescription object, Invocation invocation) {
        if (format.value() == Format.TABLE) {
            invocation.results().line(object.name() + " (" + object.kind() + "): " + object.summary());
            invocation.results().line(storage(object));
            invocation.results().line("");
        }
        new Listing<Field>()
                .text("field", Field::name)
                .text("type", Field::type)
                .flag("stored", Field::stored)
                .text("lineage", Field::lineage)
                .print(object.fields(), format.value(), invocation.results());
    }

    private static String storage(ObjectDescription object) {
        if (object.table() == null) {
            return "Not stored.";
        }
        Long rows = object.rows();
        return "Stored as " + object.table() + ", " + (rows == null ? "not loaded yet" : Words.count(rows, "row"))
                + ".";
    }
}
