-- The privileges that Vertica asks for and PostgreSQL does not. A Vertica user is a PostgreSQL role.
SET search_path TO stand_in;

CREATE FUNCTION require(target regclass, VARIADIC privileges text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF NOT (SELECT bool_and(has_table_privilege(target, needed)) FROM unnest(privileges) needed) THEN
    RAISE 'Permission denied for relation %', target USING ERRCODE = '42501';
  END IF;
END $$;

-- Enforcing a key reads the table.
CREATE FUNCTION require_for_keys(target regclass) RETURNS void LANGUAGE sql AS $$
  SELECT stand_in.require(target, 'SELECT') FROM pg_index WHERE indrelid = target LIMIT 1 $$;

REVOKE TEMP ON DATABASE db FROM PUBLIC;
GRANT USAGE ON SCHEMA stand_in, v_catalog, v_internal TO PUBLIC;
GRANT ALL ON ALL TABLES IN SCHEMA stand_in, v_catalog, v_internal TO PUBLIC;
GRANT ALL ON ALL SEQUENCES IN SCHEMA stand_in TO PUBLIC;
