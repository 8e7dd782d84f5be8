package io.github.camelvertica;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final String ROOT = "io.github.camelvertica.";
    private static final JavaClasses CORE = new ClassFileImporter().importPath("target/classes");

    @Test
    void onlyTheCamelPackageKnowsCamelAndSpring() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "camel..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.camel..", "org.springframework..", ROOT + "camel..")
                .check(CORE);
    }

    @Test
    void onlyTheDialectsKnowADatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "dialect..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + "dialect.*", "com.vertica..", "org.duckdb..", "org.postgresql..")
                .check(CORE);
    }

    @Test
    void documentsValuesAndSqlTextNeedNoDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + "document", ROOT + "value", ROOT + "sql")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + "dialect..", ROOT + "jdbc", ROOT + "account")
                .check(CORE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CORE);
    }
}
