package io.github.camelvertica.testkit.vertica;

import java.util.List;

/** Turns one statement of Vertica's into PostgreSQL's. */
final class Translator {
    private Translator() {}

    /** The statement itself, and what must run before it in the same transaction. */
    record Translation(List<String> before, String sql) {}

    static Translation translate(Command command) {
        Refusals.check(command);
        return switch (command.kind()) {
            case DDL -> new Translation(List.of(Names.declare(command)), TableDdl.translate(command));
            case DML -> new Translation(beforeDml(command), Expressions.render(command.tokens()));
            case OTHER -> new Translation(List.of(), Locks.forLockTable(command));
            default ->
                new Translation(
                        List.of(),
                        command.verb().equals("SHOW") ? Settings.show(command) : Expressions.render(command.tokens()));
        };
    }

    private static List<String> beforeDml(Command command) {
        Cursor in = command.cursor();
        if (!in.skip("MERGE", "INTO")) {
            return List.of(Locks.forDml(command));
        }
        String target = Names.literal(Expressions.render(in.qualifiedName()));
        return List.of(Locks.forDml(command), "SELECT stand_in.check_merge_target(" + target + ")");
    }
}
