package io.github.camelvertica;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final String ROOT = "io.github.camelvertica.";
    private static final JavaClasses CORE = new ClassFileImporter().importPath("target/classes");

    @Test
    void onlyTheStepsAndTheirUrisKnowCamelAndSpring() {
        String[] withCamel = {ROOT + "camel", ROOT + "internal.step..", ROOT + "internal.uri"};
        noClasses()
                .that()
                .resideOutsideOfPackages(withCamel)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.camel..", "org.springframework..")
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(withCamel)
                .check(CORE);
    }

    @Test
    void onlyTheDialectsKnowADatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "internal.dialect.*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + "internal.dialect.*", "com.vertica..", "org.duckdb..", "org.postgresql..")
                .check(CORE);
    }

    @Test
    void documentsValuesAndSqlTextNeedNoDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        ROOT + "document", ROOT + "internal.input", ROOT + "internal.value", ROOT + "internal.sql")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ROOT + "spi", ROOT + "internal.dialect..", ROOT + "internal.jdbc", ROOT + "account")
                .check(CORE);
    }

    @Test
    void internalPackagesFormNoCycle() {
        slices().matching(ROOT + "internal.(*)..").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void usersSeeFewTypes() {
        assertThat(CORE.stream()
                        .filter(type ->
                                type.getModifiers().contains(com.tngtech.archunit.core.domain.JavaModifier.PUBLIC))
                        .map(type -> type.getName())
                        .filter(name -> !name.startsWith(ROOT + "internal.") && !name.startsWith(ROOT + "spi.")))
                .hasSizeBetween(10, 25);
    }
}
