package org.starwright.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.load.RunOptions;

/** Keeps the arrows between the packages. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.starwright");

    @Test
    void onlyTheDuckDbEngineUsesItsDriver() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.starwright.engine.duckdb..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.duckdb..")
                .check(PRODUCT);
    }

    @Test
    void errorsStandAlone() {
        mayUseOnly("error", packages("error"));
    }

    @Test
    void sqlUsesNothingAboveIt() {
        mayUseOnly("sql", packages("sql", "error"));
    }

    @Test
    void theModelUsesNothingAboveIt() {
        mayUseOnly("model", packages("model", "sql", "error"));
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        mayUseOnly(
                "cli",
                packages("cli", "api", "report", "error", "sql")
                        .or(belongToAnyOf(Row.class, RowSink.class, RunOptions.class)));
    }

    private static void mayUseOnly(String name, DescribedPredicate<JavaClass> allowed) {
        classes()
                .that(packages(name))
                .should()
                .onlyDependOnClassesThat(allowed.or(resideOutsideOfPackage("org.starwright..")))
                .check(PRODUCT);
    }

    private static DescribedPredicate<JavaClass> packages(String... names) {
        return resideInAnyPackage(
                Stream.of(names).map(name -> "org.starwright." + name + "..").toArray(String[]::new));
    }
}
