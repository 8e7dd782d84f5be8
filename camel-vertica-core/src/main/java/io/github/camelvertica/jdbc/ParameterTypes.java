package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.Traits;
import io.github.camelvertica.dialect.TypeMapping;
import io.github.camelvertica.sql.Slot;
import io.github.camelvertica.sql.Slot.Role;
import io.github.camelvertica.sql.SqlTemplate;
import io.github.camelvertica.value.Kind;
import io.github.camelvertica.value.SqlType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Asks the database which type it expects in each slot of a template. */
final class ParameterTypes {
    private ParameterTypes() {}

    /** {@link SqlType#ANY} where it cannot say. */
    static List<SqlType> of(SqlTemplate template, Session session) throws SQLException {
        if (!session.dialect().traits().has(Traits.Trait.PARAMETER_TYPES)) {
            return ColumnTypes.of(template, session);
        }
        List<Slot> slots = template.slots();
        List<SqlType> types = new ArrayList<>(Collections.nCopies(slots.size(), SqlType.ANY));
        List<Integer> asked = IntStream.range(0, slots.size())
                .filter(slot -> slots.get(slot).role() != Role.NULL_TEST)
                .boxed()
                .toList();
        ask(template, asked, types, session);
        // One slot that has no type hides the types of the others, so those are asked for one by one.
        for (int slot : asked) {
            if (asked.size() > 1 && types.get(slot).kind() == Kind.ANY) {
                ask(template, List.of(slot), types, session);
            }
        }
        return types;
    }

    private static void ask(SqlTemplate template, List<Integer> asked, List<SqlType> types, Session session)
            throws SQLException {
        if (asked.isEmpty()) {
            return;
        }
        Set<Integer> marked = Set.copyOf(asked);
        TypeMapping mapping = session.dialect().types();
        try {
            session.describe(template.with(slot -> marked.contains(slot) ? "?" : "NULL"), statement -> {
                ParameterMetaData described = statement.getParameterMetaData();
                for (int i = 1; i <= asked.size(); i++) {
                    types.set(
                            asked.get(i - 1),
                            mapping.typeOf(
                                    described.getParameterTypeName(i),
                                    described.getPrecision(i),
                                    described.getScale(i)));
                }
                return types;
            });
        } catch (SQLException e) {
            if (session.dialect().classify(e) != ErrorKind.UNTYPED_PARAMETER) {
                throw e;
            }
        }
    }
}
