-- Vertica's functions and storage rules. This schema comes before pg_catalog on every search path.
SET search_path TO stand_in;

CREATE FUNCTION sleep(seconds float8) RETURNS int8 LANGUAGE sql AS 'SELECT 0 FROM pg_sleep(seconds)';
CREATE FUNCTION analyze_statistics(text) RETURNS int8 LANGUAGE sql AS 'SELECT 0 WHERE $1::regclass IS NOT NULL';
CREATE FUNCTION version() RETURNS text RETURN 'Vertica Analytic Database v24.4.0-0 (a stand-in on PostgreSQL)';
CREATE FUNCTION to_hex(bytea) RETURNS text IMMUTABLE RETURN encode($1, 'hex');
CREATE FUNCTION repeat(text, int8) RETURNS text IMMUTABLE RETURN pg_catalog.repeat($1, $2::int);
CREATE FUNCTION hex_to_binary(text) RETURNS v_varbinary IMMUTABLE LANGUAGE sql AS $$
  SELECT decode(repeat('0', length(digits) % 2) || digits, 'hex')::stand_in.v_varbinary
  FROM regexp_replace($1, '^0x', '', 'i') AS digits $$;

-- PostgreSQL's sum of 64-bit integers is a NUMERIC.
CREATE AGGREGATE sum(int8) (SFUNC = int8pl, STYPE = int8);

-- Vertica marks NULL with the lowest integer and with the zero UUID, so neither can be stored.
CREATE FUNCTION store_markers_as_null() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RETURN jsonb_populate_record(NEW, (
    SELECT coalesce(jsonb_object_agg(attname, NULL::text), '{}') FROM pg_attribute
    WHERE attrelid = TG_RELID AND (atttypid, to_jsonb(NEW) ->> attname) IN (
      ('int8'::regtype, '-9223372036854775808'), ('uuid'::regtype, '00000000-0000-0000-0000-000000000000'))));
END $$;

CREATE FUNCTION check_merge_target(target regclass) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT count(*) > 831
             OR bool_or(attidentity <> '' OR attndims > 0 OR pg_get_expr(adbin, adrelid) LIKE '%nextval(%')
      FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
      WHERE attrelid = target AND attnum > 0 AND NOT attisdropped) THEN
    RAISE 'MERGE takes no table with an IDENTITY, sequence or complex column, or with over 831 columns'
      USING ERRCODE = '0A000';
  END IF;
END $$;

-- Names are folded to lower case. This keeps the way they were declared, for each table, view or schema.
CREATE TABLE spellings (object oid, folded text, spelling text, PRIMARY KEY (object, folded));
CREATE FUNCTION spelled(oid, name) RETURNS text STABLE
  RETURN coalesce((SELECT spelling FROM spellings WHERE object = $1 AND folded = $2::text COLLATE "default"), $2::text);

CREATE FUNCTION after_ddl() RETURNS event_trigger LANGUAGE plpgsql AS $$
DECLARE
  done record;
BEGIN
  FOR done IN SELECT * FROM pg_event_trigger_ddl_commands()
      WHERE object_type IN ('table', 'table column', 'view', 'schema') LOOP
    INSERT INTO stand_in.spellings
      SELECT done.objid, key, value
      FROM json_each_text(nullif(current_setting('stand_in.spellings', true), '')::json)
      ON CONFLICT DO NOTHING;
    IF done.command_tag LIKE 'CREATE TABLE%' THEN
      -- Testing the whole row names no column, so that columns can still be altered and dropped.
      EXECUTE format($ddl$
        CREATE TRIGGER markers BEFORE INSERT OR UPDATE ON %s FOR EACH ROW
        WHEN (NEW.*::text LIKE ANY ('{%%-9223372036854775808%%,%%00000000-0000-0000-0000-000000000000%%}'))
        EXECUTE FUNCTION stand_in.store_markers_as_null()$ddl$, done.objid::regclass);
    END IF;
  END LOOP;
END $$;

-- Vertica's views find their tables by name, so they are defined again once the names have moved.
CREATE PROCEDURE rename_tables(tables text[], names text[]) LANGUAGE plpgsql AS $$
DECLARE
  views text[];
  definition text;
BEGIN
  SELECT array_agg(DISTINCT format('CREATE OR REPLACE VIEW %s AS %s', ev_class::regclass, pg_get_viewdef(ev_class)))
  INTO views FROM pg_depend JOIN pg_rewrite ON pg_rewrite.oid = objid
  WHERE classid = 'pg_rewrite'::regclass AND refobjid IN (SELECT to_regclass(t) FROM unnest(tables) t);
  FOR i IN 1 .. cardinality(tables) LOOP
    EXECUTE format('ALTER TABLE %s RENAME TO %s', tables[i], names[i]);
  END LOOP;
  FOREACH definition IN ARRAY coalesce(views, '{}') LOOP
    BEGIN
      EXECUTE definition;
    EXCEPTION WHEN syntax_error_or_access_rule_violation THEN
      NULL; -- No table of that name and shape is left, and the view stays with the old one.
    END;
  END LOOP;
END $$;

CREATE EVENT TRIGGER after_ddl ON ddl_command_end EXECUTE FUNCTION after_ddl();
