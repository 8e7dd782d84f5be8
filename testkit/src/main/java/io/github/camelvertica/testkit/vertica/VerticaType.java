package io.github.camelvertica.testkit.vertica;

import java.util.UUID;

/** Vertica's types, with the identifiers that the protocol gives to them and to arrays of them. */
enum VerticaType {
    BOOLEAN(5, 1505, 1),
    INTEGER(6, 1506, 8),
    FLOAT(7, 1507, 8),
    CHAR(8, 1508, -1),
    VARCHAR(9, 1509, -1),
    DATE(10, 1510, 8),
    TIME(11, 1511, 8),
    TIMESTAMP(12, 1512, 8),
    TIMESTAMPTZ(13, 1513, 8),
    INTERVAL(14, 1514, 8),
    TIMETZ(15, 1515, 8),
    NUMERIC(16, 1516, -1),
    VARBINARY(17, 1517, -1),
    UUID(20, 1520, 16),
    INTERVAL_YEAR_TO_MONTH(114, 1521, 8),
    LONG_VARCHAR(115, 1519, -1),
    LONG_VARBINARY(116, 1518, -1),
    BINARY(117, 1522, -1);

    /** The bits of PostgreSQL's interval modifier, and of Vertica's, that stand for these fields. */
    static final int YEAR_TO_MONTH = 0b11 << 17;

    static final int DAY_TO_SECOND = 1 << 19 | 0b111 << 26;

    final int oid;
    final int arrayOid;
    final int size;

    VerticaType(int oid, int arrayOid, int size) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.size = size;
    }

    static VerticaType of(String postgresType, int modifier) {
        return switch (postgresType) {
            case "bool" -> BOOLEAN;
            case "int2", "int4", "int8" -> INTEGER;
            case "float4", "float8" -> FLOAT;
            case "numeric" -> NUMERIC;
            case "date" -> DATE;
            case "time" -> TIME;
            case "timetz" -> TIMETZ;
            case "timestamp" -> TIMESTAMP;
            case "timestamptz" -> TIMESTAMPTZ;
            case "interval" -> (modifier & DAY_TO_SECOND) == 0 ? INTERVAL_YEAR_TO_MONTH : INTERVAL;
            case "v_interval_year_to_month" -> INTERVAL_YEAR_TO_MONTH;
            case "uuid" -> UUID;
            case "v_char" -> CHAR;
            case "v_long_varchar" -> LONG_VARCHAR;
            case "v_binary" -> BINARY;
            case "v_varbinary", "bytea" -> VARBINARY;
            case "v_long_varbinary" -> LONG_VARBINARY;
            default -> VARCHAR;
        };
    }

    boolean isText() {
        return this == CHAR || this == VARCHAR || this == LONG_VARCHAR;
    }

    boolean isBytes() {
        return this == BINARY || this == VARBINARY || this == LONG_VARBINARY;
    }
}
