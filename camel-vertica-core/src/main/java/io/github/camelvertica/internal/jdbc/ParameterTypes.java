package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.sql.Counterparts;
import io.github.camelvertica.internal.sql.Probe;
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
        List<Slot> slots = template.slots();
        if (!session.dialect().traits().has(Traits.Trait.PARAMETER_TYPES)) {
            return ColumnTypes.of(
                    slots, Counterparts.of(template, session.dialect().lexicon()), session);
        }
        boolean mayFail = session.transaction().survivesFailure();
        if (!mayFail) {
            // A parameter that has no type fails its description, and with it the transaction.
            // So does a probe in the wrong scope.
            List<List<Probe>> probes =
                    Counterparts.of(template, session.dialect().lexicon());
            if (IntStream.range(0, slots.size())
                    .anyMatch(slot ->
                            probes.get(slot).isEmpty() && slots.get(slot).role() != Role.NULL_TEST)) {
                return ColumnTypes.of(
                        slots,
                        probes.stream()
                                .map(ofSlot -> ofSlot.size() == 1 ? ofSlot : List.<Probe>of())
                                .toList(),
                        session);
            }
        }
        List<SqlType> types = new ArrayList<>(Collections.nCopies(slots.size(), SqlType.ANY));
        List<Integer> asked = IntStream.range(0, slots.size())
                .filter(slot -> slots.get(slot).role() != Role.NULL_TEST)
                .boxed()
                .toList();
        ask(template, asked, types, session);
        if (!mayFail) {
            return types;
        }
        // One slot that has no type hides the types of the others, so those are asked for one by one.
        for (int slot : asked) {
            if (asked.size() > 1 && types.get(slot).kind() == Kind.ANY) {
                ask(template, List.of(slot), types, session);
            }
        }
        forgetGuesses(template, asked, types, session);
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
                recover(session);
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
        boolean mayFail = session.transaction().survivesFailure();
        try {
            describe(template, asked, slot -> "NULL", types, session);
        } catch (SQLException e) {
            if (!mayFail || session.dialect().classify(e) != ErrorKind.UNTYPED_PARAMETER) {
                throw e;
            }
            recover(session);
        }
    }

    /** Without savepoints the failure has ended the transaction, which had written nothing. */
    private static void recover(Session session) throws SQLException {
        if (!session.transaction().hasSavepoints()) {
            session.transaction().rollback();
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
