//! What the other tests rely on.

use crate::support::{Cluster, Db, query};

on_both_engines!(sql_reaches_one_database_and_no_other);

fn sql_reaches_one_database_and_no_other(db: Db) {
    db.sql("CREATE TABLE games (bowler TEXT, pins BIGINT, note TEXT)").unwrap();
    db.sql("INSERT INTO games VALUES ('Zoë', 187, NULL); INSERT INTO games VALUES ('Ann', 90, 'late')")
        .unwrap();
    assert_eq!(
        db.sql("SELECT * FROM games ORDER BY pins").unwrap(),
        [["Ann", "90", "late"], ["Zoë", "187", ""]]
    );
    assert!(db.another().sql("SELECT * FROM games").unwrap_err().contains("games"));
}

#[test]
fn a_private_cluster_keeps_its_data_through_a_crash_and_ends_with_its_test() {
    let Some(cluster) = Cluster::start() else { return };
    let (url, db) = (cluster.url(), Db::on(&cluster));
    db.sql("CREATE TABLE games AS SELECT 187 AS pins").unwrap();
    for halt in [Cluster::crash, Cluster::stop] {
        halt(&cluster);
        assert!(db.sql("SELECT 1").is_err());
        cluster.restart();
        assert_eq!(db.sql("SELECT pins FROM games").unwrap(), [["187"]]);
    }
    drop(cluster);
    assert!(query(&url, "SELECT 1").is_err());
}
