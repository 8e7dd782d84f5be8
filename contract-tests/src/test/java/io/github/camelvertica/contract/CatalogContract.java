package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.Locale;
import org.junit.jupiter.api.Test;

abstract class CatalogContract extends Contract {
    @Test
    void listsSchemasTablesAndColumns() throws SQLException {
        createPeople();
        db.execute("CREATE VIEW locals AS SELECT name FROM people");
        Catalog catalog = new Catalog(account);

        assertThat(catalog.schemas()).contains(db.schema());
        assertThat(catalog.tables(db.schema().toUpperCase(Locale.ROOT)))
                .extracting(Catalog.Table::name)
                .containsExactly("locals", "people");
        assertThat(catalog.columns("PEOPLE"))
                .extracting(Catalog.Column::name)
                .containsExactly("id", "name", "city", "score");
        assertThat(catalog.columns("people").get(1).type()).matches("(?i).*char.*|string");
    }

    @Test
    void previewsFiftyRows() throws SQLException {
        createNumbers(2);
        Catalog catalog = new Catalog(account);

        assertThat(catalog.preview("numbers"))
                .hasSize(50)
                .allSatisfy(row -> assertThat(row).containsOnlyKeys("n"));
        assertThatThrownBy(() -> catalog.preview("numbers; DROP TABLE digits")).isInstanceOf(StatementException.class);
        assertThat(catalog.preview("digits")).hasSize(10);
    }
}
