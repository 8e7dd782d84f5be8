-- What makes a PostgreSQL database behave as Redshift is documented to.
ALTER DATABASE redshift SET standard_conforming_strings = off;
ALTER DATABASE redshift SET escape_string_warning = off;
ALTER DATABASE redshift SET default_transaction_isolation = 'repeatable read';
ALTER DATABASE redshift SET timezone = 'UTC';

CREATE FUNCTION pg_catalog.from_hex(text) RETURNS bytea IMMUTABLE LANGUAGE sql AS $$ SELECT decode($1, 'hex') $$;

-- Trailing blanks count for nothing when VARCHARs are compared, sorted or grouped.
DO $$
DECLARE
  operator record;
  sides record;
BEGIN
  FOR operator IN SELECT * FROM (VALUES ('=', 'eq'), ('<>', 'ne'), ('<', 'lt'), ('<=', 'le'), ('>', 'gt'), ('>=', 'ge')) o (sign, name) LOOP
    FOR sides IN SELECT * FROM (VALUES ('varchar', 'varchar'), ('varchar', 'bpchar'), ('bpchar', 'varchar')) s (l, r) LOOP
      EXECUTE format('CREATE FUNCTION pg_catalog.unpadded_%s(%s, %s) RETURNS bool IMMUTABLE LANGUAGE sql AS %L',
        operator.name, sides.l, sides.r, 'SELECT rtrim($1) ' || operator.sign || ' rtrim($2)');
      EXECUTE format('CREATE OPERATOR pg_catalog.%s (LEFTARG = %s, RIGHTARG = %s, FUNCTION = unpadded_%s)',
        operator.sign, sides.l, sides.r, operator.name);
    END LOOP;
  END LOOP;
END $$;

CREATE FUNCTION pg_catalog.unpadded_order(varchar, varchar) RETURNS int IMMUTABLE LANGUAGE sql
  AS $$ SELECT bttextcmp(rtrim($1), rtrim($2)) $$;
CREATE OPERATOR CLASS pg_catalog.unpadded DEFAULT FOR TYPE varchar USING btree AS
  OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >, FUNCTION 1 unpadded_order(varchar, varchar);

CREATE FUNCTION pg_catalog.redshift_type(oid, int) RETURNS text STABLE LANGUAGE sql
  AS $$ SELECT replace(format_type($1, $2), 'bytea', 'varbyte') $$;

-- PostgreSQL's repeatable read is snapshot isolation, which is Redshift's default.
SET allow_system_table_mods = on;
CREATE VIEW pg_catalog.svv_redshift_databases AS
SELECT current_database()::varchar AS database_name,
       CASE current_setting('transaction_isolation') WHEN 'serializable' THEN 'Serializable' ELSE 'Snapshot Isolation' END
         AS database_isolation_level;
