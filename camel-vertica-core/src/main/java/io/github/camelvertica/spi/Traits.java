package io.github.camelvertica.spi;

import java.util.Set;

/**
 * What a database and its driver can do.
 *
 * @param maxParameters the most that one statement may bind
 * @param keysPerQuery a lookup's default batch size
 * @param valuesPerInsert how many values one multi-row INSERT should carry; 0 where a JDBC batch is faster
 */
public record Traits(int maxParameters, int keysPerQuery, int valuesPerInsert, Set<Trait> all) {
    public enum Trait {
        TRANSACTIONS,
        SAVEPOINTS,
        /** The driver reports the types that the database infers for parameters. */
        PARAMETER_TYPES,
        /** Results are read in pieces only with auto-commit off and a fetch size. */
        STREAMS_IN_TRANSACTION,

        /** Some types have a {@link TypeMapping#textReader}, so a query's columns are looked at before it runs. */
        LOSSY_GETTERS,

        /** We or the server write values into the SQL, so the database's messages may quote them. */
        LITERAL_VALUES
    }

    public Traits(int maxParameters, int keysPerQuery, int valuesPerInsert, Trait... all) {
        this(maxParameters, keysPerQuery, valuesPerInsert, Set.of(all));
    }

    public boolean has(Trait trait) {
        return all.contains(trait);
    }
}
