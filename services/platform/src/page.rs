//! Paging through lists.

use gps_proto::limits;

use crate::{Error, Result};

/// A caller's page size and token. A token is the `N` numbers that say where the last page ended.
pub struct Page<const N: usize> {
    pub size: usize,
    pub after: Option<[i64; N]>,
}

impl<const N: usize> Page<N> {
    pub fn new(size: i32, usual_size: usize, token: &str) -> Result<Self> {
        let size = match usize::try_from(size) {
            Ok(0) => usual_size,
            Ok(size) => size.min(limits::PAGE_SIZE),
            Err(_) => return Err(Error::Invalid("the page size is negative".to_owned())),
        };
        if token.is_empty() {
            return Ok(Self { size, after: None });
        }
        let numbers: Option<Vec<i64>> =
            token.splitn(N, '.').map(|part| part.parse().ok()).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            None => Err(Self::bad_token()),
            after => Ok(Self { size, after }),
        }
    }

    pub fn bad_token() -> Error {
        Error::Invalid("the page token is not one that this list gave".to_owned())
    }

    /// How many rows to fetch: one more than the page shows whether another page follows.
    pub fn rows(&self) -> i64 {
        self.size as i64 + 1
    }

    /// Cuts the fetched rows down to the page, and returns the token of the next, if there is one.
    pub fn cut<T>(&self, rows: &mut Vec<T>, position: impl Fn(&T) -> [i64; N]) -> String {
        let more = rows.len() > self.size;
        rows.truncate(self.size);
        rows.last().filter(|_| more).map(position).map(Self::token).unwrap_or_default()
    }

    pub fn token(position: [i64; N]) -> String {
        position.map(|number| number.to_string()).join(".")
    }
}
