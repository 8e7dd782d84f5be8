package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * What the server makes of a load's key.
 *
 * @param declared whether the table has a primary key or unique constraint on just these columns, enforced or not
 * @param otherKeysEnforced whether it may enforce any other key
 * @param checksEnforced whether it may enforce a check
 * @param binaryText whether text is compared byte by byte, as it is unless the session has another locale
 */
record KeyRules(boolean declared, boolean otherKeysEnforced, boolean checksEnforced, boolean binaryText) {
    /** One column of a constraint. The type is the catalog's letter: p, u, c, f or n. */
    record ConstraintColumn(String id, String type, boolean enabled, String column) {}

    static KeyRules of(TargetTable table, DialectSession session) throws SQLException {
        if (table.key().isEmpty()) {
            return new KeyRules(false, true, true, false);
        }
        Set<String> key = table.key().stream().map(TableColumn::name).collect(toSet());
        boolean declared = false;
        boolean otherKeys = false;
        boolean checks = false;
        for (List<ConstraintColumn> columns : VerticaCatalog.constraintsOf(table.name(), session).stream()
                .collect(groupingBy(ConstraintColumn::id))
                .values()) {
            ConstraintColumn first = columns.get(0);
            boolean unique = first.type().equals("p") || first.type().equals("u");
            if (unique
                    && key.equals(columns.stream().map(ConstraintColumn::column).collect(toSet()))) {
                declared = true;
            } else {
                otherKeys |= first.enabled() && unique;
                checks |= first.enabled() && first.type().equals("c");
            }
        }
        boolean hasText = table.key().stream().map(TableColumn::type).anyMatch(KeyRules::isVarchar);
        return new KeyRules(
                declared, otherKeys, checks, hasText && locale(session).contains("collation=binary"));
    }

    /** Not a CHAR, which is compared without its trailing blanks. */
    static boolean isVarchar(SqlType type) {
        return type.name().equalsIgnoreCase("Varchar");
    }

    private static String locale(DialectSession session) throws SQLException {
        return String.valueOf(session.query("SHOW LOCALE").get(0)[1]);
    }
}
