package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the members of a type such as {@code STRUCT(a INTEGER, "b c" DATE[])} or {@code MAP(VARCHAR, DOUBLE)}. */
final class Members {
    private static final Pattern FIELD = Pattern.compile("(?:\"((?:[^\"]++|\"\")*+)\"|(\\S++)) (.+)", Pattern.DOTALL);

    private Members() {}

    static Structure ofMap(String type, Function<String, SqlType> types) {
        List<String> parts = split(type);
        return new Structure.MapOf(types.apply(parts.get(0)), types.apply(parts.get(1)));
    }

    static Structure ofStruct(String type, Function<String, SqlType> types) {
        List<String> names = new ArrayList<>();
        List<SqlType> fieldTypes = new ArrayList<>();
        for (String part : split(type)) {
            Matcher field = FIELD.matcher(part);
            if (field.matches()) {
                names.add(
                        field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""));
                fieldTypes.add(types.apply(field.group(3)));
            }
        }
        return new Structure.Struct(new Columns(names, fieldTypes));
    }

    /** What stands between the commas in the outermost brackets. */
    private static List<String> split(String type) {
        Code code = new Code(SqlText.scan(type, Lexicon.of()));
        return code.slice(2, code.size() - 1).split(",").stream()
                .map(Code::toString)
                .toList();
    }
}
