package io.github.camelvertica.testkit.vertica;

import java.util.List;

/**
 * Vertica's table locks: inserts share one, and UPDATE, DELETE and MERGE need it alone. They are advisory locks here,
 * because PostgreSQL's own exclusive lock would also stop other sessions from preparing a statement.
 */
final class Locks {
    private Locks() {}

    static String forLockTable(Command command) {
        Cursor in = command.cursor();
        in.expect("LOCK");
        in.skip("TABLE");
        List<Token> table = in.qualifiedName();
        boolean exclusive = in.skip("IN", "EXCLUSIVE", "MODE");
        if (!(exclusive || in.skip("IN", "INSERT", "MODE")) || in.hasNext()) {
            throw SqlError.notEmulated(command.text());
        }
        return "SELECT stand_in.require(%s, %s); "
                        .formatted(
                                Names.literal(Expressions.render(table)), exclusive ? "'UPDATE', 'DELETE'" : "'INSERT'")
                + take(table, exclusive);
    }

    /** The first lock holds off DDL, so that the name still means the same table when the second is granted. */
    static String take(List<Token> table, boolean exclusive) {
        String name = Expressions.render(table);
        return "LOCK TABLE %s IN ROW EXCLUSIVE MODE; SELECT pg_advisory_xact_lock%s(%s::regclass::oid::int8)"
                .formatted(name, exclusive ? "" : "_shared", Names.literal(name));
    }
}
