-- Vertica's string and binary types. They are base types, as only those keep their lengths through casts and views.
CREATE SCHEMA stand_in;
SET search_path TO stand_in;

-- An explicit cast cuts a value that is too long, and an assignment refuses it.
CREATE FUNCTION fit(value text, octets int, explicit bool) RETURNS text IMMUTABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
  IF octet_length(value) > octets AND NOT explicit THEN
    RAISE 'String of % octets is too long for a length of %', octet_length(value), octets USING ERRCODE = '22001';
  END IF;
  WHILE octet_length(value) > octets LOOP
    value := left(value, -((octet_length(value) - octets + 3) / 4));
  END LOOP;
  RETURN value;
END $$;

CREATE FUNCTION fit(value bytea, octets int, explicit bool) RETURNS bytea IMMUTABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
  IF length(value) > octets AND NOT explicit THEN
    RAISE 'Value of % octets is too long for a length of %', length(value), octets USING ERRCODE = '22001';
  END IF;
  RETURN substr(value, 1, octets);
END $$;

DO $do$
DECLARE
  t record;
  other text;
BEGIN
  CREATE TEMP TABLE made (name text, base text);
  FOR t IN SELECT * FROM (VALUES
      ('v_varchar', 'text', 'stand_in.fit($1::text, $2, $3)'),
      ('v_long_varchar', 'text', 'stand_in.fit($1::text, $2, $3)'),
      ('v_char', 'text', 'stand_in.fit(rtrim($1::text), $2, $3)'),
      -- A step in casts to arrays, which Vertica writes in brackets and PostgreSQL in braces.
      ('array_text', 'text', $$regexp_replace($1::text, '^\s*\[(.*)\]\s*$', '{\1}')$$),
      ('v_varbinary', 'bytea', 'stand_in.fit($1::bytea, $2, $3)'),
      ('v_long_varbinary', 'bytea', 'stand_in.fit($1::bytea, $2, $3)'),
      ('v_binary', 'bytea',
       $$substr(stand_in.fit($1::bytea, $2, $3) || decode(repeat('00', $2), 'hex'), 1, $2)$$)
    ) AS types (name, base, fitted)
  LOOP
    -- The bit type's modifier is the only built-in one that reaches 32,000,000.
    EXECUTE format($$
      CREATE TYPE %1$s;
      CREATE FUNCTION %1$s_in(cstring) RETURNS %1$s IMMUTABLE STRICT LANGUAGE internal AS '%2$sin';
      CREATE FUNCTION %1$s_out(%1$s) RETURNS cstring IMMUTABLE STRICT LANGUAGE internal AS '%2$sout';
      CREATE FUNCTION %1$s_send(%1$s) RETURNS bytea IMMUTABLE STRICT LANGUAGE internal AS '%2$ssend';
      CREATE TYPE %1$s (INPUT = %1$s_in, OUTPUT = %1$s_out, SEND = %1$s_send, LIKE = %2$s, CATEGORY = %3$L,
        TYPMOD_IN = bittypmodin, TYPMOD_OUT = bittypmodout, COLLATABLE = %4$s)$$,
      t.name, t.base, CASE t.base WHEN 'text' THEN 'S' ELSE 'U' END, (t.base = 'text')::text);
    FOR other IN SELECT t.base UNION SELECT name FROM made WHERE base = t.base LOOP
      EXECUTE format('CREATE CAST (%1$s AS %2$s) WITHOUT FUNCTION AS IMPLICIT;
                      CREATE CAST (%2$s AS %1$s) WITHOUT FUNCTION AS IMPLICIT', t.name, other);
    END LOOP;
    EXECUTE format($$
      CREATE FUNCTION %1$s_fit(%1$s, int, bool) RETURNS %1$s IMMUTABLE LANGUAGE sql AS %2$L;
      CREATE CAST (%1$s AS %1$s) WITH FUNCTION %1$s_fit AS IMPLICIT$$,
      t.name, format('SELECT (%s)::stand_in.%s', t.fitted, t.name));
    INSERT INTO made VALUES (t.name, t.base);
  END LOOP;
END $do$;

-- CHAR is stored without its trailing blanks, and compared without them.
CREATE FUNCTION same(v_char, v_char) RETURNS bool IMMUTABLE RETURN rtrim($1::text) = rtrim($2::text);
CREATE FUNCTION differs(v_char, v_char) RETURNS bool IMMUTABLE RETURN rtrim($1::text) <> rtrim($2::text);
CREATE OPERATOR = (LEFTARG = v_char, RIGHTARG = v_char, FUNCTION = same);
CREATE OPERATOR <> (LEFTARG = v_char, RIGHTARG = v_char, FUNCTION = differs);

-- An interval of months is a type of its own, and so is a parameter that is stored in one or compared with one.
CREATE DOMAIN v_interval_year_to_month AS interval year to month;
CREATE FUNCTION same(v_interval_year_to_month, v_interval_year_to_month) RETURNS bool IMMUTABLE
  RETURN $1::interval = $2::interval;
CREATE OPERATOR = (LEFTARG = v_interval_year_to_month, RIGHTARG = v_interval_year_to_month, FUNCTION = same);
