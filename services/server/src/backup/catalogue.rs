//! What the service's schemas hold, as pieces of SQL that Postgres itself has quoted.

use gps_platform::database;
use sqlx::{PgConnection, Result};

/// Each as `schema.table (columns)`. An unlogged table holds nothing that must last.
pub(super) async fn tables(db: &mut PgConnection) -> Result<Vec<String>> {
    let sql = r#"SELECT format('%s.%I (%s)', relnamespace::regnamespace, relname, (
                     SELECT string_agg(quote_ident(attname), ', ' ORDER BY attname) FROM pg_attribute
                     WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
                 )) COLLATE "C"
                 FROM pg_class c
                 WHERE relkind = 'r' AND relpersistence = 'p'
                   AND relnamespace::regnamespace::text = ANY ($1) ORDER BY 1"#;
    sqlx::query_scalar(sql).bind(database::schemas()).fetch_all(db).await
}

pub(super) async fn sequences(db: &mut PgConnection) -> Result<Vec<String>> {
    let sql = r#"SELECT format('%s.%I', relnamespace::regnamespace, relname) COLLATE "C" FROM pg_class
                 WHERE relkind = 'S' AND relnamespace::regnamespace::text = ANY ($1) ORDER BY 1"#;
    sqlx::query_scalar(sql).bind(database::schemas()).fetch_all(db).await
}

/// The statements that make ready for loading rows in any order, each with the one that follows
/// the load. The rows that migrations put in go, and foreign keys and triggers are lifted.
pub(super) async fn around_loading(db: &mut PgConnection) -> Result<Vec<(String, String)>> {
    let sql = "WITH own AS (
                   SELECT oid, oid::regclass AS name FROM pg_class
                   WHERE relkind = 'r' AND relnamespace::regnamespace::text = ANY ($1)
               )
               SELECT before, after FROM (
                   SELECT 1, format('ALTER TABLE %s DROP CONSTRAINT %I', name, conname),
                          format('ALTER TABLE %s ADD CONSTRAINT %I %s', name, conname,
                                 pg_get_constraintdef(c.oid))
                   FROM pg_constraint c JOIN own ON own.oid = conrelid WHERE contype = 'f'
                   UNION ALL
                   SELECT 2, format('ALTER TABLE %1$s DISABLE TRIGGER USER; DELETE FROM %1$s', name),
                          format('ALTER TABLE %1$s ENABLE TRIGGER USER; ANALYZE %1$s', name)
                   FROM own
               ) AS steps (step, before, after) ORDER BY step";
    sqlx::query_as(sql).bind(database::schemas()).fetch_all(db).await
}
