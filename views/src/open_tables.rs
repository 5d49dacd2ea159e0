//! A page of the open tables, as its stream's messages add up.

use gps_proto::v1::{Table, TablePage};

#[derive(Clone, Default)]
pub struct OpenTables {
    pub tables: Vec<Table>,
    /// Another page follows.
    pub has_more: bool,
}

impl OpenTables {
    pub fn apply(&mut self, TablePage { ids, changed, next_page_token }: TablePage) {
        let mut known = changed;
        known.append(&mut self.tables);
        let take =
            |id: &String| Some(known.remove(known.iter().position(|table| table.id == *id)?));
        (self.tables, self.has_more) =
            (ids.iter().filter_map(take).collect(), !next_page_token.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_orders_the_page_and_replaces_only_what_it_holds() {
        let table =
            |id: &str, note: &str| Table { id: id.into(), note: note.into(), ..Table::default() };
        let page = |ids: [&str; 3], changed, token: &str| TablePage {
            ids: ids.map(String::from).into(),
            changed,
            next_page_token: token.to_owned(),
        };
        let mut open = OpenTables::default();
        open.apply(page(
            ["1", "2", "3"],
            vec![table("1", ""), table("2", ""), table("3", "")],
            "0.3",
        ));
        assert!(open.has_more);
        open.apply(page(["3", "4", "2"], vec![table("2", "new"), table("4", "")], ""));
        assert_eq!(open.tables, [table("3", ""), table("4", ""), table("2", "new")]);
        assert!(!open.has_more);
    }
}
