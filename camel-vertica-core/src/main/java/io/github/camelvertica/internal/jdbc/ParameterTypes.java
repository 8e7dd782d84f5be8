package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.Slot.Role;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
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
        // The question that follows may fail, which ends a transaction that has no savepoints.
        if (!session.transaction().isOpen() || session.transaction().hasSavepoints()) {
            forgetGuesses(template, asked, types, session);
        }
        return types;
    }

    /**
     * Where only placeholders meet, as in {@code $a > $b}, a database may guess text, by which 9 is greater than 10. It
     * was a guess if making one of them a number changes the type of another.
     */
    private static void forgetGuesses(SqlTemplate template, List<Integer> asked, List<SqlType> types, Session session)
            throws SQLException {
        List<Integer> texts = asked.stream()
                .filter(slot -> types.get(slot).kind() == Kind.TEXT
                        && template.slots().get(slot).role() != Role.ROW_ITEM)
                .toList();
        for (int slot : texts) {
            List<Integer> others = texts.stream().filter(other -> other != slot).toList();
            List<SqlType> beside = new ArrayList<>(types);
            try {
                describe(template, others, other -> other == slot ? "CAST(NULL AS INTEGER)" : "NULL", beside, session);
            } catch (SQLException e) {
                if (!session.dialect().classify(e).blamesSql()
                        && !session.dialect().classify(e).blamesDocument()) {
                    throw e;
                }
            }
            for (int other : others) {
                if (beside.get(other).kind() == Kind.INTEGER) {
                    types.set(slot, SqlType.ANY);
                    types.set(other, SqlType.ANY);
                }
            }
        }
    }

    private static void ask(SqlTemplate template, List<Integer> asked, List<SqlType> types, Session session)
            throws SQLException {
        try {
            describe(template, asked, slot -> "NULL", types, session);
        } catch (SQLException e) {
            if (session.dialect().classify(e) != ErrorKind.UNTYPED_PARAMETER) {
                throw e;
            }
        }
    }

    /** Sets the types of the asked slots. */
    private static void describe(
            SqlTemplate template,
            List<Integer> asked,
            IntFunction<String> inOtherSlots,
            List<SqlType> types,
            Session session)
            throws SQLException {
        if (asked.isEmpty()) {
            return;
        }
        Set<Integer> marked = Set.copyOf(asked);
        TypeMapping mapping = session.dialect().types();
        session.describe(template.with(slot -> marked.contains(slot) ? "?" : inOtherSlots.apply(slot)), statement -> {
            ParameterMetaData described = statement.getParameterMetaData();
            for (int i = 1; i <= asked.size(); i++) {
                types.set(asked.get(i - 1), mapping.parameterType(described, i, statement.getConnection()));
            }
            return types;
        });
    }
}
