package io.github.camelvertica.dialect;

import io.github.camelvertica.value.ConversionException;
import io.github.camelvertica.value.Kind;
import io.github.camelvertica.value.SqlType;
import io.github.camelvertica.value.Value;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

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

    /** Ends an {@code IN (} so that it is false for every value, or a {@code NOT IN (} so that it is true. */
    public BoundSql endEmptyList(SqlType type, boolean negated) {
        return dialect.traits().has(Traits.Trait.NULLS_FAIL_SUBQUERIES)
                ? nullOf(type).text(negated ? ") IS NULL" : ") IS TRUE")
                : text("SELECT ").nullOf(type).text(" WHERE 1 = 0)");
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
}
