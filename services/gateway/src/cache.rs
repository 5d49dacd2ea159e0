//! Answers that a service has stamped with a version, ready to send again while it says they hold.

use std::collections::HashMap;

use bytes::Bytes;
use http::HeaderValue;
use parking_lot::RwLock;

/// The cache is emptied once this many bytes have been put in.
const BYTES: usize = 16 << 20;
/// About what an entry takes besides its text.
const ENTRY_BYTES: usize = 256;

#[derive(Clone)]
pub(crate) struct Kept {
    pub(crate) version: HeaderValue,
    /// The request, as a gRPC frame.
    pub(crate) frame: Bytes,
    pub(crate) answer: Bytes,
}

/// By what the caller sent.
type Answers = HashMap<Box<[u8]>, Kept>;

/// With how many bytes have been put in.
#[derive(Default)]
pub(crate) struct Cache(RwLock<(Answers, usize)>);

impl Cache {
    pub(crate) fn get(&self, request: &[u8]) -> Option<Kept> {
        self.0.read().0.get(request).cloned()
    }

    pub(crate) fn put(&self, request: &[u8], version: &HeaderValue, frame: &[u8], answer: &[u8]) {
        // Copied, so that none keeps a larger buffer alive.
        let Ok(version) = HeaderValue::from_bytes(version.as_bytes()) else { return };
        let size = ENTRY_BYTES + request.len() + frame.len() + answer.len();
        let [frame, answer] = [frame, answer].map(Bytes::copy_from_slice);
        let (answers, bytes) = &mut *self.0.write();
        if *bytes > BYTES {
            (*answers, *bytes) = Default::default();
        }
        *bytes += size;
        answers.insert(request.into(), Kept { version, frame, answer });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_different_requests_cannot_fill_memory() {
        let (cache, page) = (Cache::default(), vec![b' '; 1 << 20]);
        for number in 0..40 {
            cache.put(&[number], &HeaderValue::from(1), &[], &page);
        }
        let kept = (0..40).filter(|&number| cache.get(&[number]).is_some());
        assert_eq!(Vec::from_iter(kept), Vec::from_iter(32..40));
    }
}
