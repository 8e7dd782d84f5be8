package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement being written: its text, and the parameters of its markers. */
public final class BoundSql {
    /** Sets one parameter. */
    @FunctionalInterface
    public interface Binder {
        void bind(PreparedStatement statement, int index) throws SQLException;
    }

    private final Dialect dialect;
    private final StringBuilder text = new StringBuilder(128);
    private final List<Binder> binders = new ArrayList<>();

    public BoundSql(Dialect dialect) {
        this.dialect = dialect;
    }

    public BoundSql text(String sql) {
        text.append(sql);
        return this;
    }

    public BoundSql parameter(Binder binder) {
        binders.add(binder);
        return text("?");
    }

    /** A marker for text that the driver sends as it is, such as a name to look up in the catalog. */
    public BoundSql stringParameter(@Nullable String value) {
        return parameter((statement, index) -> statement.setString(index, value));
    }

    /** @throws ConversionException if this database cannot take the value */
    public BoundSql value(Value value) {
        if (value.content() == null && value.type().kind() == Kind.ANY) {
            return text("NULL");
        }
        dialect.types().write(value, this);
        return this;
    }

    /** @throws ConversionException if this database cannot take the value */
    public BoundSql typedValue(Value value) {
        if (value.content() == null) {
            return nullOf(value.type());
        }
        dialect.types().writeTyped(value, this);
        return this;
    }

    /** Keeps the literal apart from a word before it, as in {@code LIKE:#pattern}. */
    public BoundSql literal(String literal) {
        boolean joins = !text.isEmpty() && Character.isUnicodeIdentifierPart(text.charAt(text.length() - 1));
        return text(joins ? " " : "").text(literal);
    }

    /** Wraps what the action writes in a cast. */
    public BoundSql cast(Runnable operand, SqlType type) {
        text("CAST(");
        operand.run();
        return text(" AS ").text(dialect.types().castName(type)).text(")");
    }

    /** A null that the database knows the type of, if we do. */
    public BoundSql nullOf(SqlType type) {
        SqlType scalar = type.kind() == Kind.ARRAY ? type.elementOrAny() : type;
        return scalar.kind() == Kind.ANY ? text("NULL") : cast(() -> text("NULL"), type);
    }

    public BoundSql append(BoundSql other) {
        text.append(other.text);
        binders.addAll(other.binders);
        return this;
    }

    public String sql() {
        return text.toString();
    }

    public boolean hasSameTextAs(BoundSql other) {
        return text.compareTo(other.text) == 0;
    }

    public int parameterCount() {
        return binders.size();
    }

    public void bind(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < binders.size(); i++) {
            binders.get(i).bind(statement, i + 1);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Ends a query so that it gives at most this many rows. */
    public BoundSql limit(long rows) {
        return text(dialect.paging(rows, 0));
    }
}
