package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;

/** Databricks SQL, where each statement commits alone. */
final class DatabricksDialect implements Dialect {
    static final Lexicon LEXICON = Lexicon.of(
            Rule.BACKSLASH_ESCAPES,
            Rule.RAW_STRINGS,
            Rule.NESTED_COMMENTS,
            Rule.CONTINUED_COMMENTS,
            Rule.BACKTICK_NAMES,
            Rule.COMPOUND_BLOCKS);

    /** Describing takes about a second. */
    static final Duration METADATA_LIFETIME = Duration.ofMinutes(1);

    private static final TypeMapping TYPES = new DatabricksTypes();

    private final int maxParameters;
    private final Traits traits;
    private final Traits traitsWhereClocksChange;

    DatabricksDialect(int maxParameters) {
        this.maxParameters = maxParameters;
        // The server puts bound values into the statement before it analyses it, so its messages quote them.
        traits = new Traits(maxParameters, maxParameters, maxParameters, Trait.LITERAL_VALUES);
        // The driver's timestamps pass through the JVM's zone, which loses those that the zone skips.
        traitsWhereClocksChange =
                new Traits(maxParameters, maxParameters, maxParameters, Trait.LITERAL_VALUES, Trait.LOSSY_GETTERS);
    }

    @Override
    public String name() {
        return "Databricks";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Traits traits() {
        return ZoneId.systemDefault().getRules().isFixedOffset() ? traits : traitsWhereClocksChange;
    }

    @Override
    public TypeMapping types() {
        return TYPES;
    }

    @Override
    public KeyTable keyTable() {
        return new InlineKeyTable(maxParameters);
    }

    @Override
    public DriverAdapter driver() {
        return new DatabricksDriver();
    }

    @Override
    public Tables tables() {
        return new DatabricksTables();
    }

    @Override
    public Loader loader() {
        return new DatabricksLoader();
    }

    @Override
    public ErrorKind classify(SQLException error) {
        return DatabricksErrors.classify(error);
    }

    /** The driver puts the statement's id and text first. The server's message begins with its class, in brackets. */
    @Override
    public String wordsOf(SQLException error) {
        String message = String.valueOf(error.getMessage());
        int start = message.indexOf('[', message.lastIndexOf("Error Message: "));
        return message.substring(Math.max(0, start)).lines().findFirst().orElse("");
    }

    @Override
    public Optional<String> brokenConstraint(SQLException error) {
        return DatabricksErrors.brokenConstraint(error);
    }

    @Override
    public Optional<String> resolutionOf(SQLException error) {
        return DatabricksErrors.resolutionOf(error);
    }

    @Override
    public String verbatim(String sql) {
        return DatabricksText.verbatim(sql);
    }

    @Override
    public String schemasQuery() {
        return "SHOW SCHEMAS";
    }

    /** The system's own, because the legacy metastore's catalog has no information schema. */
    @Override
    public String tablesQuery() {
        return "SELECT table_schema, table_name FROM system.information_schema.tables"
                + " WHERE table_catalog = current_catalog()";
    }

    @Override
    public Duration metadataLifetime() {
        return METADATA_LIFETIME;
    }
}
