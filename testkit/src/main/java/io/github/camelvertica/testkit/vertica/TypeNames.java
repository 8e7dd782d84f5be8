package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the name of a Vertica type and gives the PostgreSQL type that behaves like it. */
final class TypeNames {
    static final int MAX_LENGTH = 65_000;
    static final int MAX_LONG_LENGTH = 32_000_000;

    private static final int DEFAULT_LENGTH = 80;
    private static final int DEFAULT_LONG_LENGTH = 1_048_576;
    private static final int MAX_PRECISION = 1024;
    private static final int POSTGRES_MAX_PRECISION = 1000;

    private static final String MONTHS = "stand_in.v_interval_year_to_month";

    private TypeNames() {}

    static String read(Cursor in) {
        if (in.skip("LONG", "VARCHAR")) {
            return sized("v_long_varchar", in, DEFAULT_LONG_LENGTH, MAX_LONG_LENGTH);
        } else if (in.skip("LONG", "VARBINARY")) {
            return sized("v_long_varbinary", in, DEFAULT_LONG_LENGTH, MAX_LONG_LENGTH);
        } else if (in.skip("DOUBLE", "PRECISION")) {
            return "float8";
        }
        Token name = in.next();
        return switch (name.upper()) {
            case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "INT8" -> "int8";
            case "FLOAT", "FLOAT8", "REAL" -> {
                in.skip("(");
                yield "float8";
            }
            case "NUMERIC", "DECIMAL" -> numeric(in, 37, 15);
            case "NUMBER" -> numeric(in, 38, 0);
            case "MONEY" -> numeric(in, 18, 4);
            case "BOOLEAN", "BOOL", "DATE", "UUID" -> name.text();
            case "VARCHAR" -> sized("v_varchar", in, DEFAULT_LENGTH, MAX_LENGTH);
            case "VARBINARY", "BYTEA", "RAW" -> sized("v_varbinary", in, DEFAULT_LENGTH, MAX_LENGTH);
            case "CHAR", "CHARACTER" ->
                in.skip("VARYING")
                        ? sized("v_varchar", in, DEFAULT_LENGTH, MAX_LENGTH)
                        : sized("v_char", in, 1, MAX_LENGTH);
            case "BINARY" ->
                in.skip("VARYING")
                        ? sized("v_varbinary", in, DEFAULT_LENGTH, MAX_LENGTH)
                        : sized("v_binary", in, 1, MAX_LENGTH);
            case "DATETIME", "SMALLDATETIME" -> "timestamp";
            case "TIME", "TIMETZ", "TIMESTAMP", "TIMESTAMPTZ" -> temporal(name.text(), in);
            case "INTERVAL" -> interval(in);
            case "INTERVALYM" -> MONTHS;
            case "ARRAY" -> {
                String element = read(new Cursor(in.expect("[").inside()));
                // The size in bytes, which is not enforced here.
                in.skip("(");
                yield element + "[]";
            }
            case "SET", "ROW", "GEOMETRY", "GEOGRAPHY" -> throw SqlError.notEmulated("the type " + name.upper());
            default -> throw new SqlError("42704", 5108, "Type \"" + name.text() + "\" does not exist");
        };
    }

    private static String sized(String type, Cursor in, int byDefault, int max) {
        List<Integer> given = arguments(in);
        int length = given.isEmpty() ? byDefault : given.get(0);
        if (length < 1 || length > max) {
            throw new SqlError("22023", 0, "Length " + length + " is not between 1 and " + max);
        }
        return "stand_in." + type + "(" + length + ")";
    }

    private static String numeric(Cursor in, int defaultPrecision, int defaultScale) {
        List<Integer> given = arguments(in);
        int precision = given.isEmpty() ? defaultPrecision : given.get(0);
        int scale = given.isEmpty() ? defaultScale : given.size() > 1 ? given.get(1) : 0;
        if (precision > MAX_PRECISION || scale > precision) {
            throw new SqlError("22023", 0, "NUMERIC(" + precision + "," + scale + ") is out of range");
        }
        return "numeric(" + Math.min(precision, POSTGRES_MAX_PRECISION) + "," + scale + ")";
    }

    private static String temporal(String name, Cursor in) {
        String precision = precision(in);
        boolean zoned = in.skip("WITH", "TIME", "ZONE") || in.skip("WITH", "TIMEZONE");
        in.skip("WITHOUT", "TIME", "ZONE");
        return name + (zoned ? "tz" : "") + precision;
    }

    private static String interval(Cursor in) {
        if (in.skip("YEAR", "TO", "MONTH")) {
            return MONTHS;
        }
        StringBuilder fields = new StringBuilder();
        while (in.peek().is("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND", "TO")) {
            fields.append(' ').append(in.next().text());
        }
        return "interval" + (fields.isEmpty() ? " day to second" : fields) + precision(in);
    }

    private static String precision(Cursor in) {
        return arguments(in).stream().map(digits -> "(" + digits + ")").collect(Collectors.joining());
    }

    private static List<Integer> arguments(Cursor in) {
        List<Integer> numbers = new ArrayList<>();
        for (Token token : in.at("(") ? in.next().inside() : List.<Token>of()) {
            if (token.text().matches("\\d{1,9}")) {
                numbers.add(Integer.valueOf(token.text()));
            } else if (!token.is(",")) {
                throw SqlError.syntax(token.text());
            }
        }
        return numbers;
    }
}
