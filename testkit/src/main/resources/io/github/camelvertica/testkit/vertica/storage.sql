-- Vertica's containers and epochs.
SET search_path TO stand_in;

-- A row for each statement that wrote. It is inserted in that statement's subtransaction, so its xmin is that of the
-- rows written, and it is undone with them.
CREATE TABLE writes (owner xid8 DEFAULT pg_current_xact_id(), target oid, adds bool, deletes bool);
CREATE INDEX ON writes (owner);
CREATE INDEX ON writes (target);

-- Mergeout is taken to be instant, so only the open transaction's containers count towards the limit.
CREATE FUNCTION record_write(written regclass, adds_rows bool, deletes_rows bool) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO stand_in.writes (target, adds, deletes) VALUES (written, adds_rows, deletes_rows);
  IF (SELECT greatest(count(*) FILTER (WHERE adds), count(*) FILTER (WHERE deletes)) > 1024
      FROM stand_in.writes WHERE owner = (SELECT pg_current_xact_id()) AND target = written) THEN
    RAISE 'Too many ROS containers exist for the following projections: %', written USING ERRCODE = '53000';
  END IF;
END $$;

CREATE SEQUENCE next_epoch;
CREATE TABLE closed_epochs (writer int8 PRIMARY KEY, epoch int8);
CREATE INDEX ON closed_epochs (epoch);

-- Runs just before each commit. The lock lasts until the commit can be seen, so epochs appear in their order.
CREATE FUNCTION close_epoch() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  committing xid8 := pg_current_xact_id_if_assigned();
BEGIN
  IF EXISTS (SELECT FROM stand_in.writes WHERE owner = committing) THEN
    PERFORM pg_advisory_xact_lock(0, 0);
    INSERT INTO stand_in.closed_epochs
      SELECT DISTINCT xmin::text::int8, (SELECT nextval('stand_in.next_epoch'))
      FROM stand_in.writes WHERE owner = committing;
  END IF;
END $$;

-- NULL for a row that is not yet committed.
CREATE FUNCTION epoch(xid) RETURNS int8 STABLE RETURN (SELECT epoch FROM closed_epochs WHERE writer = $1::text::int8);
CREATE FUNCTION get_current_epoch() RETURNS int8 RETURN (SELECT coalesce(max(epoch), 0) + 1 FROM closed_epochs);

-- DDL that fills a table, or makes PostgreSQL rewrite one, gives its rows a new xmin, which needs an epoch too.
CREATE FUNCTION record_ddl() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO stand_in.writes (adds, deletes) VALUES (false, false);
END $$;
CREATE EVENT TRIGGER record_ddl ON ddl_command_end WHEN TAG IN ('CREATE TABLE AS', 'SELECT INTO', 'ALTER TABLE')
  EXECUTE FUNCTION record_ddl();
